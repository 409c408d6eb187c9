//! The 0-1 model as the engines see it.

use std::ops::Deref;

use itertools::Itertools;
use linefree_model::Orbits;
use rustc_hash::FxHashSet;

use super::lists::Lists;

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
        let is_clausal = system.needs.iter().all(|&need| need == 1)
            && system.rows.iter().all(|row| row.windows(2).all(|pair| pair[0] != pair[1]));
        Self { through: system.rows.transposed(system.variables()), system, is_clausal }
    }

    /// The cover of the solutions that treat all variables of an orbit alike. It has a variable for each orbit.
    pub fn folded(&self, orbits: &Orbits) -> Self {
        let (mut folded, mut seen) = (System::new(vec![0; orbits.sizes.len()]), FxHashSet::default());
        orbits.orbit_of.iter().zip(&self.costs).for_each(|(&orbit, cost)| folded.costs[orbit as usize] += cost);
        for (row, &need) in self.rows.iter().zip(&self.needs) {
            let mut row = row.iter().map(|&variable| orbits.orbit_of[variable as usize]).collect_vec();
            row.sort_unstable();
            if need == 1 {
                row.dedup();
            }
            let row = (row, need);
            if !seen.contains(&row) {
                folded.push(row.0.iter().copied(), need);
                seen.insert(row);
            }
        }
        Self::new(folded)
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
