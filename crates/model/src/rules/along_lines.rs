//! What the rules about k stones on a line share.

use itertools::Itertools;

use super::definition::{MAX_EXTENT, MAX_STONES, Words};
use super::settings::Directions;
use crate::words::number;
use crate::{Malformed, Shape};

/// `stones` says how the stones are spaced, as in "adjacent stones".
pub(super) fn words(name: &str, k: usize, stones: &str, directions: &Directions, usual: &Directions) -> Words {
    let unusual = if directions == usual { String::new() } else { format!(" in the directions {directions}") };
    let slopes = match directions {
        Directions::Axes => format!("along {}", Words::AXES),
        Directions::Queen => format!("along {} or a diagonal", Words::AXES),
        Directions::Any => "of any slope".into(),
        Directions::Listed(_) => format!("in the directions {directions}"),
    };
    Words::plain(format!("{name}:{k}{unusual}"), format!("no {} {stones} on a line {slopes}", number(k)))
}

pub(super) fn validate(k: usize, directions: &Directions) -> Result<(), Malformed> {
    if !(2..=MAX_STONES).contains(&k) {
        let words = format!("a rule about lines counts 2 to {MAX_STONES} stones, not {k}");
        return Err(Malformed::out_of_range(k > MAX_STONES, words));
    }
    let Directions::Listed(vectors) = directions else { return Ok(()) };
    let is_long = vectors.iter().flatten().any(|step| step.unsigned_abs() as usize > MAX_EXTENT);
    let has_zero = vectors.iter().any(|vector| vector.iter().all(|&step| step == 0));
    if is_long || has_zero || vectors.is_empty() {
        let words = format!("a direction is a vector other than 0, with steps from -{MAX_EXTENT} to {MAX_EXTENT}");
        return Err(Malformed::out_of_range(is_long, words));
    }
    Ok(())
}

pub(super) fn validate_on(directions: &Directions, shape: &Shape) -> Result<(), Malformed> {
    let Directions::Listed(vectors) = directions else { return Ok(()) };
    match vectors.iter().find(|vector| vector.len() != shape.dimensions()) {
        Some(vector) => Err(Malformed::new(format!(
            "the direction {} does not have a step for each axis of a board of {shape}",
            vector.iter().join(",")
        ))),
        None => Ok(()),
    }
}
