//! The words for a certificate, which depend on the problem that it is for.

use super::spaces::with_space;
use crate::board::{Focus, StonesProblem};
use crate::certificate::{Certificate, Part, Proof};
use crate::geometry::Lattice;

/// Past this many cells in its copies, spelling out a weighted sum takes as long as checking it, and delays a stop.
const MAX_SPELLED_CELLS: usize = 1 << 18;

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
}
