//! All that some rules forbid on one board. The checker and the solvers both take their sets from here.

use std::ops::ControlFlow;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use num_bigint::BigUint;

use super::definition::{Board, Definition, Nature, Test};
use super::family::{Family, Ground, ORIGIN, Point, difference, extent, point, point_of, primitive, times};
use super::finder::Finder;
use super::table::Rule;
use crate::geometry::{Lattice, Mirror};
use crate::holes::Holes;
use crate::violation::ensure_fits;
use crate::{Cell, Malformed, Shape, Violation};

/// The most points that the forms may have in all.
const MAX_POINTS: usize = 1 << 20;
/// The most cells of a board on which a rule's copies grow, or which has sets of its own, if it is a torus.
const MAX_TORUS_CELLS: usize = 1 << 24;

/// One forbidden set.
#[derive(Clone, Copy)]
pub struct ForbiddenSet<'a> {
    /// With its first cell, this tells it from all others.
    pub family: usize,
    /// Positions in reading order, each once.
    pub cells: &'a [u32],
    /// How many of them must hold no stone.
    pub need: u32,
}

#[derive(Clone, Debug)]
struct Terms {
    /// The first rule that forbids the family, among those that keep the fewest stones.
    rule: usize,
    most_kept: usize,
    /// The shifts of a torus that map a set onto itself.
    periods: Vec<Point>,
}

/// The sets, held as families of shifts, so that their number costs no memory.
#[derive(Clone, Debug)]
pub struct ForbiddenSets {
    rules: Vec<Arc<dyn Definition>>,
    natures: Vec<Nature>,
    /// The rules that did not list their copies, by their number.
    declined: Vec<usize>,
    ground: Ground,
    families: IndexMap<Family, Terms>,
    /// The cells of all sets together.
    pub entries: f64,
    /// The work of finding the families.
    pub(crate) steps: u64,
}

impl ForbiddenSets {
    /// The most cells in all sets together that are ever walked through.
    pub const MAX_ENTRIES: f64 = 2e9;

    /// Unless all rules are of fixed size, it stops as soon as the sets pass `most_entries` cells. The rules must be valid.
    ///
    /// It refuses a rule that does not list its copies.
    pub fn new(rules: &[Rule], shape: &Shape, torus: bool, most_entries: f64) -> Result<Self, Malformed> {
        Self::listed(rules.iter().map(Rule::definition).collect(), shape, torus, most_entries)?.complete()
    }

    /// The same for the checker, which does with the sets that the rules list.
    pub fn listed(
        rules: Vec<Arc<dyn Definition>>,
        shape: &Shape,
        torus: bool,
        most_entries: f64,
    ) -> Result<Self, Malformed> {
        let ground = Ground { shape: shape.clone(), torus };
        let mut sets = Self {
            rules: rules.clone(),
            natures: rules.iter().map(|rule| rule.nature()).collect(),
            declined: vec![],
            ground: ground.clone(),
            families: IndexMap::new(),
            entries: 0.0,
            steps: 0,
        };
        let (grows, mut points, mut steps) = (!sets.has_fixed_size(), 0, 0);
        for (number, rule) in rules.iter().enumerate() {
            let too_many = |limit: Malformed| {
                Malformed::too_large(format!("the rule {} has too many copies on {shape}: {limit}", rule.words().rule))
            };
            let nature = sets.natures[number];
            let most_cells = if torus { MAX_TORUS_CELLS } else { usize::MAX };
            let needs_positions = torus && !nature.has_fixed_size || !nature.is_shiftable;
            if needs_positions && shape.volume().is_none_or(|volume| volume > most_cells) {
                return Err(too_many(Malformed::too_large(format!("the limit is a board of {most_cells} cells"))));
            }
            let mut emit = |family: Family, most_kept: usize| {
                points += sets.add(family, number, most_kept);
                if points > MAX_POINTS {
                    Err(Malformed::too_large(format!(
                        "those that are not shifts of each other pass the limit of {MAX_POINTS} cells"
                    )))
                } else if grows && sets.entries > most_entries {
                    Err(Malformed::too_large(format!("the limit is {most_entries} cells in all copies together")))
                } else {
                    Ok(())
                }
            };
            let apart = !nature.has_fixed_size;
            let mut finder = Finder { ground: &ground, emit: &mut emit, steps: &mut steps, apart, declined: false };
            rule.list_copies(&mut finder).map_err(too_many)?;
            if finder.declined {
                sets.declined.push(number);
            }
        }
        Ok(Self { steps, ..sets })
    }

    /// Refuses these sets unless every rule has listed its copies.
    pub fn complete(self) -> Result<Self, Malformed> {
        self.declined.first().map(|&rule| self.unlisted(rule)).map_or(Ok(self), Err)
    }

    fn unlisted(&self, rule: usize) -> Malformed {
        let (rule, shape) = (self.rules[rule].words().rule, &self.ground.shape);
        Malformed::too_large(format!("the copies of the rule {rule} cannot be listed on {shape}"))
    }

    /// Gives the points that this adds.
    fn add(&mut self, family: Family, rule: usize, most_kept: usize) -> usize {
        if let Some(terms) = self.families.get_mut(&family) {
            (terms.most_kept, terms.rule) = (terms.most_kept, terms.rule).min((most_kept, rule));
            return 0;
        }
        let (periods, points) = match &family {
            Family::Form(offsets) => (self.ground.periods(offsets), offsets.len()),
            Family::Lines(_) => (vec![], 1),
            Family::Set(_) => (vec![], 0),
        };
        let terms = Terms { rule, most_kept, periods };
        self.entries += u64::try_from(self.size(&family, &terms).1).map_or(f64::MAX / 1e9, |entries| entries as f64);
        self.families.insert(family, terms);
        points
    }

    /// The sets of a family, and their cells together.
    fn size(&self, family: &Family, terms: &Terms) -> (BigUint, BigUint) {
        match family {
            Family::Form(offsets) => {
                let sets = self.ground.places(&extent(offsets)) / terms.periods.len();
                (sets.clone(), sets * offsets.len())
            }
            Family::Lines(step) => {
                // A line of m cells holds m - j + 1 runs of j.
                let runs = |cells: usize| self.ground.places(&times(step, cells as i64 - 1));
                let (k, most) = (terms.most_kept + 1, terms.most_kept);
                (runs(k) - runs(k + 1), runs(k) * k - runs(k + 1) * most)
            }
            Family::Set(positions) => (1_u8.into(), positions.len().into()),
        }
    }

    /// The sets of each rule, less those of earlier rules.
    pub(crate) fn counts(&self) -> Vec<BigUint> {
        let mut counts = vec![BigUint::ZERO; self.rules.len()];
        self.families.iter().for_each(|(family, terms)| counts[terms.rule] += self.size(family, terms).0);
        counts
    }

    /// Whether nothing forbidden fits on the board.
    pub fn is_empty(&self) -> bool {
        self.families.is_empty() && self.declined.is_empty()
    }

    /// Whether the sets are the shifts of some forms whose size does not depend on the board.
    pub fn has_fixed_size(&self) -> bool {
        self.declined.is_empty() && self.natures.iter().all(|nature| nature.has_fixed_size)
    }

    /// Whether a box needs the same wherever it lies.
    pub fn is_shiftable(&self) -> bool {
        self.natures.iter().all(|nature| nature.is_shiftable)
    }

    /// Whether the rules that hold [on](Self::on) other boxes are sure to need the same however such a box is turned.
    pub fn is_turnable(&self) -> bool {
        self.natures.iter().filter(|nature| nature.is_shiftable).all(|nature| nature.is_turnable)
    }

    /// The rules that are the same wherever a box lies, on a box with as many axes or on another torus.
    pub fn on(&self, shape: &Shape, torus: bool, most_entries: f64) -> Result<Self, Malformed> {
        self.listed_on(shape, torus, most_entries)?.complete()
    }

    /// The same for the checker.
    pub(crate) fn listed_on(&self, shape: &Shape, torus: bool, most_entries: f64) -> Result<Self, Malformed> {
        let rules = self.rules.iter().filter(|rule| rule.nature().is_shiftable).cloned().collect();
        Self::listed(rules, shape, torus, most_entries)
    }

    /// Asks each rule whether the board with these holes obeys it.
    pub fn check_board(&self, holes: &Holes) -> Result<(), Violation> {
        let Ground { shape, torus } = &self.ground;
        let mut needs_copies = false;
        for (number, rule) in self.rules.iter().enumerate() {
            match rule.test(&Board { shape, torus: *torus, holes })? {
                Test::Passed => {}
                Test::Broken(cells) => return Err(Violation::Copy { cells, rule: rule.words().rule }),
                Test::ByCopies if self.declined.contains(&number) => return Err(self.unlisted(number).into()),
                Test::ByCopies => needs_copies = true,
            }
        }
        if !needs_copies {
            return Ok(());
        }
        let limit = Self::MAX_ENTRIES;
        ensure_fits(self.entries <= limit, || format!("the forbidden copies pass the limit of {limit} cells"))?;
        self.try_for_each(|set| self.unbroken(shape, holes, set)).break_value().map_or(Ok(()), Err)
    }

    /// Stops at a set with too few holes.
    pub(crate) fn unbroken(&self, shape: &Shape, holes: &Holes, set: ForbiddenSet) -> ControlFlow<Violation> {
        let is_hole = |cell: &&u32| holes.contains(**cell as usize);
        if set.cells.iter().filter(is_hole).nth(set.need as usize - 1).is_some() {
            return ControlFlow::Continue(());
        }
        let stones = set.cells.iter().filter(|cell| !is_hole(cell)).take(set.cells.len() - set.need as usize + 1);
        ControlFlow::Break(self.broken(set.family, stones.map(|&cell| shape.cell(cell as usize)).collect()))
    }

    /// The fault of these stones, which stand on a set of this family.
    pub(crate) fn broken(&self, family: usize, mut cells: Vec<Cell>) -> Violation {
        cells.sort_unstable();
        cells.dedup();
        Violation::Copy { cells, rule: self.rules[self.families[family].rule].words().rule }
    }

    /// The offsets of each form, with the number of its family.
    pub fn forms(&self) -> impl Iterator<Item = (usize, &[Point])> {
        self.families.keys().enumerate().filter_map(|(number, family)| match family {
            Family::Form(offsets) => Some((number, &offsets[..])),
            _ => None,
        })
    }

    /// For each axis, how many cells the longest copy spans. The rules must be of fixed size.
    pub fn reach(&self) -> Vec<usize> {
        // A torus has the copies of the endless grid, for which a box that holds them all can stand.
        let endless = Shape::new(vec![Rule::MAX_STONES * Rule::MAX_EXTENT; self.ground.shape.dimensions()]).ok();
        let unwrapped =
            endless.filter(|_| self.ground.torus).and_then(|shape| self.on(&shape, false, f64::INFINITY).ok());
        let extents = unwrapped.as_ref().unwrap_or(self).forms().map(|(_, offsets)| extent(offsets)).collect_vec();
        let along = |axis: usize| 1 + extents.iter().map(|extent| extent[axis] as usize).max().unwrap_or(0);
        (0..self.ground.shape.dimensions()).map(along).collect()
    }

    /// Writes the set of a family that starts on this cell. The board must have under 2^32 cells.
    pub fn lay(&self, family: usize, start: &Point, cells: &mut Vec<u32>) {
        let sides = self.ground.shape.sides();
        let position = |offset: &Point| {
            let axes = sides.iter().zip(start).zip(offset).map(|((&side, from), by)| (side, (from + by) as usize));
            axes.fold(0, |position, (side, at)| position * side + if at >= side { at - side } else { at }) as u32
        };
        cells.clear();
        match self.families.get_index(family).expect("families are numbered by this type").0 {
            Family::Form(offsets) => cells.extend(offsets.iter().map(position)),
            Family::Lines(step) => {
                let offsets = (0..).map(|along| times(step, along));
                cells.extend(offsets.take_while(|offset| self.lands(start, offset)).map(|offset| position(&offset)));
            }
            Family::Set(positions) => cells.extend(positions.iter().map(|&position| position as u32)),
        }
    }

    fn lands(&self, start: &Point, offset: &Point) -> bool {
        self.ground.sides().zip(start).zip(offset).all(|((side, from), by)| (0..side).contains(&(from + by)))
    }

    /// Visits each set once. The board must have under 2^32 cells.
    pub fn try_for_each<B>(&self, mut visit: impl FnMut(ForbiddenSet) -> ControlFlow<B>) -> ControlFlow<B> {
        let (mut cells, axes) = (Vec::new(), self.ground.shape.dimensions());
        for (number, (family, terms)) in self.families.iter().enumerate() {
            let (low, high) = match family {
                Family::Form(_) if self.ground.torus => self.starts(&[ORIGIN]),
                Family::Form(offsets) => self.starts(offsets),
                Family::Lines(step) => self.starts(&[ORIGIN, times(step, terms.most_kept as i64)]),
                Family::Set(_) => (ORIGIN, ORIGIN),
            };
            let mut start = low;
            loop {
                let is_first = match family {
                    Family::Lines(step) => !self.lands(&start, &times(step, -1)),
                    Family::Form(_) => {
                        terms.periods[1..].iter().all(|period| start < self.ground.wrapped(&difference(&start, period)))
                    }
                    Family::Set(_) => true,
                };
                if is_first {
                    self.lay(number, &start, &mut cells);
                    visit(ForbiddenSet {
                        family: number,
                        cells: &cells,
                        need: (cells.len() - terms.most_kept) as u32,
                    })?;
                }
                let Some(axis) = (0..axes).rfind(|&axis| start[axis] < high[axis]) else { break };
                start[axis] += 1;
                start[axis + 1..].copy_from_slice(&low[axis + 1..]);
            }
        }
        ControlFlow::Continue(())
    }

    /// The first and the last cell from which all these offsets stay in the box.
    fn starts(&self, offsets: &[Point]) -> (Point, Point) {
        let along = |axis: usize| offsets.iter().map(move |offset| offset[axis]);
        let low = (0..self.ground.shape.dimensions()).map(|axis| -along(axis).min().unwrap_or(0));
        let high = self.ground.sides().enumerate().map(|(axis, side)| side - 1 - along(axis).max().unwrap_or(0));
        (point(low), point(high))
    }

    /// Visits each form from each cell of a period. The rules must be of fixed size.
    pub fn try_for_each_periodic<B>(
        &self,
        lattice: &Lattice,
        mut visit: impl FnMut(ForbiddenSet) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (mut cells, starts) = (Vec::new(), lattice.period().cells().map(|cell| point_of(&cell)));
        for start in starts {
            for (family, offsets) in self.forms() {
                cells.clear();
                for offset in offsets {
                    let position = lattice.index(&difference(&start, &times(offset, -1))) as u32;
                    if !cells.contains(&position) {
                        cells.push(position);
                    }
                }
                visit(ForbiddenSet { family, cells: &cells, need: 1 })?;
            }
        }
        ControlFlow::Continue(())
    }

    /// How many of these cells must hold no stone, if they are a set or lie on one of the lines. They are sorted.
    pub fn need(&self, positions: &[usize]) -> Option<usize> {
        let points = positions.iter().map(|&position| point_of(&self.ground.shape.cell(position))).collect_vec();
        let slope = points.iter().skip(1).map(|point| primitive(&difference(point, &points[0]))).all_equal_value();
        let families = [Family::Form(self.ground.form(&points)), Family::Set(positions.to_vec())];
        let terms =
            families.into_iter().chain(slope.map(Family::Lines)).filter_map(|family| self.families.get(&family));
        terms.map(|terms| positions.len().saturating_sub(terms.most_kept)).max()
    }

    /// Whether these cells of a torus lie on one of its lines, and are more than that may keep.
    pub(crate) fn crowds_a_cycle(&self, positions: &[usize]) -> bool {
        let points = positions.iter().map(|&position| point_of(&self.ground.shape.cell(position))).collect_vec();
        let offsets = points.first().map(|first| self.ground.seen_from(&points, first)).unwrap_or_default();
        self.families.values().any(|terms| {
            offsets.len() > terms.most_kept && offsets.iter().all(|offset| terms.periods.binary_search(offset).is_ok())
        })
    }

    /// Whether `other` forbids the image of every set under a mirror that leads to its board.
    pub fn maps_into(&self, other: &Self, mirror: &Mirror) -> bool {
        // Of copies that are not listed, only the rule's word is known.
        if !self.declined.iter().all(|&rule| self.natures[rule].is_turnable) {
            return false;
        }
        self.families.iter().all(|(family, terms)| {
            let is_whole_line = matches!(family, Family::Form(offsets) if offsets.len() == terms.periods.len());
            let image = match family {
                // It looks the same from each cell, which saves the search for the least view.
                Family::Form(offsets) if is_whole_line => {
                    let turned = offsets.iter().map(|offset| point(mirror.turn(offset))).collect_vec();
                    Family::Form(other.ground.seen_from(&turned, &ORIGIN))
                }
                _ => other.ground.image(family, mirror),
            };
            other.families.get(&image).is_some_and(|image| image.most_kept <= terms.most_kept)
        })
    }

    /// About the steps of [`maps_into`](Self::maps_into).
    pub(crate) fn mapping_steps(&self) -> u128 {
        let length = |family: &Family| match family {
            Family::Form(offsets) => offsets.len(),
            Family::Lines(_) => 1,
            Family::Set(positions) => positions.len(),
        };
        8 * self.families.keys().map(length).sum::<usize>() as u128
    }
}
