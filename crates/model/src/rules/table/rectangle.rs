//! `rectangle`: no four stones on the corners of a rectangle whose sides run along two axes.

use itertools::Itertools;

use crate::rules::definition::{Board, Definition, Naming, Nature, Spelling, Test, Words, ensure_axes};
use crate::rules::equation::Equation;
use crate::rules::family::ORIGIN;
use crate::rules::finder::Finder;
use crate::{Malformed, Shape, Violation};

#[derive(Debug)]
pub struct Rectangle;

impl Definition for Rectangle {
    fn naming() -> Naming {
        Naming { name: "rectangle", forms: &["rectangle"], takes: None }
    }

    fn parse(spelling: &Spelling) -> Result<Option<Self>, Malformed> {
        Ok(spelling.argument.is_none().then_some(Self))
    }

    fn words(&self) -> Words {
        let demand = format!("no four stones on the corners of a rectangle whose sides run along {}", Words::AXES);
        Words::plain(Self::naming().name, demand)
    }

    fn validate(&self) -> Result<(), Malformed> {
        Ok(())
    }

    fn validate_on(&self, shape: &Shape, _: bool) -> Result<(), Malformed> {
        ensure_axes(self, 2, shape)
    }

    fn nature(&self) -> Nature {
        Nature::GROWING_FIGURE
    }

    fn equation(&self) -> Option<Equation> {
        None
    }

    fn test(&self, _: &Board) -> Result<Test, Violation> {
        Ok(Test::ByCopies)
    }

    fn list_copies(&self, finder: &mut Finder) -> Result<(), Malformed> {
        let sides = finder.ground.sides().enumerate().filter(|(_, side)| *side > 1).collect_vec();
        for ((down, rows), (across, columns)) in sides.into_iter().tuple_combinations() {
            for (height, width) in (1..rows).cartesian_product(1..columns) {
                let corner = |(row, column)| {
                    let mut corner = ORIGIN;
                    (corner[down], corner[across]) = (row, column);
                    corner
                };
                finder.shifts(&[(0, 0), (0, width), (height, 0), (height, width)].map(corner))?;
            }
        }
        Ok(())
    }
}
