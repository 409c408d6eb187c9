//! Solving a formula for its last stone, when the others are given.
//!
//! The formula is taken in each order of its stones that differs from the rest, and cut into *branches* at its outer
//! `or`. A branch is a list of conditions that must all hold. One or a few of them give the candidates: linear equations
//! by looking them up (`linear`), or else a polynomial by a scan of the board (`polynomial`, `zeros`, `sieve`). The other
//! conditions are tested on those.

mod choice;
mod linear;
mod monomials;
mod polynomial;
mod products;
mod sieve;
mod zeros;

use std::cell::RefCell;
use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};
use linefree_cover::Interrupted;
use linefree_model::rules::{Condition, Formula};

use super::masks::Masks;
use super::{Arrival, Figure, Threats};
use crate::effort::Effort;
use crate::ground::{Ground, Vector};
use choice::Choice;
use linear::Linear;
use polynomial::{Polynomial, Scratch};

const MAX_STONES: usize = 5;

pub struct Solver {
    ground: Arc<Ground>,
    stones: usize,
    branches: Vec<Branch>,
    level: Level,
}

struct Branch {
    candidates: Candidates,
    /// The conditions that the candidates may still fail.
    rest: Vec<Condition>,
    ticks_a_test: usize,
}

enum Candidates {
    Linear(Linear),
    Polynomial(Box<Polynomial>),
    All,
}

thread_local! {
    /// Many calls are for a few pairs of stones, and would spend most of their time allocating.
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Solver {
    /// `None` if the formula makes no sense on this ground.
    pub fn new(formula: &Formula, ground: &Arc<Ground>) -> Option<Self> {
        let (stones, mut branches) = (formula.stones(), vec![]);
        for order in orders(formula.lowered(&ground.shape, ground.torus).ok()?, stones) {
            branches.extend(parts(order, true).into_iter().map(|branch| parts(branch, false)));
        }
        branches.sort();
        branches.dedup();
        let branches = branches.into_iter().map(|conditions| Branch::new(conditions, stones - 1, ground)).collect();
        Some(Self { ground: ground.clone(), stones, branches, level: Level::new() })
    }

    #[inline(always)]
    fn find_in<S: Simd>(
        &self,
        simd: S,
        branch: &Branch,
        arrival: &Arrival,
        scratch: &mut Scratch,
        threats: &mut Threats,
        effort: &mut Effort,
    ) -> Result<(), Interrupted> {
        let Some(mut choice) = Choice::first(self.stones - 1, arrival) else { return Ok(()) };
        if let Candidates::Polynomial(polynomial) = &branch.candidates {
            polynomial.prepare(simd, arrival, scratch);
        }
        loop {
            let (given, cells) = (choice.stones(), threats.next_cells());
            let start = cells.len();
            let mut ticks = match &branch.candidates {
                Candidates::Linear(linear) => linear.solve(given, cells),
                Candidates::Polynomial(polynomial) => polynomial.solve(simd, arrival, &choice, scratch, cells),
                Candidates::All => {
                    cells.extend((0..self.ground.cells() as u32).filter(|cell| !given.contains(cell)));
                    self.ground.cells()
                }
            };
            if !branch.rest.is_empty() && cells.len() > start {
                ticks += branch.ticks_a_test * (cells.len() - start);
                self.sift(&branch.rest, given, cells, start);
            }
            threats.close(given);
            effort.spend(ticks)?;
            effort.hold(threats.bytes())?;
            if !choice.advance(arrival) {
                return Ok(());
            }
        }
    }

    /// The polynomial whose zeros are all that the formula forbids.
    fn sole_polynomial(&self) -> Option<&Polynomial> {
        match &self.branches[..] {
            [Branch { candidates: Candidates::Polynomial(polynomial), rest, .. }] if rest.is_empty() => {
                Some(polynomial)
            }
            _ => None,
        }
    }

    pub fn masks(&self) -> Option<Masks> {
        /// Longer masks are no quicker than lists.
        const MOST_WORDS: usize = 160;
        let sieve = self.sole_polynomial()?.sieve.as_ref()?;
        let lanes = || (0..sieve.cells() as u32).map(|cell| sieve.lane(cell)).collect();
        (sieve.words() <= MOST_WORDS).then(|| Masks::new(lanes(), sieve.words()))
    }

    pub fn mark(&self, arrival: Arrival, masks: &mut Masks, effort: &mut Effort) -> Result<(), Interrupted> {
        let polynomial = self.sole_polynomial().expect("there are no masks otherwise");
        SCRATCH.with_borrow_mut(|scratch| {
            dispatch!(self.level, simd => {
                polynomial.prepare(simd, &arrival, scratch);
                polynomial.mark(simd, &arrival, scratch, masks, effort)
            })
        })
    }

    /// Of the cells from `start` on, keeps those that meet the conditions.
    fn sift(&self, conditions: &[Condition], given: &[u32], cells: &mut Vec<u32>, start: usize) {
        let mut points = [Vector::default(); MAX_STONES];
        points.iter_mut().zip(given).for_each(|(point, &stone)| *point = self.ground.between(0, stone));
        let mut end = start;
        for place in start..cells.len() {
            points[given.len()] = self.ground.between(0, cells[place]);
            let stones = points.each_ref().map(|point| &point[..]);
            cells[end] = cells[place];
            end += usize::from(conditions.iter().all(|condition| condition.holds(&stones)));
        }
        cells.truncate(end);
    }
}

impl Figure for Solver {
    fn stones(&self) -> usize {
        self.stones
    }

    fn find(&self, arrival: Arrival, threats: &mut Threats, effort: &mut Effort) -> Result<(), Interrupted> {
        SCRATCH.with_borrow_mut(|scratch| {
            self.branches.iter().try_for_each(
                |branch| dispatch!(self.level, simd => self.find_in(simd, branch, &arrival, scratch, threats, effort)),
            )
        })
    }

    fn as_formula(&self) -> Option<&Solver> {
        Some(self)
    }
}

impl Branch {
    fn new(mut conditions: Vec<Condition>, last: usize, ground: &Ground) -> Self {
        /// A scan of the board costs about as much as testing so many cells.
        const FEW_CELLS: usize = 16;
        let linear = Linear::new(&conditions, last, ground);
        let polynomial = || {
            let compiled = conditions.iter().enumerate();
            let compiled = compiled.filter_map(|(number, test)| Some((Polynomial::new(test, last, ground)?, number)));
            compiled.min_by_key(|(polynomial, _)| polynomial.rank())
        };
        let is_solved = linear.as_ref().is_some_and(|(linear, _)| linear.unsolved_cells <= FEW_CELLS);
        let (candidates, used) = match (linear, (!is_solved).then(polynomial).flatten()) {
            (_, Some((polynomial, number))) => (Candidates::Polynomial(polynomial.into()), vec![number]),
            (Some((linear, used)), None) => (Candidates::Linear(linear), used),
            (None, None) => (Candidates::All, vec![]),
        };
        let mut numbers = 0..;
        conditions.retain(|_| numbers.next().is_some_and(|number| !used.contains(&number)));
        conditions.sort_by_key(Condition::size);
        let ticks_a_test = 10 + 2 * conditions.first().map_or(0, Condition::size);
        Self { candidates, rest: conditions, ticks_a_test }
    }
}

/// The condition in each order of its stones, but only once where multiplying it out shows two to be the same.
fn orders(condition: Condition, stones: usize) -> Vec<Condition> {
    let form = |condition: &Condition| condition.multiplied_out().unwrap_or_else(|| condition.clone());
    let (mut forms, mut orders, mut done) = (vec![form(&condition)], vec![condition], 0);
    while done < orders.len() {
        for stone in 1..stones {
            let swapped = orders[done].swapped(stone - 1, stone);
            let form = form(&swapped);
            if !forms.contains(&form) {
                forms.push(form);
                orders.push(swapped);
            }
        }
        done += 1;
    }
    orders
}

/// The operands of the outer `or`, or else of the outer `and`.
fn parts(condition: Condition, of_any: bool) -> Vec<Condition> {
    match (condition, of_any) {
        (Condition::Any(operands), true) | (Condition::All(operands), false) => {
            operands.into_iter().flat_map(|operand| parts(operand, of_any)).collect()
        }
        (condition, _) => vec![condition],
    }
}
