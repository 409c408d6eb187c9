//! What the rules about k stones on a line share.

use itertools::Itertools;

use super::definition::{Board, MAX_EXTENT, MAX_STONES, Test, Words};
use super::equation::Equation;
use super::figures;
use super::forbidden::ForbiddenSets;
use super::settings::Directions;
use crate::words::number;
use crate::{Malformed, Shape, Violation};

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

/// By the equation, if there is one, unless so many stones stay that their pairs outnumber the cells of all copies.
pub(super) fn test(equation: Option<Equation>, k: usize, board: &Board) -> Result<Test, Violation> {
    /// The pairs of so many stones take no time to speak of.
    const FEW_STONES: usize = 2000;
    /// The steps of copies whose shifts are sure to be held.
    const FEW_STEPS: f64 = 4000.0;
    let Some(equation) = equation else { return Ok(Test::ByCopies) };
    let sides = || board.shape.sides().iter().copied();
    let steps_along = |side: usize| if board.torus { side } else { (side - 1) / (k - 1) * 2 + 1 } as f64;
    let steps = sides().map(steps_along).product::<f64>() / 2.0;
    let entries = steps * k as f64 * sides().map(|side| side as f64).product::<f64>();
    let most_stones = FEW_STONES.max((entries / 8.0).sqrt() as usize);
    if steps <= FEW_STEPS && entries <= ForbiddenSets::MAX_ENTRIES && board.stones().nth(most_stones).is_some() {
        return Ok(Test::ByCopies);
    }
    figures::test(&equation, board)
}
