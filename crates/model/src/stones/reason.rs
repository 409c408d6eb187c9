//! The words for a certificate, which depend on the problem that it is for.

use super::spaces::with_space;
use crate::board::StonesProblem;
use crate::certificate::Certificate;
use crate::geometry::Lattice;

impl StonesProblem {
    /// Why the certificate's bound holds on this board, or with a lattice on one of its periods.
    pub(crate) fn reason(&self, certificate: &Certificate, lattice: Option<&Lattice>) -> String {
        with_space(self, lattice, |space| Ok(certificate.reason_in(space))).unwrap_or_else(|fault| fault.to_string())
    }
}
