//! Different stones that make a formula true, in any order.
//!
//! All stones but the last are chosen in turn. The formula is then worked out for every last stone at once, so what
//! does not depend on that one is computed only once. Stones that may swap their parts are taken in one order only.

use super::{Observer, Searched};
use crate::rules::family::Point;
use crate::rules::formula::{Condition, Term, are_interchangeable};

#[derive(Clone, Debug)]
pub(super) struct Tuples {
    pub stones: usize,
    condition: Condition,
    /// For each stone, the last one before it with which it is interchangeable.
    twins: Vec<Option<usize>>,
}

impl Tuples {
    pub fn new(stones: usize, condition: Condition) -> Self {
        let twin = |stone: usize| (0..stone).rfind(|&other| are_interchangeable(&condition, other, stone));
        Self { stones, twins: (0..stones).map(twin).collect(), condition }
    }

    pub fn search(&self, points: &[Point], observer: &mut dyn Observer) -> Searched {
        self.extend(&mut vec![], points, None, observer)
    }

    /// Finds the tuples that hold the first point. Of interchangeable parts, it takes the first.
    pub fn search_through_first(&self, points: &[Point], observer: &mut dyn Observer) -> Searched {
        let mut parts = (0..self.stones).filter(|&part| self.twins[part].is_none());
        parts.try_for_each(|part| self.extend(&mut vec![], points, Some(part), observer))
    }

    /// About the ticks of a search among so many stones.
    pub fn ticks(&self, stones: f64) -> f64 {
        let earlier_twins = |stone: usize| std::iter::successors(Some(stone), |&stone| self.twins[stone]).count();
        let tuples: f64 = (0..self.stones).map(|stone| stones / earlier_twins(stone) as f64).product();
        let first = match &self.condition {
            Condition::All(parts) => &parts[0],
            whole => whole,
        };
        tuples * first.size() as f64 * (0.5 + TICKS_AN_OPERATION as f64 / stones.max(1.0))
    }

    fn extend(
        &self,
        chosen: &mut Vec<usize>,
        points: &[Point],
        part_of_first: Option<usize>,
        observer: &mut dyn Observer,
    ) -> Searched {
        let from = self.twins[chosen.len()].map_or(0, |twin| chosen[twin]);
        let end = if part_of_first == Some(chosen.len()) { 1 } else { points.len() };
        let mut candidates: Vec<usize> = (from..end).filter(|stone| !chosen.contains(stone)).collect();
        let is_last = chosen.len() + 1 == self.stones;
        if is_last {
            let mut evaluation = Evaluation { points, chosen, ticks: 2 * points.len() };
            candidates = evaluation.sift(&self.condition, candidates);
            observer.spend(evaluation.ticks)?;
        }
        for stone in candidates {
            chosen.push(stone);
            if is_last {
                observer.found(chosen, self.stones - 1)?;
            } else {
                self.extend(chosen, points, part_of_first, observer)?;
            }
            chosen.pop();
        }
        Ok(())
    }
}

/// What an operation costs beside the tick for each candidate.
const TICKS_AN_OPERATION: usize = 12;

/// The values of a term for the candidates.
enum Values {
    Same(i64),
    Each(Vec<i64>),
}

/// A formula with all stones but the last chosen. Its lowering has shown that no value overflows.
struct Evaluation<'a> {
    points: &'a [Point],
    chosen: &'a [usize],
    ticks: usize,
}

impl Evaluation<'_> {
    /// The candidates for the last stone of which the condition holds. They rise.
    fn sift(&mut self, condition: &Condition, candidates: Vec<usize>) -> Vec<usize> {
        if candidates.is_empty() {
            return candidates;
        }
        match condition {
            Condition::Compare(term, comparison) => self.sift_by(term, candidates, |value| comparison.accepts(value)),
            Condition::Congruent(term, side) => self.sift_by(term, candidates, |value| value % side == 0),
            Condition::All(parts) => parts.iter().fold(candidates, |left, part| self.sift(part, left)),
            Condition::Any(parts) => {
                let failing = parts.iter().fold(candidates.clone(), |left, part| self.failing(part, left));
                without(candidates, &failing)
            }
            Condition::Not(inner) => self.failing(inner, candidates),
        }
    }

    fn failing(&mut self, condition: &Condition, candidates: Vec<usize>) -> Vec<usize> {
        let passing = self.sift(condition, candidates.clone());
        without(candidates, &passing)
    }

    fn sift_by(&mut self, term: &Term, mut candidates: Vec<usize>, accepts: impl Fn(i64) -> bool) -> Vec<usize> {
        self.ticks += 2 * candidates.len();
        match self.values(term, &candidates) {
            Values::Same(value) if accepts(value) => {}
            Values::Same(_) => candidates.clear(),
            Values::Each(values) => {
                let mut values = values.into_iter();
                candidates.retain(|_| values.next().is_some_and(&accepts));
            }
        }
        candidates
    }

    fn values(&mut self, term: &Term, candidates: &[usize]) -> Values {
        let values = match *term {
            Term::Constant(number) => Values::Same(number),
            Term::Coordinate { stone, axis } => match self.chosen.get(stone) {
                Some(&stone) => Values::Same(self.points[stone][axis]),
                None => Values::Each(candidates.iter().map(|&stone| self.points[stone][axis]).collect()),
            },
            Term::Sum(ref terms) => self.combined(terms, candidates, 0, i64::wrapping_add),
            Term::Product(ref terms) => self.combined(terms, candidates, 1, i64::wrapping_mul),
            Term::Remainder(ref term, divisor) => match self.values(term, candidates) {
                Values::Same(value) => Values::Same(value.rem_euclid(divisor)),
                Values::Each(values) => {
                    Values::Each(values.into_iter().map(|value| value.rem_euclid(divisor)).collect())
                }
            },
        };
        self.ticks += TICKS_AN_OPERATION + if let Values::Each(values) = &values { values.len() } else { 0 };
        values
    }

    fn combined(
        &mut self,
        terms: &[Term],
        candidates: &[usize],
        neutral: i64,
        combine: impl Fn(i64, i64) -> i64,
    ) -> Values {
        let (mut same, mut each) = (neutral, None::<Vec<i64>>);
        for term in terms {
            match (self.values(term, candidates), &mut each) {
                (Values::Same(value), _) => same = combine(same, value),
                (Values::Each(values), None) => each = Some(values),
                (Values::Each(values), Some(each)) => {
                    each.iter_mut().zip(values).for_each(|(own, value)| *own = combine(*own, value));
                }
            }
        }
        let Some(mut each) = each else { return Values::Same(same) };
        if same != neutral {
            each.iter_mut().for_each(|own| *own = combine(*own, same));
        }
        Values::Each(each)
    }
}

/// Both lists rise, and the second is part of the first.
fn without(mut candidates: Vec<usize>, dropped: &[usize]) -> Vec<usize> {
    let mut dropped = dropped.iter().peekable();
    candidates.retain(|candidate| dropped.next_if_eq(&candidate).is_none());
    candidates
}
