//! What the rules share that measure lengths or angles in a box: isosceles triangles, circles, planes and spheres.

use super::definition::{Definition, MAX_STONES, ensure_axes};
use super::figures::MAX_SIDE;
use crate::{Malformed, Shape};

/// Any `least - 1` stones lie on such a figure.
pub(super) fn validate(name: &str, k: usize, least: usize) -> Result<(), Malformed> {
    if (least..=MAX_STONES).contains(&k) {
        return Ok(());
    }
    Err(Malformed::out_of_range(k > MAX_STONES, format!("`{name}` takes {least} to {MAX_STONES} stones, not {k}")))
}

pub(super) fn validate_on(rule: &dyn Definition, axes: usize, shape: &Shape, torus: bool) -> Result<(), Malformed> {
    ensure_axes(rule, axes, shape)?;
    let name = rule.words().rule;
    if torus {
        Err(Malformed::new(format!("the rule {name} needs a box, since a torus has no lengths or angles")))
    } else if shape.sides().iter().any(|&side| side > MAX_SIDE) {
        Err(Malformed::too_large(format!("the rule {name} takes sides of up to {MAX_SIDE}, not {shape}")))
    } else {
        Ok(())
    }
}
