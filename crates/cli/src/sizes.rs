//! Ranges of sizes: `4..16`, one side of a box, as in `1..12x5`, or two, as in `5..9x5..9`.

use std::ops::RangeInclusive;

use linefree::Shape;

use crate::exit::{Outcome, refuse};

pub struct Sizes {
    /// One or two.
    pub ranges: Vec<RangeInclusive<usize>>,
    /// The sides, with `None` for those that run through a range.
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
        if ranges.len() > 2 {
            return refuse(format!("at most two sides may be ranges, as in 5..9x5..9, not `{text}`"));
        }
        Ok((!ranges.is_empty()).then_some(Self { ranges, sides }))
    }

    /// The box for one number of each range. A range alone stands for squares.
    pub fn shape(&self, numbers: &[usize]) -> Outcome<Shape> {
        let mut numbers = numbers.iter().copied();
        let sides: Vec<usize> = self.sides.iter().filter_map(|side| side.or_else(|| numbers.next())).collect();
        Ok(Shape::new(sides.repeat(if sides.len() == 1 { 2 } else { 1 }))?)
    }
}

pub fn range(text: &str, least: usize) -> Outcome<Option<RangeInclusive<usize>>> {
    match text.split_once("..").map(|(first, last)| (first.parse(), last.parse())) {
        Some((Ok(first), Ok(last))) if least <= first && first <= last => Ok(Some(first..=last)),
        Some((Ok(_), Ok(_))) => refuse(format!("a range runs upward from {least} or more, as in 4..16, not `{text}`")),
        _ => Ok(None),
    }
}
