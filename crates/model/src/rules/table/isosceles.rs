//! `isosceles`: no stone that is equally far from two others, even if the three lie on a line.

use std::collections::HashMap;

use crate::rules::definition::{Board, Definition, Naming, Nature, Spelling, Test, Words};
use crate::rules::equation::Equation;
use crate::rules::family::{ORIGIN, Point, dot, point, times};
use crate::rules::finder::Finder;
use crate::rules::{figures, measured};
use crate::{Malformed, Shape, Violation};

#[derive(Debug)]
pub struct Isosceles;

impl Definition for Isosceles {
    fn naming() -> Naming {
        Naming { name: "isosceles", forms: &["isosceles"], takes: None }
    }

    fn parse(spelling: &Spelling) -> Result<Option<Self>, Malformed> {
        Ok(spelling.argument.is_none().then_some(Self))
    }

    fn words(&self) -> Words {
        Words::plain(Self::naming().name, "no stone that is equally far from two others")
    }

    fn validate(&self) -> Result<(), Malformed> {
        Ok(())
    }

    fn validate_on(&self, shape: &Shape, torus: bool) -> Result<(), Malformed> {
        measured::validate_on(self, 1, shape, torus)
    }

    fn nature(&self) -> Nature {
        Nature::GROWING_FIGURE
    }

    fn equation(&self) -> Option<Equation> {
        Some(Equation::Isosceles)
    }

    fn test(&self, board: &Board) -> Result<Test, Violation> {
        figures::test(&Equation::Isosceles, board)
    }

    fn list_copies(&self, finder: &mut Finder) -> Result<(), Malformed> {
        let mut legs_by_length = HashMap::<i64, Vec<Point>>::new();
        finder.vectors(point(finder.ground.sides().map(|side| side - 1)), |finder, vector| {
            let legs = legs_by_length.entry(dot(vector, vector)).or_default();
            for leg in [*vector, times(vector, -1)] {
                legs.iter().try_for_each(|other| finder.shifts(&[ORIGIN, leg, *other]))?;
                legs.push(leg);
            }
            Ok(())
        })
    }
}
