//! `formula:TEST`: no different stones, in any order, of which the test holds.

use std::sync::Arc;

use crate::rules::definition::{Board, Definition, Naming, Nature, Spelling, Test, Words};
use crate::rules::equation::Equation;
use crate::rules::figures;
use crate::rules::finder::Finder;
use crate::rules::formula::{Formula, STONES};
use crate::words::number;
use crate::{Malformed, Shape, Violation};

#[derive(Debug)]
pub struct GivenFormula {
    pub test: Arc<Formula>,
}

impl Definition for GivenFormula {
    fn naming() -> Naming {
        Naming { name: "formula", forms: &["formula:TEST"], takes: None }
    }

    fn parse(spelling: &Spelling) -> Result<Option<Self>, Malformed> {
        spelling.argument.map(|text| Ok(Self { test: Arc::new(text.parse()?) })).transpose()
    }

    fn words(&self) -> Words {
        let (test, stones) = (&self.test, self.test.stones());
        let names = STONES[..stones].join(", ");
        Words::plain(format!("formula:{test}"), format!("no {} stones {names} with {test}", number(stones)))
    }

    fn validate(&self) -> Result<(), Malformed> {
        Ok(())
    }

    fn validate_on(&self, shape: &Shape, torus: bool) -> Result<(), Malformed> {
        self.test.lowered(shape, torus).map(drop)
    }

    /// A formula may speak of where the stones stand, and of single axes.
    fn nature(&self) -> Nature {
        Nature { has_fixed_size: false, is_shiftable: false, is_turnable: false }
    }

    fn equation(&self) -> Option<Equation> {
        Some(Equation::Formula(self.test.clone()))
    }

    fn test(&self, board: &Board) -> Result<Test, Violation> {
        figures::test(&Equation::Formula(self.test.clone()), board)
    }

    fn list_copies(&self, finder: &mut Finder) -> Result<(), Malformed> {
        figures::list(&Equation::Formula(self.test.clone()), finder)
    }
}
