//! `plane:K`: no K stones in a plane. A copy is a whole plane, which may keep K - 1.

use crate::rules::definition::{Board, Definition, Naming, Nature, Spelling, Test, Words};
use crate::rules::equation::Equation;
use crate::rules::finder::Finder;
use crate::rules::{figures, measured};
use crate::words::number;
use crate::{Malformed, Shape, Violation};

const LEAST: usize = 4;

#[derive(Debug)]
pub struct Plane {
    pub k: usize,
}

impl Definition for Plane {
    fn naming() -> Naming {
        Naming { name: "plane", forms: &["plane:K"], takes: None }
    }

    fn parse(spelling: &Spelling) -> Result<Option<Self>, Malformed> {
        Ok(Some(Self { k: spelling.k_from(LEAST)? }))
    }

    fn words(&self) -> Words {
        Words::plain(format!("plane:{}", self.k), format!("no {} stones in a plane", number(self.k)))
    }

    fn validate(&self) -> Result<(), Malformed> {
        measured::validate(Self::naming().name, self.k, LEAST)
    }

    fn validate_on(&self, shape: &Shape, torus: bool) -> Result<(), Malformed> {
        measured::validate_on(self, 3, shape, torus)
    }

    fn nature(&self) -> Nature {
        Nature::GROWING_FIGURE
    }

    fn equation(&self) -> Option<Equation> {
        Some(Equation::Plane { k: self.k })
    }

    fn test(&self, board: &Board) -> Result<Test, Violation> {
        figures::test(&Equation::Plane { k: self.k }, board)
    }

    fn list_copies(&self, finder: &mut Finder) -> Result<(), Malformed> {
        figures::list(&Equation::Plane { k: self.k }, finder)
    }
}
