//! `right-isosceles`: no three stones on the corners of half a square, at any angle.

use crate::rules::definition::{Board, Definition, Naming, Nature, Spelling, Test, Words, ensure_axes};
use crate::rules::equation::Equation;
use crate::rules::family::point;
use crate::rules::finder::Finder;
use crate::{Malformed, Shape, Violation};

#[derive(Debug)]
pub struct RightIsosceles;

impl Definition for RightIsosceles {
    fn naming() -> Naming {
        Naming { name: "right-isosceles", forms: &["right-isosceles"], takes: None }
    }

    fn parse(spelling: &Spelling) -> Result<Option<Self>, Malformed> {
        Ok(spelling.argument.is_none().then_some(Self))
    }

    fn words(&self) -> Words {
        Words::plain(Self::naming().name, "no three stones on the corners of a right isosceles triangle, at any angle")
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
        finder.similar(&[[0, 0], [0, 1], [1, 0]].map(point))
    }
}
