//! A half-solved board, and whether a step follows on it.
//!
//! Every step that passes holds in each solution that agrees with the position. So steps that fill the
//! board show that its solution is the only one, and steps that end in a contradiction that it has none.

use std::cell::RefCell;
use std::collections::HashSet;
use std::mem::discriminant;

use itertools::Itertools;

use super::{Deduction, Diagonal, Known, QueensProblem, Square, Technique, Unit};
use crate::Violation;
use crate::violation::ensure;
use crate::work::Work;

/// The work of asking whether a square is free, which takes some looks into hash tables.
const LOOK: u128 = 32;

/// What all positions of one problem share.
struct Setting<'a> {
    problem: &'a QueensProblem,
    blocked: HashSet<Square>,
    diagonals: HashSet<Diagonal>,
    regions: Vec<Vec<Square>>,
    work: RefCell<Work>,
}

#[derive(Clone)]
pub(super) struct Position<'a> {
    setting: &'a Setting<'a>,
    /// The queens in each unit, and then on each diagonal.
    loads: Vec<u8>,
    /// The queens, where touching matters.
    stars: HashSet<Square>,
    excluded: HashSet<Square>,
}

impl Position<'_> {
    /// Asks about the board as it is given. Its queens must keep the rules.
    pub fn start<T>(
        problem: &QueensProblem,
        ask: impl FnOnce(&mut Position) -> Result<T, Violation>,
    ) -> Result<T, Violation> {
        let (n, mut regions) = (problem.n, vec![]);
        if let Some(division) = &problem.regions {
            regions.resize(n, vec![]);
            let inside = problem.squares().filter_map(|square| Some((division.of(square, n)?, square)));
            inside.for_each(|(region, square)| regions[region].push(square));
        }
        let blocked = problem.blocked.iter().copied().collect();
        let diagonals = problem.diagonals.iter().copied().collect();
        let setting = &Setting { problem, blocked, diagonals, regions, work: RefCell::default() };
        let mut position = Position { setting, loads: vec![0; 7 * n], stars: HashSet::new(), excluded: HashSet::new() };
        for &queen in &problem.queens {
            // A queen may be listed twice.
            if position.is_free(queen) {
                position.put(queen);
            }
        }
        ask(&mut position)
    }

    fn spend(&self, looks: usize) -> Result<(), Violation> {
        self.setting.work.borrow_mut().spend(LOOK * looks as u128)
    }

    /// The places in `loads` of the lines through a square, each with the queens that it takes.
    fn lines(&self, square: Square) -> impl Iterator<Item = (usize, usize)> + use<> {
        let problem = self.setting.problem;
        let (n, per_row, row, column) = (problem.n, problem.per_row(), square.row as usize, square.column as usize);
        let period = if problem.torus { n } else { 2 * n };
        let diagonals = [(3 * n + (row + column) % period, 1), (5 * n + (row + n - column) % period, 1)];
        let diagonals = diagonals.into_iter().take(if problem.forbids_touching() { 0 } else { 2 });
        Unit::through(square, problem).map(move |unit| (unit.index(n), per_row)).chain(diagonals)
    }

    pub fn is_free(&self, square: Square) -> bool {
        let Setting { problem, blocked, diagonals, .. } = self.setting;
        (square.row.max(square.column) as usize) < problem.n
            && self.lines(square).all(|(line, most)| usize::from(self.loads[line]) < most)
            && !blocked.contains(&square)
            && !problem.is_outside(square)
            && !self.excluded.contains(&square)
            && !Diagonal::through(square, problem.n).iter().any(|diagonal| diagonals.contains(diagonal))
            && (self.stars.is_empty() || !problem.touching(square).chain([square]).any(|at| self.stars.contains(&at)))
    }

    fn put(&mut self, square: Square) {
        self.lines(square).for_each(|(line, _)| self.loads[line] += 1);
        if self.setting.problem.forbids_touching() {
            self.stars.insert(square);
        }
    }

    fn lift(&mut self, square: Square) {
        self.lines(square).for_each(|(line, _)| self.loads[line] -= 1);
        self.stars.remove(&square);
    }

    fn ensure_free(&self, square: Square) -> Result<(), Violation> {
        ensure(self.is_free(square), || format!("{square} is not a free square"))
    }

    fn place(&mut self, square: Square) -> Result<(), Violation> {
        self.ensure_free(square).map(|()| self.put(square))
    }

    /// Takes on trust what earlier steps have settled.
    pub fn assume(&mut self, known: &Known) -> Result<(), Violation> {
        known.placed.iter().try_for_each(|&square| self.place(square))?;
        let n = self.setting.problem.n;
        if let Some(square) = known.excluded.iter().find(|square| square.row.max(square.column) as usize >= n) {
            return Err(Violation::Claim(format!("{square} is outside a board of {n}")));
        }
        self.excluded.extend(&known.excluded);
        Ok(())
    }

    fn lack(&self, unit: Unit) -> usize {
        self.setting.problem.per_row() - usize::from(self.loads[unit.index(self.setting.problem.n)])
    }

    pub fn is_full(&self) -> bool {
        (0..self.setting.problem.n as u32).all(|row| self.lack(Unit::Row(row)) == 0)
    }

    fn squares(&self, unit: Unit) -> Box<dyn Iterator<Item = Square> + '_> {
        let along = 0..self.setting.problem.n as u32;
        match unit {
            Unit::Row(row) => Box::new(along.map(move |column| Square { row, column })),
            Unit::Column(column) => Box::new(along.map(move |row| Square { row, column })),
            Unit::Region(region) => Box::new(self.setting.regions[region as usize].iter().copied()),
        }
    }

    fn free_squares(&self, unit: Unit) -> Result<Vec<Square>, Violation> {
        self.spend(self.squares(unit).size_hint().0)?;
        Ok(self.squares(unit).filter(|&square| self.is_free(square)).collect())
    }

    /// A unit that lacks a queen and has no free square.
    pub fn bare_unit(&self) -> Option<Unit> {
        let n = self.setting.problem.n;
        let mut units = (0..2 * n + self.setting.regions.len()).map(|index| Unit::at(index, n));
        units.find(|&unit| self.lack(unit) > 0 && !self.squares(unit).any(|square| self.is_free(square)))
    }

    /// Whether the queens that a unit lacks can all be placed.
    fn has_room(&mut self, unit: Unit) -> Result<bool, Violation> {
        self.can_place(self.lack(unit), &self.free_squares(unit)?)
    }

    fn can_place(&mut self, queens: usize, squares: &[Square]) -> Result<bool, Violation> {
        let mut fits = queens == 0;
        for (at, &square) in squares.iter().enumerate() {
            if fits || squares.len() - at < queens {
                break;
            }
            self.spend(1)?;
            if self.is_free(square) {
                self.put(square);
                fits = self.can_place(queens - 1, &squares[at + 1..])?;
                self.lift(square);
            }
        }
        Ok(fits)
    }

    /// Verifies that the units are on the board and share no square.
    fn ensure_disjoint(&self, units: &[Unit]) -> Result<(), Violation> {
        let exists = |unit: &Unit| match *unit {
            Unit::Row(line) | Unit::Column(line) => (line as usize) < self.setting.problem.n,
            Unit::Region(region) => (region as usize) < self.setting.regions.len(),
        };
        let holds = units.iter().all(exists) && units.iter().all_unique() && units.iter().map(discriminant).all_equal();
        ensure(holds, || "a step's units are different rows, or columns, or regions of the board".into())
    }

    fn only_unit(&self, step: &Deduction) -> Result<(Unit, String), Violation> {
        self.ensure_disjoint(&step.units)?;
        match step.units[..] {
            [unit] => Ok((unit, unit.name(self.setting.problem))),
            _ => Err(Violation::Claim("this technique is about one row, column or region".into())),
        }
    }

    /// Verifies that the free squares of `units` lie `within` the others, and gives the queens that each group lacks.
    fn confinement(&self, step: &Deduction) -> Result<(usize, usize), Violation> {
        let problem = self.setting.problem;
        self.ensure_disjoint(&step.units)?;
        self.ensure_disjoint(&step.within)?;
        let within: HashSet<Unit> = step.within.iter().copied().collect();
        let is_outside = |square: &Square| !Unit::through(*square, problem).any(|unit| within.contains(&unit));
        for &unit in &step.units {
            if let Some(square) = self.free_squares(unit)?.into_iter().find(is_outside) {
                return Err(Violation::Claim(format!("{} can also use {square}", unit.name(problem))));
            }
        }
        let lack = |units: &[Unit]| units.iter().map(|&unit| self.lack(unit)).sum();
        Ok((lack(&step.units), lack(&step.within)))
    }

    /// Verifies a step that places or excludes, and takes it.
    pub fn take(&mut self, step: &Deduction) -> Result<(), Violation> {
        self.spend(1 + step.places.len() + step.excludes.len())?;
        step.check_keys()?;
        let problem = self.setting.problem;
        let places = matches!(step.technique, Technique::OnlySquare | Technique::Search);
        ensure(places || step.places.is_empty(), || "this technique places no queen".into())?;
        step.excludes.iter().try_for_each(|&square| self.ensure_free(square))?;
        match step.technique {
            Technique::OnlySquare => {
                let (unit, name) = self.only_unit(step)?;
                for &square in &step.places {
                    self.ensure_free(square)?;
                    self.excluded.insert(square);
                    ensure(!self.has_room(unit)?, || format!("{name} can do without {square}"))?;
                    self.excluded.remove(&square);
                }
            }
            Technique::Confined => {
                let (needed, left) = self.confinement(step)?;
                ensure(needed >= left, || format!("the confined units need {needed} of {left} queens, not all"))?;
                self.spend(step.excludes.len() * step.within.len().max(step.units.len()) / LOOK as usize)?;
                for &square in &step.excludes {
                    let is_in = |units: &[Unit]| Unit::through(square, problem).any(|unit| units.contains(&unit));
                    ensure(is_in(&step.within) && !is_in(&step.units), || format!("{square} is not in their way"))?;
                }
            }
            Technique::WouldEmpty => {
                let (unit, name) = self.only_unit(step)?;
                for &square in &step.excludes {
                    self.put(square);
                    ensure(!self.has_room(unit)?, || format!("{name} has room beside a queen on {square}"))?;
                    self.lift(square);
                }
            }
            Technique::Case => {
                let [square] = step.excludes[..] else {
                    return Err(Violation::Claim("a case excludes one square".into()));
                };
                self.spend(problem.n + self.stars.len() + self.excluded.len())?;
                let mut case = self.clone();
                case.put(square);
                case.refute(&step.steps).map_err(|fault| fault.within(format!("with a queen on {square}")))?;
            }
            Technique::Search => {}
            _ => return Err(Violation::Claim("only the last step may end an explanation".into())),
        }
        if places {
            step.places.iter().try_for_each(|&square| self.place(square))?;
            let placed: HashSet<&Square> = step.places.iter().collect();
            if let Some(square) = step.excludes.iter().find(|&square| self.is_free(*square) || placed.contains(square))
            {
                return Err(Violation::Claim(format!("no new queen attacks {square}")));
            }
        }
        self.excluded.extend(&step.excludes);
        Ok(())
    }

    /// Verifies that these steps end in a contradiction, and says in which.
    pub fn refute(&mut self, steps: &[Deduction]) -> Result<String, Violation> {
        let no_end = || Violation::Claim("the steps do not end in a contradiction".into());
        let (last, before) = steps.split_last().ok_or_else(no_end)?;
        for step in before {
            ensure(step.technique != Technique::Search, || "a search is no step of a refutation".into())?;
            self.take(step)?;
        }
        ensure(last.places.is_empty() && last.excludes.is_empty(), || "a contradiction settles no square".into())?;
        last.check_keys()?;
        let contradiction = match last.technique {
            Technique::NoRoom => {
                let (unit, name) = self.only_unit(last)?;
                ensure(!self.has_room(unit)?, || format!("{name} has room"))?;
                format!("{name} has too little room")
            }
            Technique::Crowded => {
                let (needed, left) = self.confinement(last)?;
                ensure(needed > left, || format!("the confined units need {needed} queens, and {left} fit"))?;
                let names = last.units.iter().take(10).map(|unit| unit.name(self.setting.problem)).join(", ");
                format!("{needed} queens are confined to where {left} can stand ({names})")
            }
            _ => return Err(no_end()),
        };
        Ok(if before.is_empty() { contradiction } else { format!("after steps that all hold, {contradiction}") })
    }
}
