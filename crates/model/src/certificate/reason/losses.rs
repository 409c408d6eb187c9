//! A bound told by the stones that must go:
//!
//! > 4 rows of 4 cells may keep 2 stones each, and so must lose 2 each; they share no cell, so together 4 * 2 = 8

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{cases, search};
use crate::Violation;
use crate::certificate::proof::{Block, Certificate, Lemma, Part, Proof};
use crate::certificate::space::{Space, earlier};
use crate::certificate::tally::{Kind, Size, Tally, Weighed, is_window, windows};
use crate::certificate::verify::disjoint_blocks;
use crate::violation::ensure;
use crate::words::{counted, decimal};
use crate::work::Work;

/// The bound must not be 0.
pub(super) struct Losses<'a> {
    pub certificate: &'a Certificate,
    pub space: &'a dyn Space,
}

impl Losses<'_> {
    pub fn argument(&self) -> Result<String, Violation> {
        let Certificate { bound, proof, lemmas, .. } = self.certificate;
        let too_few = bound - 1;
        Ok(match proof {
            Proof::DisjointWindows(laid) if laid.len() == 1 => format!("{} must lose a stone", windows(1, self.space)),
            Proof::DisjointWindows(laid) => {
                let count = laid.len() as u128;
                let windows = windows(count, self.space);
                format!("{windows} share no cell, and each must lose a stone: {count} * 1 = {count}")
            }
            Proof::Blocks(blocks) => self.blocks(blocks)?,
            Proof::Weighted { denominator, parts, weights } => self.weighted(*denominator, parts, weights)?,
            Proof::Branching { parts, steps } => format!(
                "{}; the boards fall into {}, and in each a weighted sum of these losses is more than {too_few}",
                self.losses(&Tally::of_parts(self.space, parts, lemmas)?),
                cases(steps)
            ),
            Proof::Average { lemma } => self.average(*lemma)?,
            Proof::Search(method) => format!("{} shows that {too_few} is too few", search(method)),
        })
    }

    fn blocks(&self, blocks: &[Block]) -> Result<String, Violation> {
        let lemmas = &self.certificate.lemmas;
        let tally = Tally::of_blocks(blocks, lemmas)?;
        let left = match self.space.frame().empty {
            [] => tally.needs(),
            _ => disjoint_blocks(self.space, blocks, lemmas, &mut Work::default())?,
        };
        let empty = match tally.needs() - left {
            0 => String::new(),
            empty => format!("; less {} in them that held no stone, that leaves {left}", counted(empty, "cell")),
        };
        Ok(self.disjoint(&tally) + &empty)
    }

    /// Adds up parts which share no cell. One part needs no sum.
    fn disjoint(&self, tally: &Tally) -> String {
        let (losses, sum) = (self.losses(tally), tally.summands(|size| size.need).join(" + "));
        match tally.total(|_| 1) {
            1 => losses,
            _ => format!("{losses}; they share no cell, so together {sum} = {}", tally.needs()),
        }
    }

    fn weighted(&self, denominator: u32, parts: &[Part], weights: &[u32]) -> Result<String, Violation> {
        let Weighed { tally, sum, is_disjoint } =
            Tally::weigh(self.space, parts, weights, denominator, &self.certificate.lemmas)?;
        if is_disjoint {
            return Ok(self.disjoint(&tally));
        }
        let empty = if self.space.frame().empty.is_empty() { "" } else { " and no empty cell at all" };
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

    /// What each kind of part must lose.
    fn losses(&self, tally: &Tally) -> String {
        let clause = |(&kind, sizes): (&Kind, &BTreeMap<Size, u128>)| {
            let count: u128 = sizes.values().sum();
            let each = if count == 1 { "" } else { " each" };
            match kind {
                Kind::Window => format!("{} must lose a stone{each}", windows(count, self.space)),
                Kind::Copy if count == 1 => "a forbidden copy must lose a stone".into(),
                Kind::Copy => format!("{count} forbidden copies must lose a stone each"),
                Kind::Crowd(kept) => {
                    let (lines, stones) = (counted(count, tally.crowd), counted(kept, "stone"));
                    match sizes.keys().exactly_one() {
                        Ok(Size { need, cells }) => {
                            format!("{lines} of {cells} cells may keep {stones}{each}, and so must lose {need}{each}")
                        }
                        Err(_) => format!("{lines} may keep {stones} each, and must lose the rest"),
                    }
                }
                Kind::Box(lemma) => self.boxes(lemma, count),
            }
        };
        tally.kinds.iter().map(clause).join(", and ")
    }

    /// The lemma must be one of the certificate.
    fn boxes(&self, lemma: usize, count: u128) -> String {
        let lemma @ Lemma { shape, bound, .. } = &self.certificate.lemmas[lemma];
        match (is_window(lemma, self.space), count) {
            (true, 1) => format!("{} must lose a stone", windows(1, self.space)),
            (true, _) => format!("{} must lose a stone each", windows(count, self.space)),
            (false, 1) => format!("a box of {shape} must lose {bound}"),
            (false, _) => format!("{count} boxes of {shape} must lose {bound} each"),
        }
    }
}
