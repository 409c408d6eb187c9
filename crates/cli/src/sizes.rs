//! Ranges of sizes: `4..16`, or one side of a box, as in `1..12x5`.

use std::ops::RangeInclusive;

use linefree::Shape;

use crate::exit::{Outcome, refuse};

pub struct Sizes {
    pub range: RangeInclusive<usize>,
    /// The sides, with `None` for the one that runs through the range.
    sides: Vec<Option<usize>>,
}

impl Sizes {
    /// `None` if the text is no range, and so may be a size or a file.
    pub fn parse(text: &str) -> Outcome<Option<Self>> {
        let (mut ranges, mut sides) = (vec![], vec![]);
        for side in text.split(['x', 'X', '×', '*']).map(str::trim) {
            match (range(side, 1)?, side.parse()) {
                (None, Err(_)) => return Ok(None),
                (range, side) => {
                    ranges.extend(range);
                    sides.push(side.ok());
                }
            }
        }
        if ranges.len() > 1 {
            return refuse(format!("only one side may be a range, as in 1..12x5, not `{text}`"));
        }
        Ok(ranges.pop().map(|range| Self { range, sides }))
    }

    /// The box for one number of the range. A range alone stands for squares.
    pub fn shape(&self, n: usize) -> Outcome<Shape> {
        let sides: Vec<usize> = self.sides.iter().map(|side| side.unwrap_or(n)).collect();
        Ok(Shape::new(if sides.len() == 1 { vec![n, n] } else { sides })?)
    }
}

pub fn range(text: &str, least: usize) -> Outcome<Option<RangeInclusive<usize>>> {
    match text.split_once("..").map(|(first, last)| (first.parse(), last.parse())) {
        Some((Ok(first), Ok(last))) if least <= first && first <= last => Ok(Some(first..=last)),
        Some((Ok(_), Ok(_))) => refuse(format!("a range runs upward from {least} or more, as in 4..16, not `{text}`")),
        _ => Ok(None),
    }
}
