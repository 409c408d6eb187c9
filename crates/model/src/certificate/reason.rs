//! A certificate in words.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::proof::{Block, Certificate, Lemma, Part, Proof, Step};
use crate::words::{counted, rounded_down};

impl Certificate {
    /// Why the bound holds, as one line of a paper would put it.
    pub fn reason(&self) -> String {
        self.reason_for(None)
    }

    /// The same, with the length of a window filled in.
    pub(crate) fn reason_for(&self, k: Option<usize>) -> String {
        let words = Words { lemmas: &self.lemmas, k: k.map_or("k".into(), |k| k.to_string()) };
        let too_few = self.bound.saturating_sub(1);
        let argument = match &self.proof {
            _ if self.bound == 0 => return "no stone is shown to have to go".into(),
            Proof::DisjointWindows(windows) if windows.len() == 1 => format!("{} must lose a stone", words.windows(1)),
            Proof::DisjointWindows(windows) => {
                let count = windows.len();
                format!("{} share no cell, and each must lose a stone: {count} * 1 = {count}", words.windows(count))
            }
            Proof::Blocks(blocks) => words.blocks(blocks, self.bound),
            Proof::Weighted { denominator, parts, weights } => {
                let need = |part: &Part| if let Part::Box(sub_box) = part { words.need(sub_box.lemma) } else { 1 };
                let sum = parts.iter().zip(weights).map(|(part, &weight)| need(part) as f64 * f64::from(weight));
                let sum = rounded_down(sum.sum::<f64>() / f64::from(*denominator.max(&1)));
                format!(
                    "{}; with weights to allow for their overlaps, these losses add up to at least {sum}, and show \
                     that {too_few} is too few",
                    words.parts(parts)
                )
            }
            Proof::Branching { parts, steps } => {
                let cases = counted(steps.iter().filter(|step| matches!(step, Step::Leaf { .. })).count(), "case");
                let parts = words.parts(parts);
                format!(
                    "{parts}; the boards fall into {cases}, and in each a weighted sum of these losses is more than {too_few}"
                )
            }
            Proof::Average { lemma } => {
                format!(
                    "wherever it lies on the torus, {}, and the same share of the whole torus is more than {too_few}",
                    words.boxes(*lemma, 1)
                )
            }
            Proof::Search(method) => {
                let method: String = method.chars().filter(|letter| !letter.is_control()).take(80).collect();
                return format!("an exhaustive search ({method}) shows that {too_few} is too few");
            }
        };
        let searched = self.lemmas.iter().filter(|lemma| matches!(lemma.proof, Proof::Search(_)));
        match searched.take(20).map(|lemma| &lemma.shape).join(", ").as_str() {
            "" => argument,
            shapes => format!("{argument}; what a box of {shapes} must lose rests on an exhaustive search"),
        }
    }
}

struct Words<'a> {
    lemmas: &'a [Lemma],
    k: String,
}

impl Words<'_> {
    fn need(&self, lemma: usize) -> u64 {
        self.lemmas.get(lemma).map_or(0, |lemma| lemma.bound)
    }

    fn windows(&self, count: usize) -> String {
        match count {
            1 => format!("a window (a line of {} cells)", self.k),
            _ => format!("{count} windows (lines of {} cells)", self.k),
        }
    }

    fn boxes(&self, lemma: usize, count: usize) -> String {
        let each = if count == 1 { "" } else { " each" };
        match self.lemmas.get(lemma) {
            None => "an unknown box must lose some".into(),
            Some(Lemma { bound: 1, proof: Proof::DisjointWindows(_), .. }) => {
                format!("{} must lose a stone{each}", self.windows(count))
            }
            Some(Lemma { shape, bound, .. }) if count == 1 => format!("a box of {shape} must lose {bound}"),
            Some(Lemma { shape, bound, .. }) => format!("{count} boxes of {shape} must lose {bound} each"),
        }
    }

    fn blocks(&self, blocks: &[Block], bound: u64) -> String {
        let mut copies = BTreeMap::<usize, usize>::new();
        for block in blocks {
            let count = copies.entry(block.first.lemma).or_default();
            *count = count.saturating_add(block.copies.volume().unwrap_or(usize::MAX));
        }
        let total = copies
            .iter()
            .fold(0_u128, |total, (&lemma, &count)| total.saturating_add(count as u128 * u128::from(self.need(lemma))));
        let term = |(&lemma, &count): (&usize, &usize)| match (count, self.need(lemma)) {
            (1, need) => need.to_string(),
            (count, 1) if copies.len() > 1 => count.to_string(),
            (count, need) => format!("{count} * {need}"),
        };
        let mut words = copies.iter().map(|(&lemma, &count)| self.boxes(lemma, count)).join(", and ");
        if !copies.values().eq([&1]) {
            words += &format!("; they share no cell, so together {} = {total}", copies.iter().map(term).join(" + "));
        }
        if total > u128::from(bound) {
            words += &format!("; without the cells that were empty from the start, that leaves at least {bound}");
        }
        words
    }

    fn parts(&self, parts: &[Part]) -> String {
        let mut boxes = BTreeMap::<usize, usize>::new();
        for part in parts {
            if let Part::Box(sub_box) = part {
                *boxes.entry(sub_box.lemma).or_default() += 1;
            }
        }
        let others = match parts.len() - boxes.values().sum::<usize>() {
            0 => None,
            count if parts.iter().any(|part| matches!(part, Part::Copy(_))) => {
                Some(format!("each of {count} copies of what is forbidden must lose a stone or more"))
            }
            1 => Some(format!("{} must lose a stone", self.windows(1))),
            count => Some(format!("{} must lose a stone each", self.windows(count))),
        };
        others.into_iter().chain(boxes.iter().map(|(&lemma, &count)| self.boxes(lemma, count))).join(", and ")
    }
}
