//! All that some rules forbid on one board. The solvers take their sets from here, and so does the checker
//! for rules that have no equation.

mod walk;

use std::ops::ControlFlow;
use std::sync::Arc;

use indexmap::IndexMap;
use indexmap::map::Entry;
use itertools::Itertools;
use num_bigint::BigUint;

use super::Equation;
use super::definition::{Board, Definition, Nature, Test};
use super::family::{Family, Ground, ORIGIN, Point, difference, extent, point, primitive, times};
use super::figures::Figure;
use super::finder::Finder;
use super::table::Rule;
use crate::geometry::Mirror;
use crate::holes::Holes;
use crate::violation::ensure_fits;
use crate::{Cell, Malformed, Shape, Violation};

/// The most points that the forms may have in all.
const MAX_POINTS: usize = 1 << 20;
/// The most cells of a board on which a rule's copies grow, or which has sets of its own, if it is a torus.
const MAX_TORUS_CELLS: usize = 1 << 24;

/// How far a listing may go.
#[derive(Clone, Copy)]
struct Effort<'a> {
    /// It binds only where copies grow with the board.
    most_entries: f64,
    most_steps: u64,
    is_stopped: &'a dyn Fn() -> bool,
    lists_equations: bool,
}

impl Effort<'_> {
    /// Its steps take a second or so.
    fn up_to(most_entries: f64) -> Self {
        Self { most_entries, most_steps: 1 << 27, is_stopped: &|| false, lists_equations: true }
    }
}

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
    /// What the rules with an equation forbid, whether or not they are listed.
    figures: Vec<Figure>,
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
        Self::until(rules, shape, torus, most_entries, &|| false)
    }

    /// The same, but it asks `is_stopped` every few milliseconds, and then fails.
    pub fn until(
        rules: &[Rule],
        shape: &Shape,
        torus: bool,
        most_entries: f64,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Self, Malformed> {
        let ground = Ground { shape: shape.clone(), torus };
        let effort = Effort { is_stopped, ..Effort::up_to(most_entries) };
        Self::find(rules.iter().map(Rule::definition).collect(), ground, effort)?.complete()
    }

    /// The same if that is quick and they are few. Otherwise the rules that have an equation are left unlisted.
    pub fn if_few(
        rules: &[Rule],
        shape: &Shape,
        torus: bool,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Self, Malformed> {
        let rules = rules.iter().map(Rule::definition).collect_vec();
        // Long progressions leave so many stones that a search among the holes does better.
        let is_dense = rules.iter().all(|rule| matches!(rule.equation(), Some(Equation::Progression { k: 4.. })));
        let quick = Effort { most_steps: 1 << 25, ..Effort::up_to(2e6) };
        let effort = Effort { is_stopped, ..if is_dense { Effort::up_to(3e7) } else { quick } };
        let few = Self::find(rules.clone(), Ground { shape: shape.clone(), torus }, effort);
        few.or_else(|_| Self::listed(rules, shape, torus, Self::MAX_ENTRIES))
    }

    /// The same for the checker. It lists no rule that has an equation, and does with the sets that the others list.
    pub fn listed(
        rules: Vec<Arc<dyn Definition>>,
        shape: &Shape,
        torus: bool,
        most_entries: f64,
    ) -> Result<Self, Malformed> {
        Self::find(
            rules,
            Ground { shape: shape.clone(), torus },
            Effort { lists_equations: false, ..Effort::up_to(most_entries) },
        )
    }

    /// The same sets with every rule listed.
    pub(crate) fn in_full(&self) -> Result<Self, Malformed> {
        Self::find(self.rules.clone(), self.ground.clone(), Effort::up_to(Self::MAX_ENTRIES))?.complete()
    }

    fn find(rules: Vec<Arc<dyn Definition>>, ground: Ground, effort: Effort) -> Result<Self, Malformed> {
        let Effort { most_entries, most_steps, is_stopped, lists_equations } = effort;
        let (shape, torus) = (&ground.shape, ground.torus);
        let mut sets = Self {
            rules: rules.clone(),
            natures: rules.iter().map(|rule| rule.nature()).collect(),
            declined: vec![],
            figures: vec![],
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
            if let Some(equation) = rule.equation() {
                sets.figures.push(Figure::of(&equation, &ground)?);
                if !lists_equations {
                    sets.declined.push(number);
                    continue;
                }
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
            let mut finder = Finder {
                ground: &ground,
                emit: &mut emit,
                steps: &mut steps,
                most_steps,
                is_stopped,
                apart,
                declined: false,
            };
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

    /// Whether every rule has listed its copies.
    pub fn is_complete(&self) -> bool {
        self.declined.is_empty()
    }

    fn unlisted(&self, rule: usize) -> Malformed {
        let (rule, shape) = (self.rules[rule].words().rule, &self.ground.shape);
        Malformed::too_large(format!("the copies of the rule {rule} cannot be listed on {shape}"))
    }

    /// Gives the points that this adds.
    fn add(&mut self, family: Family, rule: usize, most_kept: usize) -> usize {
        let vacancy = match self.families.entry(family) {
            Entry::Vacant(vacancy) => vacancy,
            Entry::Occupied(known) => {
                let terms = known.into_mut();
                (terms.most_kept, terms.rule) = (terms.most_kept, terms.rule).min((most_kept, rule));
                return 0;
            }
        };
        let (periods, points) = match vacancy.key() {
            // Only a whole line of a torus must lose more than one stone.
            Family::Form(offsets) if offsets.len() > most_kept + 1 => (offsets.clone(), offsets.len()),
            Family::Form(offsets) => (self.ground.periods(offsets), offsets.len()),
            Family::Lines(_) => (vec![], 1),
            Family::Set(_) => (vec![], 0),
        };
        let terms = Terms { rule, most_kept, periods };
        let entries = size(&self.ground, vacancy.key(), &terms).1;
        self.entries += u64::try_from(entries).map_or(f64::MAX / 1e9, |entries| entries as f64);
        vacancy.insert(terms);
        points
    }

    /// The sets of each rule, less those of earlier rules.
    pub(crate) fn counts(&self) -> Vec<BigUint> {
        let mut counts = vec![BigUint::ZERO; self.rules.len()];
        self.families.iter().for_each(|(family, terms)| counts[terms.rule] += size(&self.ground, family, terms).0);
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

    /// Whether any rule holds [on](Self::on) other boxes.
    pub fn has_shiftable_rule(&self) -> bool {
        self.natures.iter().any(|nature| nature.is_shiftable)
    }

    /// Whether the rules that hold [on](Self::on) other boxes are sure to need the same however such a box is turned.
    pub fn is_turnable(&self) -> bool {
        self.natures.iter().filter(|nature| nature.is_shiftable).all(|nature| nature.is_turnable)
    }

    /// The rules that are the same wherever a box lies, on a box with as many axes or on another torus.
    pub fn on(&self, shape: &Shape, torus: bool, most_entries: f64) -> Result<Self, Malformed> {
        Self::find(self.shiftable_rules(), Ground { shape: shape.clone(), torus }, Effort::up_to(most_entries))?
            .complete()
    }

    /// The same, unless finding them takes more than about a twentieth of a second. That is judged by the steps.
    pub fn quickly_on(&self, shape: &Shape, torus: bool, most_entries: f64) -> Result<Self, Malformed> {
        let quick = Effort { most_steps: 1 << 22, ..Effort::up_to(most_entries) };
        Self::find(self.shiftable_rules(), Ground { shape: shape.clone(), torus }, quick)?.complete()
    }

    fn shiftable_rules(&self) -> Vec<Arc<dyn Definition>> {
        self.rules.iter().filter(|rule| rule.nature().is_shiftable).cloned().collect()
    }

    /// The same as [`on`](Self::on), for the checker.
    pub(crate) fn listed_on(&self, shape: &Shape, torus: bool, most_entries: f64) -> Result<Self, Malformed> {
        Self::listed(self.shiftable_rules(), shape, torus, most_entries)
    }

    /// Asks each rule whether the board with these holes obeys it.
    pub fn check_board(&self, holes: &Holes) -> Result<(), Violation> {
        let Ground { shape, torus } = &self.ground;
        let mut needs_copies = false;
        for (number, rule) in self.rules.iter().enumerate() {
            match rule.test(&Board { shape, torus: *torus, holes })? {
                Test::Passed => {}
                Test::Broken(cells) => return Err(Violation::Copy { cells, rule: rule.words().rule }),
                Test::ByCopies if self.declined.contains(&number) => {
                    let alone = Self::find(vec![rule.clone()], self.ground.clone(), Effort::up_to(Self::MAX_ENTRIES))?;
                    alone.complete()?.check_copies(holes)?;
                }
                Test::ByCopies => needs_copies = true,
            }
        }
        if needs_copies { self.check_copies(holes) } else { Ok(()) }
    }

    /// Some of these stones that break a rule which has an equation. All are positions in reading order, which rise.
    pub fn breaking_an_equation(&self, stones: &[usize]) -> Result<Option<Vec<usize>>, Malformed> {
        self.figures.iter().find_map(|figure| figure.find(stones).transpose()).transpose()
    }

    /// About the ticks in which the equations pass a board that keeps so many stones.
    pub fn ticks_to_check(&self, stones: usize) -> f64 {
        self.figures.iter().map(|figure| figure.ticks(stones)).sum()
    }

    /// About the steps that the equations add to each call of [`need`](Self::need).
    pub(crate) fn steps_of_need(&self) -> u128 {
        self.figures.iter().map(Figure::ticks_of_need).sum::<f64>() as u128
    }

    fn check_copies(&self, holes: &Holes) -> Result<(), Violation> {
        let (shape, limit) = (&self.ground.shape, Self::MAX_ENTRIES);
        ensure_fits(self.entries <= limit, || format!("the forbidden copies pass the limit of {limit} cells"))?;
        self.try_for_each(|set| self.unbroken(shape, holes, set)).break_value().map_or(Ok(()), Err)
    }

    /// Stops at a set with too few holes.
    #[inline]
    pub(crate) fn unbroken(&self, shape: &Shape, holes: &Holes, set: ForbiddenSet) -> ControlFlow<Violation> {
        let mut lack = set.need;
        for &cell in set.cells {
            lack -= u32::from(holes.contains(cell as usize));
            if lack == 0 {
                return ControlFlow::Continue(());
            }
        }
        ControlFlow::Break(self.crowded(shape, holes, set))
    }

    #[cold]
    fn crowded(&self, shape: &Shape, holes: &Holes, set: ForbiddenSet) -> Violation {
        let stones = set.cells.iter().map(|&cell| cell as usize).filter(|&cell| !holes.contains(cell));
        let too_many = stones.take(set.cells.len() - set.need as usize + 1);
        self.broken(set.family, too_many.map(|cell| shape.cell(cell)).collect())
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

    /// How many of these cells must hold no stone, if they are a set or lie on one line, circle, plane or sphere of
    /// a rule. They are sorted.
    pub fn need(&self, positions: &[usize]) -> Option<usize> {
        let given = (!self.is_shiftable()).then(|| self.families.get(&Family::Set(positions.to_vec()))).flatten();
        let terms = [self.terms_of_form(positions), self.terms_of_line(positions), given];
        let listed = terms.into_iter().flatten().map(|terms| positions.len().saturating_sub(terms.most_kept));
        listed.chain(self.figures.iter().filter_map(|figure| figure.need(positions))).max()
    }

    fn terms_of_form(&self, positions: &[usize]) -> Option<&Terms> {
        // Only a whole line of a torus is longer, and that looks the same from each of its cells.
        let is_short = positions.len() <= Rule::MAX_STONES;
        let first = positions.first().filter(|_| is_short || self.ground.torus)?;
        let points = positions.iter().map(|&position| self.ground.point_at(position)).collect_vec();
        let as_listed = self.families.get(&Family::Form(self.ground.seen_from(&points, &self.ground.point_at(*first))));
        let from_another_cell = || self.families.get(&Family::Form(self.ground.form(&points)));
        as_listed.or_else(|| (self.ground.torus && is_short).then(from_another_cell)?)
    }

    fn terms_of_line(&self, positions: &[usize]) -> Option<&Terms> {
        let (first, rest) = positions.split_first()?;
        let first = self.ground.point_at(*first);
        let mut offsets = rest.iter().map(|&position| difference(&self.ground.point_at(position), &first));
        let step = primitive(&offsets.next()?);
        let (terms, lead) = (self.families.get(&Family::Lines(step))?, step.iter().position(|&entry| entry != 0)?);
        let is_on_line = |offset: Point| {
            let along = offset[lead] / step[lead];
            offset.iter().zip(&step).all(|(&entry, by)| entry == by.saturating_mul(along))
        };
        offsets.all(is_on_line).then_some(terms)
    }

    /// Whether these cells of a torus lie on one of its lines, and are more than that may keep.
    pub(crate) fn crowds_a_cycle(&self, positions: &[usize]) -> bool {
        let points = positions.iter().map(|&position| self.ground.point_at(position)).collect_vec();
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
        // The whole circles, planes and spheres of a box are too many to try, and have no image in another box.
        let needs_trial =
            |family: &Family, rule: usize| !matches!(family, Family::Set(_)) || !self.natures[rule].is_turnable;
        self.families.iter().filter(|(family, terms)| needs_trial(family, terms.rule)).all(|(family, terms)| {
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

/// The sets of a family, and their cells together.
fn size(ground: &Ground, family: &Family, terms: &Terms) -> (BigUint, BigUint) {
    match family {
        Family::Form(offsets) => {
            let sets = ground.places(&extent(offsets)) / terms.periods.len();
            (sets.clone(), sets * offsets.len())
        }
        Family::Lines(step) => {
            // A line of m cells holds m - j + 1 runs of j.
            let runs = |cells: usize| ground.places(&times(step, cells as i64 - 1));
            let (k, most) = (terms.most_kept + 1, terms.most_kept);
            (runs(k) - runs(k + 1), runs(k) * k - runs(k + 1) * most)
        }
        Family::Set(positions) => (1_u8.into(), positions.len().into()),
    }
}
