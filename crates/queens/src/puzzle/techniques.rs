//! The steps that take no guess.
//!
//! Two of them ask about the ways to fill one unit. A square that every way uses gets a queen, and one that every
//! way attacks is excluded. The ways are never listed: one that goes against a guess disproves many others with it.
//!
//! A step stays valid when others are taken first. So the steps of a level end in the same position in any order,
//! and `settle` takes them as they come.

use std::cmp::Reverse;

use linefree_model::queens::Technique;
use linefree_run::bits::BitSet;

use super::finding::Finding;
use super::grid::{Grid, Lacks, Position};

/// The hardest of the techniques that may be used.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Reach {
    OnlySquare,
    Confined,
    WouldEmpty,
}

/// One way to fill a unit.
struct Way<const W: usize> {
    queens: BitSet<W>,
    /// The squares that are still free beside it.
    spared: BitSet<W>,
}

impl<const W: usize> Grid<W> {
    /// Some way to fill a unit from these free squares, if it has room. `lack` is left as it was.
    fn fill(&self, mut free: BitSet<W>, lack: &mut Lacks, unit: usize) -> Option<Way<W>> {
        if lack[unit] == 0 {
            return Some(Way { queens: BitSet::EMPTY, spared: free });
        }
        (free & self.units[unit]).iter().find_map(|at| {
            free.remove(at);
            self.fill_beside(at, free, lack, unit)
        })
    }

    /// The same, with a queen on one more square.
    #[inline]
    fn fill_beside(&self, at: usize, free: BitSet<W>, lack: &mut Lacks, unit: usize) -> Option<Way<W>> {
        let free = free - self.taken_by(lack, at);
        self.count_queen(lack, at, -1);
        let way = self.fill(free, lack, unit);
        self.count_queen(lack, at, 1);
        way.map(|way| Way { queens: way.queens | BitSet::only(at), ..way })
    }

    /// The squares that a unit cannot do without, or `None` if it has no room.
    #[inline]
    fn needed_by(&self, position: &Position<W>, unit: usize) -> Option<BitSet<W>> {
        if position.lack[unit] == 1 {
            let squares = self.free_in(position, unit);
            return Some(if squares.iter().nth(1).is_some() { BitSet::EMPTY } else { squares })
                .filter(|_| !squares.is_empty());
        }
        let lack = &mut { position.lack };
        let mut needed = self.fill(position.free, lack, unit)?.queens;
        for at in needed.iter() {
            if needed.contains(at)
                && let Some(other) = self.fill(position.free - BitSet::only(at), lack, unit)
            {
                needed &= other.queens;
            }
        }
        Some(needed)
    }

    /// The squares on which a queen would leave a unit too little room.
    #[inline]
    fn fatal_to(&self, position: &Position<W>, unit: usize) -> BitSet<W> {
        let mut fatal = position.free;
        if position.lack[unit] == 1 {
            fatal -= self.units[unit];
            let mut own = self.free_in(position, unit).iter();
            while let Some(at) = own.next().filter(|_| !fatal.is_empty()) {
                fatal &= self.taken_by(&position.lack, at);
            }
            return fatal;
        }
        let (lack, mut untried) = (&mut { position.lack }, fatal);
        while let Some(at) = untried.pop() {
            if let Some(way) = self.fill_beside(at, position.free, lack, unit) {
                fatal -= way.spared | way.queens;
                untried &= fatal;
            }
        }
        fatal
    }

    pub fn only_squares(&self, position: &Position<W>, unit: usize) -> Option<Finding<W>> {
        let Some(places) = self.needed_by(position, unit) else {
            return Some(Finding::about(Technique::NoRoom, unit, self.n));
        };
        (!places.is_empty()).then(|| Finding { places, ..Finding::about(Technique::OnlySquare, unit, self.n) })
    }

    pub fn would_empty(&self, position: &Position<W>, unit: usize) -> Option<Finding<W>> {
        let excludes = self.fatal_to(position, unit);
        (!excludes.is_empty()).then(|| Finding { excludes, ..Finding::about(Technique::WouldEmpty, unit, self.n) })
    }

    /// The simplest step within reach. A contradiction comes before any other.
    pub fn simplest(&self, position: &Position<W>, reach: Reach) -> Option<Finding<W>> {
        let size = |unit: usize| self.free_in(position, unit).len();
        let in_units = |technique: fn(&Self, &Position<W>, usize) -> Option<Finding<W>>| {
            let found = self.open_units(position).filter_map(|unit| Some((unit, technique(self, position, unit)?)));
            let best =
                found.min_by_key(|(unit, step)| (!step.is_contradiction(), size(*unit), Reverse(step.excludes.len())));
            best.map(|(_, step)| step)
        };
        let only = in_units(Self::only_squares);
        if reach == Reach::OnlySquare || only.as_ref().is_some_and(Finding::is_contradiction) {
            return only;
        }
        match self.smallest_confinement(position) {
            Some(crowded) if crowded.is_contradiction() => Some(crowded),
            confined => {
                only.or(confined).or_else(|| (reach == Reach::WouldEmpty).then(|| in_units(Self::would_empty))?)
            }
        }
    }

    /// Takes every step within reach. False if that ends in a contradiction.
    pub fn settle(&self, position: &mut Position<W>, reach: Reach) -> bool {
        loop {
            let before = position.free;
            for unit in 0..self.units.len() {
                if position.lack[unit] > 0 {
                    let Some(needed) = self.needed_by(position, unit) else { return false };
                    needed.iter().for_each(|at| self.place(position, at));
                }
            }
            for unit in 0..if reach == Reach::WouldEmpty && position.free == before { self.units.len() } else { 0 } {
                if position.lack[unit] > 0 {
                    position.free -= self.fatal_to(position, unit);
                }
            }
            // It costs the most, so it waits until the others have nothing.
            if reach >= Reach::Confined && position.free == before && !self.confine_all(position) {
                return false;
            }
            if position.free == before {
                return true;
            }
        }
    }
}
