//! A bound told by the stones that can stay:
//!
//! > each of the 20 rows holds at most 2 stones
//!
//! A part that must lose some of its stones holds at most the rest, so this is the proof of `losses`, read the other way.

use itertools::Itertools;

use super::{cases, search};
use crate::Violation;
use crate::certificate::proof::{Certificate, Part, Proof};
use crate::certificate::space::{Space, earlier};
use crate::certificate::tally::{Kind, Size, Tally, Weighed, is_window, windows};
use crate::certificate::verify::disjoint_blocks;
use crate::violation::ensure;
use crate::words::{counted, decimal};
use crate::work::Work;

pub(super) struct Limits<'a> {
    pub certificate: &'a Certificate,
    pub space: &'a dyn Space,
    /// Those that stand before any is removed.
    pub stones: u128,
}

impl Limits<'_> {
    pub fn argument(&self) -> Result<String, Violation> {
        let (Certificate { proof, lemmas, .. }, too_many) = (self.certificate, self.most() + 1);
        Ok(match proof {
            Proof::DisjointWindows(windows) => {
                let parts = windows.iter().cloned().map(Part::Window).collect_vec();
                let tally = Tally::of_parts(self.space, &parts, lemmas)?;
                self.disjoint(&tally, tally.needs())?
            }
            Proof::Blocks(blocks) => {
                let lost = disjoint_blocks(self.space, blocks, lemmas, &mut Work::default())?;
                self.disjoint(&Tally::of_blocks(blocks, lemmas)?, lost)?
            }
            Proof::Weighted { denominator, parts, weights } => self.weighted(*denominator, parts, weights)?,
            Proof::Branching { parts, steps } => format!(
                "{}; the boards fall into {}, and in each a weighted sum of these limits leaves room for fewer than \
                 {too_many} stones",
                self.limits(&Tally::of_parts(self.space, parts, lemmas)?),
                cases(steps)
            ),
            Proof::Average { lemma } => self.average(*lemma)?,
            Proof::Search(method) => format!("{} shows that {too_many} is too many", search(method)),
        })
    }

    /// The bound.
    fn most(&self) -> u128 {
        self.stones.saturating_sub(self.certificate.bound.into())
    }

    /// Adds up parts which share no cell and lose so many stones in all, and the stones that lie in none of them.
    fn disjoint(&self, tally: &Tally, lost: u128) -> Result<String, Violation> {
        let (limits, inside) = (self.limits(tally), tally.total(Size::holds));
        let outside = self.stones.saturating_sub(lost).saturating_sub(inside);
        let total = self.room(inside + outside, 1)?;
        let mut summands = tally.summands(Size::holds);
        summands.extend((outside > 0).then(|| outside.to_string()));
        let (sum, others) = (summands.join(" + "), counted(outside, "other stone"));
        Ok(match (tally.total(|_| 1), outside) {
            (1, 0) => limits,
            (1, _) => format!("{limits}, and with {others} that makes {sum} = {total}"),
            (_, 0) if self.is_whole_board(tally) => limits,
            (_, 0) => format!("{limits}; they share no cell and leave out no stone, which makes {sum} = {total}"),
            _ => format!("{limits}; they share no cell, and with {others} that makes {sum} = {total}"),
        })
    }

    fn weighted(&self, denominator: u32, parts: &[Part], weights: &[u32]) -> Result<String, Violation> {
        let Weighed { tally, sum, is_disjoint } =
            Tally::weigh(self.space, parts, weights, denominator, &self.certificate.lemmas)?;
        if is_disjoint {
            return self.disjoint(&tally, tally.needs());
        }
        let room = self.room((self.stones * u128::from(denominator)).saturating_sub(sum), denominator.into())?;
        Ok(format!("{}; a weighted sum of these limits leaves room for {room} stones", self.limits(&tally)))
    }

    fn average(&self, lemma: usize) -> Result<String, Violation> {
        let size = Size::of_box(earlier(&self.certificate.lemmas, lemma)?);
        let (cells, holds) = (self.space.frame().volume()? as u128, size.holds());
        let share = self.room(cells * u128::from(holds), size.cells.into())?;
        Ok(format!(
            "wherever it lies on the torus, {} holds at most {}, and the same share of the whole torus is \
             {cells} * {holds}/{} = {share}",
            self.boxes(lemma, 1),
            counted(holds, "stone"),
            size.cells
        ))
    }

    /// A sum of limits, if it proves the bound.
    fn room(&self, numerator: u128, denominator: u128) -> Result<String, Violation> {
        let sum = decimal(numerator, denominator);
        ensure(numerator / denominator <= self.most(), || format!("its limits come to {sum}")).map(|()| sum)
    }

    /// Whether the parts are all the rows, all the columns or all the layers, which need no sum.
    fn is_whole_board(&self, tally: &Tally) -> bool {
        let are_alike = matches!(tally.kinds.keys().exactly_one(), Ok(Kind::Crowd(_)));
        let cells = self.space.frame().volume().map(|cells| cells as u128);
        are_alike && ["row", "column", "layer"].contains(&tally.crowd) && cells == Ok(tally.total(|size| size.cells))
    }

    /// What each kind of part can hold.
    fn limits(&self, tally: &Tally) -> String {
        let clause = |(kind, holds, count): (Kind, u64, u128)| {
            let cells = counted(holds + 1, "cell");
            let parts = match kind {
                Kind::Window => windows(count, self.space),
                Kind::Copy if count == 1 => format!("a forbidden copy of {cells}"),
                Kind::Copy => format!("{count} forbidden copies of {cells}"),
                Kind::Crowd(_) if count == 1 => format!("a {}", tally.crowd),
                Kind::Crowd(_) if self.is_whole_board(tally) => format!("the {}", counted(count, tally.crowd)),
                Kind::Crowd(_) => counted(count, tally.crowd),
                Kind::Box(lemma) => self.boxes(lemma, count),
            };
            format!("{}{parts} holds at most {}", if count == 1 { "" } else { "each of " }, counted(holds, "stone"))
        };
        tally.terms(Size::holds).into_iter().map(clause).join(", and ")
    }

    /// The lemma must be one of the certificate.
    fn boxes(&self, lemma: usize, count: u128) -> String {
        let lemma = &self.certificate.lemmas[lemma];
        match count {
            _ if is_window(lemma, self.space) => windows(count, self.space),
            1 => format!("a box of {}", lemma.shape),
            _ => format!("{count} boxes of {}", lemma.shape),
        }
    }
}
