//! A certificate in words. Each number is one that the checker works with, so a reader can follow the sum to the bound:
//!
//! > 20 lines of 20 cells may keep 2 stones each, and so must lose 18 each; they share no cell, so together 20 * 18 = 360

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::cases::LaidOut;
use super::proof::{Block, Certificate, Lemma, Part, Proof, Step};
use super::space::{Space, canonical_sides, earlier};
use super::verify::disjoint_blocks;
use crate::Violation;
use crate::cover::StoredTree;
use crate::violation::ensure;
use crate::words::{counted, decimal};
use crate::work::Work;

impl Certificate {
    /// The name in a [`Proof::Search`] of a bound that came with no proof, as in the printed text of an answer.
    pub const UNRECORDED: &str = "not recorded";

    /// Why the bound holds on this space, as one line of a paper would put it.
    pub(crate) fn reason_in(&self, space: &dyn Space) -> String {
        let argument = match Teller::new(self, space).argument() {
            Ok(argument) => argument,
            Err(fault) => return format!("its certificate does not show that, since {fault}"),
        };
        let searched = self.lemmas.iter().filter(|lemma| matches!(lemma.proof, Proof::Search(_)));
        match searched.take(20).map(|lemma| &lemma.shape).join(", ").as_str() {
            shapes if shapes.is_empty() || matches!(self.proof, Proof::Search(_)) => argument,
            shapes => format!("{argument}; what a box of {shapes} must lose rests on an exhaustive search"),
        }
    }
}

/// Parts that one clause speaks of together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Window,
    /// A forbidden copy that must lose one stone.
    Copy,
    /// A line that may keep so many stones, and must lose several.
    Line(u64),
    /// The box of this lemma.
    Box(usize),
}

/// For each kind, how many parts there are with each need.
#[derive(Default)]
struct Tally(BTreeMap<Kind, BTreeMap<u64, u128>>);

impl Tally {
    fn add(&mut self, kind: Kind, need: u64, parts: u128) {
        let count = self.0.entry(kind).or_default().entry(need).or_default();
        *count = count.saturating_add(parts);
    }

    /// Each need with the number of its parts.
    fn terms(&self) -> impl Iterator<Item = (u64, u128)> {
        self.0.values().flatten().map(|(&need, &count)| (need, count))
    }

    fn total(&self) -> u128 {
        self.terms().fold(0, |total, (need, count)| total.saturating_add(count.saturating_mul(need.into())))
    }

    /// The clause that adds up parts which share no cell. One part needs none.
    fn sum(&self) -> String {
        let terms = self.terms().collect_vec();
        let term = |&(need, count): &(u64, u128)| match (count, need) {
            (1, need) => need.to_string(),
            (count, 1) if terms.len() > 1 => count.to_string(),
            (count, need) => format!("{count} * {need}"),
        };
        match terms[..] {
            [(_, 1)] => String::new(),
            _ => format!("; they share no cell, so together {} = {}", terms.iter().map(term).join(" + "), self.total()),
        }
    }
}

struct Teller<'a> {
    certificate: &'a Certificate,
    space: &'a dyn Space,
    work: Work,
}

impl<'a> Teller<'a> {
    fn new(certificate: &'a Certificate, space: &'a dyn Space) -> Self {
        Self { certificate, space, work: Work::default() }
    }

    fn argument(mut self) -> Result<String, Violation> {
        let Certificate { bound, proof, .. } = self.certificate;
        let Some(too_few) = bound.checked_sub(1) else { return Ok("no stone is shown to have to go".into()) };
        Ok(match proof {
            Proof::DisjointWindows(windows) if windows.len() == 1 => format!("{} must lose a stone", self.windows(1)),
            Proof::DisjointWindows(windows) => {
                let count = windows.len() as u128;
                format!("{} share no cell, and each must lose a stone: {count} * 1 = {count}", self.windows(count))
            }
            Proof::Blocks(blocks) => self.blocks(blocks)?,
            Proof::Weighted { denominator, parts, weights } => self.weighted(*denominator, parts, weights)?,
            Proof::Branching { parts, steps } => {
                let cases = counted(steps.iter().filter(|step| matches!(step, Step::Leaf { .. })).count(), "case");
                let tally = self.tally(parts)?;
                format!(
                    "{}; the boards fall into {cases}, and in each a weighted sum of these losses is more than {too_few}",
                    self.losses(&tally)
                )
            }
            Proof::Average { lemma } => self.average(*lemma)?,
            Proof::Search(method) if method == Certificate::UNRECORDED => "the text says so, and holds no proof".into(),
            Proof::Search(method) => {
                let method: String = method.chars().filter(|letter| !letter.is_control()).take(80).collect();
                format!("an exhaustive search ({method}) shows that {too_few} is too few")
            }
        })
    }

    fn blocks(&mut self, blocks: &[Block]) -> Result<String, Violation> {
        let (lemmas, mut tally) = (&self.certificate.lemmas, Tally::default());
        for Block { first, copies } in blocks {
            let count = copies.volume().unwrap_or(usize::MAX) as u128;
            tally.add(Kind::Box(first.lemma), earlier(lemmas, first.lemma)?.bound, count);
        }
        let left = match self.space.frame().empty {
            [] => tally.total(),
            _ => disjoint_blocks(self.space, blocks, lemmas, &mut self.work)?,
        };
        let empty = match tally.total() - left {
            0 => String::new(),
            empty => format!("; less {} in them that held no stone, that leaves {left}", counted(empty, "cell")),
        };
        Ok(self.losses(&tally) + &tally.sum() + &empty)
    }

    fn weighted(&mut self, denominator: u32, parts: &[Part], weights: &[u32]) -> Result<String, Violation> {
        let laid = LaidOut::for_weights(self.space, parts, &self.certificate.lemmas, &mut self.work)?;
        let sum = StoredTree::new(laid.rows, laid.given).weighted_sum(denominator, weights, &mut self.work)?;
        // That has paid for these parts once.
        self.work = Work::default();
        let tally = self.tally(parts.iter().zip(weights).filter(|(_, weight)| **weight > 0).map(|(part, _)| part))?;
        let frame = self.space.frame();
        // Whole weights lose something to each overlap, unless it is on a stone that must stay, or that has images.
        let is_whole = weights.iter().all(|&weight| weight == 0 || weight == denominator);
        let is_plain = frame.fixed.is_empty() && self.space.ties().is_none();
        if is_whole && is_plain && sum == tally.total() * u128::from(denominator) {
            return Ok(self.losses(&tally) + &tally.sum());
        }
        let empty = if frame.empty.is_empty() { "" } else { " and no empty cell at all" };
        let (losses, sum) = (self.losses(&tally), self.enough(sum, denominator.into())?);
        Ok(format!(
            "{losses}; weighted so that no removed stone counts more than once{empty}, these losses come to {sum}"
        ))
    }

    fn average(&self, lemma: usize) -> Result<String, Violation> {
        let Lemma { shape, bound: need, .. } = earlier(&self.certificate.lemmas, lemma)?;
        let (frame, size) = (self.space.frame(), shape.volume().unwrap_or(usize::MAX) as u128);
        let (cells, empty) = (frame.volume()? as u128, frame.empty.iter().collect::<BTreeSet<_>>().len() as u128);
        let share = self.enough((cells * u128::from(*need)).saturating_sub(empty * size), size)?;
        let (less, minus) = match empty {
            0 => Default::default(),
            _ => (", less its empty cells,", format!(" - {empty}")),
        };
        Ok(format!(
            "wherever it lies on the torus, {}, and the same share of the whole torus{less} is \
             {cells} * {need}/{size}{minus} = {share}",
            self.boxes(lemma, 1)
        ))
    }

    /// A sum of losses as the end of a sentence, if it proves the bound.
    fn enough(&self, numerator: u128, denominator: u128) -> Result<String, Violation> {
        let (bound, sum) = (u128::from(self.certificate.bound), decimal(numerator, denominator));
        ensure(numerator.div_ceil(denominator) >= bound, || format!("its losses come to {sum}"))?;
        Ok(if numerator >= bound * denominator { sum } else { format!("{sum}, which is more than {}", bound - 1) })
    }

    fn tally<'p>(&mut self, parts: impl IntoIterator<Item = &'p Part>) -> Result<Tally, Violation> {
        let mut tally = Tally::default();
        for part in parts {
            let (kind, need) = match part {
                Part::Window(_) => (Kind::Window, 1),
                Part::Box(own) => (Kind::Box(own.lemma), earlier(&self.certificate.lemmas, own.lemma)?.bound),
                Part::Copy(cells) => match self.space.row(part, &mut self.work)?.need {
                    0 => continue,
                    1 => (Kind::Copy, 1),
                    need => (Kind::Line(cells.len() as u64 - need), need),
                },
            };
            tally.add(kind, need, 1);
        }
        Ok(tally)
    }

    /// What each kind of part must lose.
    fn losses(&self, tally: &Tally) -> String {
        let clause = |(&kind, needs): (&Kind, &BTreeMap<u64, u128>)| {
            let count: u128 = needs.values().sum();
            let each = if count == 1 { "" } else { " each" };
            match kind {
                Kind::Window => format!("{} must lose a stone{each}", self.windows(count)),
                Kind::Copy if count == 1 => "a forbidden copy must lose a stone".into(),
                Kind::Copy => format!("{count} forbidden copies must lose a stone each"),
                Kind::Line(kept) => {
                    let (lines, stones) = (counted(count, "line"), counted(kept, "stone"));
                    match needs.keys().exactly_one() {
                        Ok(need) => {
                            let cells = kept + need;
                            format!("{lines} of {cells} cells may keep {stones}{each}, and so must lose {need}{each}")
                        }
                        Err(_) => format!("{lines} may keep {stones} each, and must lose the rest"),
                    }
                }
                Kind::Box(lemma) => self.boxes(lemma, count),
            }
        };
        tally.0.iter().map(clause).join(", and ")
    }

    fn windows(&self, count: u128) -> String {
        let k = self.space.row_length().unwrap_or(0);
        match count {
            1 => format!("a window (a line of {k} cells)"),
            _ => format!("{count} windows (lines of {k} cells)"),
        }
    }

    /// The lemma must be one of the certificate.
    fn boxes(&self, lemma: usize, count: u128) -> String {
        let Lemma { shape, bound, .. } = &self.certificate.lemmas[lemma];
        let is_window = *bound == 1 && self.space.row_length().is_some_and(|k| canonical_sides(shape) == [k]);
        match (is_window, count) {
            (true, 1) => format!("{} must lose a stone", self.windows(1)),
            (true, _) => format!("{} must lose a stone each", self.windows(count)),
            (false, 1) => format!("a box of {shape} must lose {bound}"),
            (false, _) => format!("{count} boxes of {shape} must lose {bound} each"),
        }
    }
}
