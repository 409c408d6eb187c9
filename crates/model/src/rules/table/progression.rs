//! `progression:K`: no K equally spaced stones on a line.

use crate::rules::along_lines;
use crate::rules::definition::{Board, Definition, Naming, Nature, Spelling, Test, Words};
use crate::rules::equation::Equation;
use crate::rules::family::run;
use crate::rules::finder::Finder;
use crate::rules::settings::{Directions, Setting};
use crate::{Malformed, Shape, Violation};

const USUAL: Directions = Directions::Any;

#[derive(Debug)]
pub struct Progression {
    pub k: usize,
    pub directions: Directions,
}

impl Definition for Progression {
    fn naming() -> Naming {
        Naming { name: "progression", forms: &["progression:K"], takes: Some(Setting::Directions) }
    }

    fn parse(spelling: &Spelling) -> Result<Option<Self>, Malformed> {
        Ok(Some(Self { k: spelling.k()?, directions: spelling.settings.directions.clone().unwrap_or(USUAL) }))
    }

    fn words(&self) -> Words {
        along_lines::words(Self::naming().name, self.k, "equally spaced stones", &self.directions, &USUAL)
    }

    fn validate(&self) -> Result<(), Malformed> {
        along_lines::validate(self.k, &self.directions)
    }

    fn validate_on(&self, shape: &Shape, _: bool) -> Result<(), Malformed> {
        along_lines::validate_on(&self.directions, shape)
    }

    fn nature(&self) -> Nature {
        Nature { has_fixed_size: false, is_shiftable: true, is_turnable: self.directions.are_turnable() }
    }

    fn equation(&self) -> Option<Equation> {
        (self.directions == Directions::Any).then_some(Equation::Progression { k: self.k })
    }

    fn test(&self, board: &Board) -> Result<Test, Violation> {
        along_lines::test(self.equation(), self.k, board)
    }

    fn list_copies(&self, finder: &mut Finder) -> Result<(), Malformed> {
        if self.directions == Directions::Any {
            finder.vectors(finder.longest_steps(self.k), |finder, step| finder.shifts(&run(step, self.k)))
        } else {
            finder.slopes(&self.directions, self.k, |finder, step| finder.scaled(&run(step, self.k)))
        }
    }
}
