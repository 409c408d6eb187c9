//! `square`: no four stones on the corners of a square whose sides run along two axes.

use crate::rules::definition::{Board, Definition, Naming, Nature, Spelling, Test, Words, ensure_axes};
use crate::rules::equation::Equation;
use crate::rules::family::point;
use crate::rules::finder::Finder;
use crate::{Malformed, Shape, Violation};

#[derive(Debug)]
pub struct UprightSquare;

impl Definition for UprightSquare {
    fn naming() -> Naming {
        Naming { name: "square", forms: &["square"], takes: None }
    }

    fn parse(spelling: &Spelling) -> Result<Option<Self>, Malformed> {
        Ok(spelling.argument.is_none().then_some(Self))
    }

    fn words(&self) -> Words {
        let demand = format!("no four stones on the corners of a square whose sides run along {}", Words::AXES);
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
        finder.turns(&[[0, 0], [0, 1], [1, 0], [1, 1]].map(point), 2, Finder::scaled)
    }
}
