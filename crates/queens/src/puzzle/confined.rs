//! Units that are confined to as many others, as two regions to two rows.
//!
//! Each queen joins a unit of one kind to a unit of another, so a solution is a matching between the two kinds. Find
//! any matching. Start from one unit, and take in every unit that is matched to where those so far have free
//! squares. That ends in the smallest confined group that holds the first. Where there is no matching, the units that
//! the search for one has visited are crowded into too few (Hall's theorem). So no subsets need trying.

use itertools::Itertools;
use linefree_model::queens::Technique;
use linefree_run::bits::{BitSet, ones};

use super::MAX_PUZZLE_SIDE;
use super::finding::{Finding, Group};
use super::grid::{Grid, Position};

/// The kinds of the confined units and of those round them, as people would look for them.
const PAIRS: [(usize, usize); 6] = [(2, 0), (2, 1), (0, 2), (1, 2), (0, 1), (1, 0)];
/// Crowded groups of up to this many units are looked for one by one, since a matching may show a larger one.
const FEW_UNITS: usize = 3;

/// A set of units of one kind for each unit of another.
type Links = [u64; MAX_PUZZLE_SIDE];

fn union(links: &Links, members: u64) -> u64 {
    ones(members).fold(0, |all, member| all | links[member])
}

struct Matching<'a> {
    /// The outer units in which each inner one has a free square.
    reach: &'a Links,
    /// The inner units that are matched to each outer one, which has `stars` places for them.
    holders: [[u8; super::MAX_PUZZLE_STARS]; MAX_PUZZLE_SIDE],
    held: [u8; MAX_PUZZLE_SIDE],
    lack: &'a [u8],
    visited: u64,
}

impl Matching<'_> {
    /// Finds a place for one more queen of an inner unit, by moving others.
    fn extend(&mut self, inner: usize) -> bool {
        self.visited |= 1 << inner;
        if let Some(outer) = ones(self.reach[inner]).find(|&outer| self.held[outer] < self.lack[outer]) {
            self.holders[outer][usize::from(self.held[outer])] = inner as u8;
            self.held[outer] += 1;
            return true;
        }
        for outer in ones(self.reach[inner]) {
            for place in 0..usize::from(self.held[outer]) {
                let other = usize::from(self.holders[outer][place]);
                if self.visited >> other & 1 == 0 && self.extend(other) {
                    self.holders[outer][place] = inner as u8;
                    return true;
                }
            }
        }
        false
    }
}

impl<const W: usize> Grid<W> {
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        PAIRS.into_iter().filter(|&(inner, outer)| inner.max(outer) < self.kinds())
    }

    fn reach(&self, position: &Position<W>, (inner, outer): (usize, usize)) -> Links {
        let mut reach = [0; MAX_PUZZLE_SIDE];
        position.free.iter().for_each(|at| reach[self.line(at, inner)] |= 1 << self.line(at, outer));
        reach
    }

    /// For each inner unit, the smallest confined group that holds it. Or else a crowded group.
    fn groups(&self, position: &Position<W>, (inner, outer): (usize, usize), reach: &Links) -> Result<Links, u64> {
        let (n, lack) = (self.n, &position.lack[outer * self.n..]);
        let mut matching = Matching { reach, holders: [[0; _]; _], held: [0; _], lack, visited: 0 };
        for unit in 0..n {
            for _ in 0..position.lack[inner * n + unit] {
                matching.visited = 0;
                if !matching.extend(unit) {
                    return Err(matching.visited);
                }
            }
        }
        let (mut holders, mut groups) = ([0; MAX_PUZZLE_SIDE], [0; MAX_PUZZLE_SIDE]);
        for (set, (units, &held)) in holders[..n].iter_mut().zip(matching.holders.iter().zip(&matching.held)) {
            units[..held.into()].iter().for_each(|&unit| *set |= 1 << unit);
        }
        (0..n).for_each(|unit| groups[unit] = union(&holders, reach[unit]));
        for via in 0..n {
            let onward = groups[via];
            groups[..n].iter_mut().for_each(|group| *group |= onward * (*group >> via & 1));
        }
        Ok(groups)
    }

    fn squares_of(&self, group: Group) -> BitSet<W> {
        group.units(self.n).fold(BitSet::EMPTY, |all, unit| all | self.units[unit])
    }

    /// What follows if these units have all their free squares in units of the kind `outer`.
    pub fn confinement(&self, position: &Position<W>, units: Group, outer: usize) -> Option<Finding<W>> {
        let own = position.free & self.squares_of(units);
        let within = Group { kind: outer, members: own.iter().fold(0, |all, at| all | 1 << self.line(at, outer)) };
        let lack = |group: Group| group.units(self.n).map(|unit| usize::from(position.lack[unit])).sum::<usize>();
        if lack(units) > lack(within) {
            return Some(Finding { units, within, ..Finding::new(Technique::Crowded) });
        }
        let excludes = (position.free & self.squares_of(within)) - own;
        let is_step = lack(units) == lack(within) && !excludes.is_empty();
        is_step.then(|| Finding { units, within, excludes, ..Finding::new(Technique::Confined) })
    }

    /// The fewest units that are crowded, or else the fewest whose confinement excludes a square.
    pub fn smallest_confinement(&self, position: &Position<W>) -> Option<Finding<W>> {
        let of_pair = |(kind, outer): (usize, usize)| {
            let reach = self.reach(position, (kind, outer));
            let step = |members: u64| self.confinement(position, Group { kind, members }, outer);
            match self.groups(position, (kind, outer), &reach) {
                Ok(groups) => {
                    let groups = groups[..self.n].iter().filter(|&&group| group != 0);
                    groups.sorted_by_key(|group| group.count_ones()).dedup().find_map(|&group| step(group))
                }
                Err(crowded) => {
                    let is_narrow = |&unit: &usize| {
                        let most = FEW_UNITS * usize::from(self.stars);
                        position.lack[kind * self.n + unit] > 0 && (reach[unit].count_ones() as usize) < most
                    };
                    let sizes = 1..(crowded.count_ones() as usize).min(FEW_UNITS + 1);
                    let few = sizes.flat_map(|size| (0..self.n).filter(is_narrow).combinations(size));
                    let groups = few.map(|units| units.iter().map(|unit| 1 << unit).sum()).chain([crowded]);
                    groups.filter_map(step).find(Finding::is_contradiction)
                }
            }
        };
        self.pairs().filter_map(of_pair).min_by_key(|step| (!step.is_contradiction(), step.units.len()))
    }

    /// Excludes all that confinement does. False if some units are crowded.
    pub fn confine_all(&self, position: &mut Position<W>) -> bool {
        // The units outside a confined group are confined the other way round, with the same result.
        for (inner, outer) in self.pairs().filter(|(inner, outer)| inner > outer) {
            let reach = self.reach(position, (inner, outer));
            let Ok(groups) = self.groups(position, (inner, outer), &reach) else { return false };
            for &members in groups[..self.n].iter().dedup() {
                let within = Group { kind: outer, members: union(&reach, members) };
                position.free -= self.squares_of(within) - self.squares_of(Group { kind: inner, members });
            }
        }
        true
    }
}
