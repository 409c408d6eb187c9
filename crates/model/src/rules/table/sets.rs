//! None of some given sets of cells is all stones. Only files and programs can state this rule.

use std::sync::Arc;

use itertools::Itertools;

use crate::rules::definition::{Board, Definition, Naming, Nature, Spelling, Test, Words};
use crate::rules::family::Family;
use crate::rules::finder::Finder;
use crate::{Cell, Malformed, Shape, Violation};

#[derive(Debug)]
pub struct GivenSets {
    pub sets: Arc<[Vec<Cell>]>,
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
        Words { rule: format!("of {avoided}"), avoided }
    }

    fn validate(&self) -> Result<(), Malformed> {
        if self.sets.iter().any(Vec::is_empty) {
            return Err(Malformed::new("a forbidden set has at least one cell"));
        }
        Ok(())
    }

    fn validate_on(&self, shape: &Shape) -> Result<(), Malformed> {
        match self.sets.iter().flatten().find(|cell| !shape.contains(cell)) {
            Some(cell) => {
                Err(Malformed::new(format!("cell {cell:#} of a forbidden set is outside a board of {shape}")))
            }
            None => Ok(()),
        }
    }

    fn nature(&self) -> Nature {
        Nature { has_fixed_size: false, is_shiftable: false, is_turnable: false }
    }

    fn test(&self, _: &Board) -> Result<Test, Violation> {
        Ok(Test::ByCopies)
    }

    fn list_copies(&self, finder: &mut Finder) -> Result<(), Malformed> {
        self.sets.iter().try_for_each(|set| {
            let positions = set.iter().map(|cell| finder.ground.shape.index(cell)).sorted().dedup().collect_vec();
            let most_kept = positions.len() - 1;
            (finder.emit)(Family::Set(positions), most_kept)
        })
    }
}
