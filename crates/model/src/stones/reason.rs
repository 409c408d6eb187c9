//! The words for a certificate, which depend on the problem that it is for.

use super::spaces::with_space;
use crate::board::{Focus, Rules, StonesProblem};
use crate::certificate::{Certificate, Lemma, Part, Proof};
use crate::geometry::Lattice;

/// Past this many cells in its copies, spelling out a weighted sum takes as long as checking it, and delays a stop.
const MAX_SPELLED_CELLS: usize = 1 << 18;
const MAX_EXPLAINED_BOXES: usize = 3;

impl StonesProblem {
    /// Why the certificate's bound holds on this board, or with a lattice on one of its periods.
    pub(crate) fn reason(&self, certificate: &Certificate, lattice: Option<&Lattice>, focus: Focus) -> String {
        let cells = |part: &Part| if let Part::Copy(cells) = part { cells.len() } else { 0 };
        if let Proof::Weighted { parts, .. } = &certificate.proof
            && parts.iter().map(cells).sum::<usize>() > MAX_SPELLED_CELLS
            && let Some(too_few) = certificate.bound.checked_sub(1)
            && !certificate.rests_on_search()
        {
            let too_many = focus.count(too_few);
            return match focus {
                Focus::Removed => format!("a weighted sum of the losses that its JSON lists is more than {too_few}"),
                Focus::Kept { .. } => {
                    format!("a weighted sum that its JSON lists leaves room for fewer than {too_many} stones")
                }
            };
        }
        with_space(self, lattice, |space| Ok(certificate.reason_in(space, focus)))
            .unwrap_or_else(|fault| fault.to_string())
    }

    /// Why the boxes that a reason names lose what it says.
    pub(crate) fn reasons_of_boxes(&self, certificate: &Certificate, focus: Focus) -> Vec<String> {
        let mut rules = self.listed_rules().into_owned();
        rules.retain(|rule| rule.definition().nature().is_shiftable);
        let of_box = |at: usize| {
            let Lemma { shape, bound, proof } = certificate.lemmas.get(at)?;
            let cells = shape.volume()? as u64;
            // A window needs no reason, and of a search the reason speaks itself.
            if *bound == 0 || Some(cells as usize) == self.row_length() || matches!(proof, Proof::Search(_)) {
                return None;
            }
            let lemmas = certificate.lemmas[..at].to_vec();
            let own = Certificate { bound: *bound, lemmas, proof: proof.clone(), checkable: None };
            let (claim, focus) = match focus {
                Focus::Removed => (format!("must lose {bound}"), Focus::Removed),
                Focus::Kept { .. } => {
                    (format!("holds at most {}", cells.checked_sub(*bound)?), Focus::Kept { stones: cells })
                }
            };
            let reason = Self::full(shape.clone(), Rules::Listed(rules.clone())).reason(&own, None, focus);
            Some(format!("why a box of {shape} {claim}: {reason}. To see more, solve {shape} by itself, and draw it"))
        };
        // Spelling out many would bury the answer.
        certificate.proof.lemmas_used().into_iter().rev().filter_map(of_box).take(MAX_EXPLAINED_BOXES).collect()
    }
}
