//! The symmetries that a problem may ask of its boards.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::geometry::Mirror;
use crate::{Malformed, Shape};

/// A symmetry that a board must have. Rows and columns are its last two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BoardSymmetry {
    /// Left and right swapped.
    Mirror,
    /// Rows and columns both reversed.
    HalfTurn,
    /// Rows turned into columns, of which there must be as many.
    QuarterTurn,
    /// Every rotation and reflection of the box.
    All,
}

impl BoardSymmetry {
    /// Mirrors from which all of its group can be composed.
    pub fn generators(self, shape: &Shape) -> Vec<Mirror> {
        let (sides, last) = (shape.sides(), shape.dimensions() - 1);
        let swapped = |(a, b): (usize, usize), reversed: u32| {
            let mut sources = (0..=last).collect_vec();
            sources.swap(a, b);
            Mirror::new(&sources, reversed)
        };
        match self {
            Self::Mirror => vec![swapped((0, 0), 1 << last)],
            Self::HalfTurn => vec![swapped((0, 0), 3 << last >> 1)],
            Self::QuarterTurn => vec![swapped((last - 1, last), 1 << last)],
            Self::All => {
                // Each axis is swapped with the next as long, and the last of them is reversed.
                let twin = |axis: usize| (axis + 1..=last).find(|&other| sides[other] == sides[axis]);
                let generator = |axis| twin(axis).map_or(swapped((0, 0), 1 << axis), |twin| swapped((axis, twin), 0));
                (0..=last).map(generator).collect()
            }
        }
    }
}

impl fmt::Display for BoardSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Mirror => "mirror",
            Self::HalfTurn => "half-turn",
            Self::QuarterTurn => "quarter-turn",
            Self::All => "all",
        })
    }
}

impl FromStr for BoardSymmetry {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        let all = [Self::Mirror, Self::HalfTurn, Self::QuarterTurn, Self::All];
        let named = all.into_iter().find(|symmetry| symmetry.to_string().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| {
            Malformed::new(format!("a symmetry is mirror, half-turn, quarter-turn or all, not `{text}`"))
        })
    }
}
