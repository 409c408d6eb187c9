//! The parts of a proof, counted by kind, so that one clause can speak of many.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::cases::LaidOut;
use super::proof::{Block, Lemma, Part};
use super::space::{Space, canonical_sides, earlier};
use crate::cover::StoredTree;
use crate::work::Work;
use crate::{Shape, Violation};

/// Parts that one clause speaks of together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Window,
    /// A forbidden copy that must lose one stone.
    Copy,
    /// A line or the like that may keep so many stones, and must lose several.
    Crowd(u64),
    /// The box of this lemma.
    Box(usize),
}

/// How large a part is, and how many of its stones must go.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Size {
    pub need: u64,
    pub cells: u64,
}

impl Size {
    pub fn of_box(lemma: &Lemma) -> Self {
        Self { need: lemma.bound, cells: lemma.shape.volume().unwrap_or(usize::MAX) as u64 }
    }

    pub fn holds(self) -> u64 {
        self.cells.saturating_sub(self.need)
    }
}

/// For each kind, how many parts there are of each size.
#[derive(Default)]
pub(super) struct Tally {
    pub kinds: BTreeMap<Kind, BTreeMap<Size, u128>>,
    /// The word that fits every [`Kind::Crowd`].
    pub crowd: &'static str,
}

/// A proof by weights, added up.
pub(super) struct Weighed {
    pub tally: Tally,
    /// The losses, times the denominator.
    pub sum: u128,
    /// Whether the parts count once each and share no cell.
    pub is_disjoint: bool,
}

impl Tally {
    pub fn of_parts<'p>(
        space: &dyn Space,
        parts: impl IntoIterator<Item = &'p Part>,
        lemmas: &[Lemma],
    ) -> Result<Self, Violation> {
        let (mut tally, mut work, frame) = (Self::default(), Work::default(), space.frame());
        for part in parts {
            match part {
                Part::Box(own) => tally.add(Kind::Box(own.lemma), Size::of_box(earlier(lemmas, own.lemma)?), 1),
                // Only on a torus can a window run through a cell twice.
                Part::Window(_) if !frame.torus => {
                    tally.add(Kind::Window, Size { need: 1, cells: space.row_length().unwrap_or(0) as u64 }, 1)
                }
                Part::Window(_) | Part::Copy(_) => {
                    let row = space.row(part, &mut work)?;
                    let size = Size { need: row.need, cells: row.variables.len() as u64 };
                    match size.need {
                        0 => {}
                        1 if matches!(part, Part::Window(_)) => tally.add(Kind::Window, size, 1),
                        1 => tally.add(Kind::Copy, size, 1),
                        _ => {
                            tally.crowd = common_noun(tally.crowd, noun(&row.variables, frame.shape, frame.torus));
                            tally.add(Kind::Crowd(size.holds()), size, 1);
                        }
                    }
                }
            }
        }
        Ok(tally)
    }

    pub fn of_blocks(blocks: &[Block], lemmas: &[Lemma]) -> Result<Self, Violation> {
        let mut tally = Self::default();
        for Block { first, copies } in blocks {
            let count = copies.volume().unwrap_or(usize::MAX) as u128;
            tally.add(Kind::Box(first.lemma), Size::of_box(earlier(lemmas, first.lemma)?), count);
        }
        Ok(tally)
    }

    pub fn weigh(
        space: &dyn Space,
        parts: &[Part],
        weights: &[u32],
        denominator: u32,
        lemmas: &[Lemma],
    ) -> Result<Weighed, Violation> {
        let mut work = Work::default();
        let laid = LaidOut::for_weights(space, parts, lemmas, &mut work)?;
        let sum = StoredTree::new(laid.rows, laid.given).weighted_sum(denominator, weights, &mut work)?;
        let used = parts.iter().zip(weights).filter(|(_, weight)| **weight > 0).map(|(part, _)| part);
        let tally = Self::of_parts(space, used, lemmas)?;
        // Whole weights lose something to each overlap, unless it is on a stone that must stay, or that has images.
        let is_whole = weights.iter().all(|&weight| weight == 0 || weight == denominator);
        let is_plain = space.frame().fixed.is_empty() && space.ties().is_none();
        let is_disjoint = is_whole && is_plain && sum == tally.needs() * u128::from(denominator);
        Ok(Weighed { tally, sum, is_disjoint })
    }

    fn add(&mut self, kind: Kind, size: Size, parts: u128) {
        let count = self.kinds.entry(kind).or_default().entry(size).or_default();
        *count = count.saturating_add(parts);
    }

    /// For each kind, each value that `measure` takes, with the number of its parts.
    pub fn terms(&self, measure: fn(Size) -> u64) -> Vec<(Kind, u64, u128)> {
        let mut terms = BTreeMap::<(Kind, u64), u128>::new();
        for (&kind, sizes) in &self.kinds {
            for (&size, &count) in sizes {
                let parts = terms.entry((kind, measure(size))).or_default();
                *parts = parts.saturating_add(count);
            }
        }
        terms.into_iter().map(|((kind, value), count)| (kind, value, count)).collect()
    }

    pub fn total(&self, measure: fn(Size) -> u64) -> u128 {
        let products = self.terms(measure).into_iter().map(|(_, value, count)| count.saturating_mul(value.into()));
        products.fold(0, u128::saturating_add)
    }

    /// The stones that all parts must lose.
    pub fn needs(&self) -> u128 {
        self.total(|size| size.need)
    }

    /// The terms of a total, as in `3 * 2`, `4` and `5`.
    pub fn summands(&self, measure: fn(Size) -> u64) -> Vec<String> {
        let terms = self.terms(measure);
        let summand = |&(_, value, count): &(Kind, u64, u128)| match (count, value) {
            (1, value) => value.to_string(),
            (count, 1) if terms.len() > 1 => count.to_string(),
            (count, value) => format!("{count} * {value}"),
        };
        terms.iter().map(summand).collect()
    }
}

/// Whether the box of a lemma is just a window of this space.
pub(super) fn is_window(lemma: &Lemma, space: &dyn Space) -> bool {
    lemma.bound == 1 && space.row_length().is_some_and(|k| canonical_sides(&lemma.shape) == [k])
}

pub(super) fn windows(count: u128, space: &dyn Space) -> String {
    let k = space.row_length().unwrap_or(0);
    match count {
        1 => format!("a window (a line of {k} cells)"),
        _ => format!("{count} windows (lines of {k} cells)"),
    }
}

/// What the cells at these positions form.
fn noun(positions: &[usize], shape: &Shape, torus: bool) -> &'static str {
    let cells = positions.iter().map(|&position| shape.cell(position)).collect_vec();
    let (axes, sides) = (shape.dimensions(), shape.sides());
    let spanned = (0..axes).filter(|&axis| !cells.iter().map(|cell| cell[axis]).all_equal()).collect_vec();
    let is_whole = spanned.iter().map(|&axis| sides[axis] as u128).product::<u128>() == cells.len() as u128;
    let step = |to: usize, axis: usize| cells[to][axis] as i128 - cells[0][axis] as i128;
    let is_in_line = |to: usize| {
        spanned.iter().all(|&axis| step(to, axis) * step(1, spanned[0]) == step(to, spanned[0]) * step(1, axis))
    };
    match spanned[..] {
        [axis] if is_whole && axis + 1 == axes => "row",
        [axis] if is_whole && axis + 2 == axes => "column",
        [axis, _] if is_whole && axes > 2 && axis + 2 == axes => "layer",
        [_, _] if is_whole && axes > 2 => "plane",
        // The only crowds of a torus are its lines, which run round.
        _ if torus || (2..cells.len()).all(is_in_line) => "line",
        _ => "set",
    }
}

fn common_noun(so_far: &'static str, next: &'static str) -> &'static str {
    let both = |nouns: &[&str]| nouns.contains(&so_far) && nouns.contains(&next);
    match so_far {
        _ if so_far.is_empty() || so_far == next => next,
        _ if both(&["row", "column", "line"]) => "line",
        _ if both(&["layer", "plane"]) => "plane",
        _ => "set",
    }
}
