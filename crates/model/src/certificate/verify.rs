//! The check of a certificate: lemma by lemma, then the board's own proof.
//!
//! All of it is integer arithmetic that cannot overflow: a bound is at most its box's volume, which
//! is under 2^60, a weight is under 2^32, and sums are taken in 128 bits. A hostile file cannot make
//! it slow or large either, since every pass over cells is first paid for from one allowance of work.

use std::collections::HashSet;

use fixedbitset::FixedBitSet;

use super::cases::LaidOut;
use super::proof::{Block, Certificate, Lemma, Part, Proof};
use super::space::{Space, earlier};
use crate::board::Focus;
use crate::holes::Holes;
use crate::violation::ensure;
use crate::work::{Work, ensure_room};
use crate::{Cell, Searched, Verdict, Violation, Window};

impl Certificate {
    /// Verifies that this proves `bound` for the space, and adds to the verdict what was checked and what was not.
    pub(crate) fn check(
        &self,
        space: &dyn Space,
        bound: u64,
        focus: Focus,
        verdict: Verdict,
    ) -> Result<Verdict, Violation> {
        ensure(self.bound == bound, || format!("the certificate is for a bound of {}, not {bound}", self.bound))?;
        let mut work = Work::default();
        let searches = self.check_proofs(space, &mut work)?;
        let verdict = verdict.resting_on(searches, self.claim_in(space, focus));
        let Some(weaker) = &self.checkable else { return Ok(verdict) };
        ensure(!weaker.rests_on_search() && weaker.checkable.is_none() && weaker.bound <= bound, || {
            "the `checkable` certificate must prove no more than the bound, with no search and no `checkable` of its own".into()
        })?;
        weaker.check_proofs(space, &mut work)?;
        Ok(verdict.proved(weaker.claim_in(space, focus)))
    }

    /// Gives the bounds that it had to take on trust.
    fn check_proofs(&self, space: &dyn Space, work: &mut Work) -> Result<Vec<Searched>, Violation> {
        let mut searches = Vec::new();
        let mut note = |space: &dyn Space, proof: &Proof, bound: u64| {
            let Proof::Search(method) = proof else { return Ok(()) };
            let searched = space.searched(bound, method);
            // The box of a lemma has only the rules that hold wherever it lies, which may be none.
            if searched.problem.listed_rules().is_empty() {
                let shape = &searched.problem.shape;
                return ensure(bound == 0, || {
                    format!("no rule holds in every box of {shape}, so it does not need {bound}")
                });
            }
            searches.push(searched);
            Ok(())
        };
        for (position, lemma) in self.lemmas.iter().enumerate() {
            let full = space.of_box(&lemma.shape, work)?;
            check_proof(&*full, &lemma.proof, lemma.bound, &self.lemmas[..position], work)
                .map_err(|fault| fault.within(format!("lemma {position}, for {}", lemma.shape)))?;
            note(&*full, &lemma.proof, lemma.bound)?;
        }
        check_proof(space, &self.proof, self.bound, &self.lemmas, work)?;
        note(space, &self.proof, self.bound)?;
        Ok(searches)
    }
}

fn check_proof(
    space: &dyn Space,
    proof: &Proof,
    bound: u64,
    lemmas: &[Lemma],
    work: &mut Work,
) -> Result<(), Violation> {
    let proved = match proof {
        Proof::DisjointWindows(windows) => disjoint_windows(space, windows, work)?,
        Proof::Blocks(blocks) => disjoint_blocks(space, blocks, lemmas, work)?,
        Proof::Weighted { denominator, parts, weights } => {
            LaidOut::for_weights(space, parts, lemmas, work)?.weigh(*denominator, weights, work)?
        }
        Proof::Branching { parts, steps } => {
            return LaidOut::new(space, parts, lemmas, work)?.check_tree(steps, bound, work);
        }
        Proof::Average { lemma } => average(space, earlier(lemmas, *lemma)?)?,
        Proof::Search(_) => space.frame().volume()? as u128,
    };
    ensure(u128::from(bound) <= proved, || format!("the certificate proves a bound of {proved}, not {bound}"))
}

fn disjoint_windows(space: &dyn Space, windows: &[Window], work: &mut Work) -> Result<u128, Violation> {
    if windows.is_empty() {
        return Ok(0);
    }
    let (frame, shape) = (space.frame(), space.frame().shape);
    // The cells that are taken are bits as far as that is cheap, and past there a set.
    let (mut bits, mut taken) = (FixedBitSet::with_capacity(frame.volume()?.min(Holes::FREE_BITS)), HashSet::new());
    work.spend(bits.len() as u128 / 64)?;
    let mut take = |position: usize| {
        let is_new = if position < bits.len() { !bits.put(position) } else { taken.insert(position) };
        ensure_room("the windows", taken.len(), windows.len() + frame.empty.len()).map(|()| is_new)
    };
    frame.empty.iter().try_for_each(|cell| take(shape.index(cell)).map(drop))?;
    for window in windows {
        for position in space.row(&Part::Window(window.clone()), work)?.variables {
            ensure(take(position)?, || {
                format!("cell {:#} of the window {window} is empty or in an earlier window", shape.cell(position))
            })?;
        }
    }
    Ok(windows.len() as u128)
}

pub(super) fn disjoint_blocks(
    space: &dyn Space,
    blocks: &[Block],
    lemmas: &[Lemma],
    work: &mut Work,
) -> Result<u128, Violation> {
    space.frame().volume()?;
    let empty: HashSet<&Cell> = space.frame().empty.iter().collect();
    work.spend(blocks.len() as u128 * (blocks.len() + empty.len()) as u128 * 4)?;
    let (mut regions, mut needed, mut met) = (Vec::<Vec<_>>::new(), 0, 0);
    for Block { first, copies } in blocks {
        let need = space.need(first, copies.sides(), lemmas, work)?;
        let spans = first.corner.iter().zip(first.shape.sides()).zip(copies.sides());
        let region: Vec<_> = spans.map(|((&from, side), copies)| from..from + side * copies).collect();
        let overlaps = |other: &Vec<std::ops::Range<usize>>| {
            region.iter().zip(other).all(|(a, b)| a.start < b.end && b.start < a.end)
        };
        ensure(!regions.iter().any(overlaps), || format!("the boxes from {:#} overlap earlier ones", first.corner))?;
        needed += u128::from(need) * copies.sides().iter().product::<usize>() as u128;
        met += empty.iter().filter(|cell| region.iter().zip(cell.iter()).all(|(span, at)| span.contains(at))).count();
        regions.push(region);
    }
    Ok(needed.saturating_sub(met as u128))
}

/// Summed over all shifts, the box counts each cell of the torus once for each of its own cells.
fn average(space: &dyn Space, lemma: &Lemma) -> Result<u128, Violation> {
    let problem = space.frame();
    ensure(problem.torus, || format!("an average over a box of {} needs a torus", lemma.shape))?;
    space.check_wrapped(&lemma.shape)?;
    let holes = (u128::from(lemma.bound) * space.frame().volume()? as u128)
        .div_ceil(lemma.shape.volume().unwrap_or(usize::MAX) as u128);
    Ok(holes.saturating_sub(problem.empty.iter().collect::<HashSet<_>>().len() as u128))
}
