//! The 0-1 model as the engines see it.

use std::hash::BuildHasher;
use std::ops::Deref;

use itertools::Itertools;
use linefree_model::Orbits;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::lists::Lists;
use super::watch::{Interrupted, Watch};

/// Rows that each need some of their variables removed. A variable that a row holds twice counts twice.
#[derive(Clone, Debug, Default)]
pub struct System {
    pub rows: Lists,
    pub needs: Vec<u32>,
    /// What removing each variable costs, from 1.
    pub costs: Vec<u32>,
}

impl System {
    pub fn new(costs: Vec<u32>) -> Self {
        Self { costs, ..Self::default() }
    }

    /// Repeats of a variable must be neighbours.
    pub fn push(&mut self, row: impl IntoIterator<Item = u32>, need: u32) {
        self.rows.push(row);
        self.needs.push(need);
    }

    pub fn variables(&self) -> usize {
        self.costs.len()
    }

    pub fn cost(&self, removed: &[u32]) -> u64 {
        removed.iter().map(|&variable| u64::from(self.costs[variable as usize])).sum()
    }
}

/// Keeps the same row from coming into a system twice. It holds no copy of the rows, only their numbers by their hashes.
#[derive(Default)]
pub struct DistinctRows {
    numbers: FxHashMap<u64, u32>,
    sorted: Vec<u32>,
}

impl DistinctRows {
    /// Says whether the row is new. All rows of the system must come this way.
    pub fn push(&mut self, system: &mut System, row: &[u32], need: u32) -> bool {
        row.clone_into(&mut self.sorted);
        self.sorted.sort_unstable();
        let (hash, next) = (FxBuildHasher.hash_one((&self.sorted, need)), system.rows.len());
        let first = *self.numbers.entry(hash).or_insert(next as u32) as usize;
        let is_same = |known: &[u32]| known == row || known.iter().sorted().eq(&self.sorted);
        let is_new = first == next || system.needs[first] != need || !is_same(system.rows.get(first));
        if is_new {
            system.push(row.iter().copied(), need);
        }
        is_new
    }
}

/// A system that removing every variable satisfies, indexed both ways.
#[derive(Clone, Debug)]
pub struct Cover {
    system: System,
    /// The rows through each variable.
    pub through: Lists,
    /// Whether every row is a clause: it needs one removal, and holds no variable twice.
    pub is_clausal: bool,
}

impl Deref for Cover {
    type Target = System;

    fn deref(&self) -> &System {
        &self.system
    }
}

impl Cover {
    pub fn new(system: System) -> Self {
        Watch::unlimited(|watch| Self::watched(system, watch))
    }

    pub fn watched(system: System, watch: &mut Watch) -> Result<Self, Interrupted> {
        let is_clausal = system.needs.iter().all(|&need| need == 1)
            && system.rows.iter().all(|row| row.windows(2).all(|pair| pair[0] != pair[1]));
        Ok(Self { through: system.rows.transposed(system.variables(), watch)?, system, is_clausal })
    }

    /// The cover of the solutions that treat all variables of an orbit alike. It has a variable for each orbit.
    pub fn folded(&self, orbits: &Orbits, watch: &mut Watch) -> Result<Self, Interrupted> {
        let (mut folded, mut distinct) = (System::new(vec![0; orbits.sizes.len()]), DistinctRows::default());
        orbits.orbit_of.iter().zip(&self.costs).for_each(|(&orbit, cost)| folded.costs[orbit as usize] += cost);
        let mut image = Vec::new();
        for (row, &need) in self.rows.iter().zip(&self.needs) {
            watch.pass(row.len())?;
            image.clear();
            image.extend(row.iter().map(|&variable| orbits.orbit_of[variable as usize]));
            image.sort_unstable();
            if need == 1 {
                image.dedup();
            }
            distinct.push(&mut folded, &image, need);
        }
        Self::watched(folded, watch)
    }

    /// The same cover in clauses alone, one for each way of keeping too much of a row, unless they pass `most_entries`.
    pub fn in_clauses(&self, most_entries: usize) -> Option<Self> {
        fn extend(rest: &[&[u32]], room: usize, kept: &mut Vec<u32>, clauses: &mut System, most: usize) -> Option<()> {
            let mut left: usize = rest.iter().map(|run| run.len()).sum();
            for (at, run) in rest.iter().enumerate() {
                if left <= room {
                    break;
                }
                left -= run.len();
                kept.push(run[0]);
                match room.checked_sub(run.len()) {
                    Some(room) => extend(&rest[at + 1..], room, kept, clauses, most)?,
                    None => clauses.push(kept.iter().copied(), 1),
                }
                kept.pop();
            }
            (clauses.rows.entries() <= most).then_some(())
        }
        let mut clauses = System::new(self.costs.clone());
        for (row, &need) in self.rows.iter().zip(&self.needs) {
            let runs = row.chunk_by(u32::eq).collect_vec();
            match need {
                1 => clauses.push(runs.iter().map(|run| run[0]), 1),
                _ => extend(&runs, row.len() - need as usize, &mut vec![], &mut clauses, most_entries)?,
            }
        }
        Some(Self::new(clauses))
    }
}
