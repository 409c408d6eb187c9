//! `circle:K`: no K stones on a circle or a line. A copy is a whole circle, which may keep K - 1.

use crate::rules::definition::{Board, Definition, Naming, Nature, Spelling, Test, Words};
use crate::rules::equation::Equation;
use crate::rules::finder::Finder;
use crate::rules::{figures, measured};
use crate::words::number;
use crate::{Malformed, Shape, Violation};

const LEAST: usize = 4;

#[derive(Debug)]
pub struct Circle {
    pub k: usize,
}

impl Definition for Circle {
    fn naming() -> Naming {
        Naming { name: "circle", forms: &["circle:K"], takes: None }
    }

    fn parse(spelling: &Spelling) -> Result<Option<Self>, Malformed> {
        Ok(Some(Self { k: spelling.k_from(LEAST)? }))
    }

    fn words(&self) -> Words {
        Words::plain(format!("circle:{}", self.k), format!("no {} stones on a circle or a line", number(self.k)))
    }

    fn validate(&self) -> Result<(), Malformed> {
        measured::validate(Self::naming().name, self.k, LEAST)
    }

    fn validate_on(&self, shape: &Shape, torus: bool) -> Result<(), Malformed> {
        measured::validate_on(self, 2, shape, torus)
    }

    fn nature(&self) -> Nature {
        Nature::GROWING_FIGURE
    }

    fn equation(&self) -> Option<Equation> {
        Some(Equation::Circle { k: self.k })
    }

    fn test(&self, board: &Board) -> Result<Test, Violation> {
        figures::test(&Equation::Circle { k: self.k }, board)
    }

    fn list_copies(&self, finder: &mut Finder) -> Result<(), Malformed> {
        figures::list(&Equation::Circle { k: self.k }, finder)
    }
}
