//! None of some given sets of cells is all stones. Only files and programs can state this rule.

use itertools::Itertools;

use crate::rules::cell_sets::CellSets;
use crate::rules::definition::{Board, Definition, Naming, Nature, Spelling, Test, Words};
use crate::rules::equation::Equation;
use crate::rules::family::Family;
use crate::rules::finder::Finder;
use crate::{Cell, Malformed, Shape, Violation};

#[derive(Debug)]
pub struct GivenSets {
    pub sets: CellSets,
}

impl Definition for GivenSets {
    fn naming() -> Naming {
        Naming { name: "sets", forms: &[], takes: None }
    }

    fn parse(_: &Spelling) -> Result<Option<Self>, Malformed> {
        Ok(None)
    }

    fn words(&self) -> Words {
        let avoided = format!("{} given sets", self.sets.len());
        let demand = format!("no stones on all the cells of a given set, of which there are {}", self.sets.len());
        Words { rule: format!("of {avoided}"), avoided, demand }
    }

    fn validate(&self) -> Result<(), Malformed> {
        if self.sets.iter().any(|set| set.len() == 0) {
            return Err(Malformed::new("a forbidden set has at least one cell"));
        }
        Ok(())
    }

    fn validate_on(&self, shape: &Shape, _: bool) -> Result<(), Malformed> {
        match self.sets.iter().flatten().find(|cell| !shape.contains(cell)).map(|cell| Cell(cell.into())) {
            Some(cell) => {
                Err(Malformed::new(format!("cell {cell:#} of a forbidden set is outside a board of {shape}")))
            }
            None => Ok(()),
        }
    }

    fn nature(&self) -> Nature {
        Nature { has_fixed_size: false, is_shiftable: false, is_turnable: false }
    }

    fn equation(&self) -> Option<Equation> {
        None
    }

    fn test(&self, _: &Board) -> Result<Test, Violation> {
        Ok(Test::ByCopies)
    }

    fn list_copies(&self, finder: &mut Finder) -> Result<(), Malformed> {
        const UNWATCHED_SETS: usize = 1 << 12;
        for (number, set) in (1..).zip(self.sets.iter()) {
            if number % UNWATCHED_SETS == 0 {
                finder.ensure_time()?;
            }
            let mut positions = set.map(|cell| finder.ground.shape.index(cell)).collect_vec();
            positions.sort_unstable();
            positions.dedup();
            let most_kept = positions.len() - 1;
            (finder.emit)(Family::Set(positions), most_kept)?;
        }
        Ok(())
    }
}
