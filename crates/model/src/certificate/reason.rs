//! A certificate in words. Each number is one that the checker works with, so a reader can follow the sum to the bound.
//!
//! The same proof is told by what its parts must lose, in `losses`, or by what they can hold, in `limits`.

mod limits;
mod losses;

use itertools::Itertools;

use super::proof::{Certificate, Proof, Step};
use super::space::Space;
use crate::board::Focus;
use crate::words::counted;
use limits::Limits;
use losses::Losses;

impl Certificate {
    /// The name in a [`Proof::Search`] of a bound that came with no proof, as in the printed text of an answer.
    pub const UNRECORDED: &str = "not recorded";

    /// Why the bound holds on this space, as one line of a paper would put it.
    pub(crate) fn reason_in(&self, space: &dyn Space, focus: Focus) -> String {
        let argument = match focus {
            _ if self.bound == 0 => Ok("no stone is shown to have to go".into()),
            _ if self.is_unrecorded() => Ok("the text says so, and holds no proof".into()),
            Focus::Removed => Losses { certificate: self, space }.argument(),
            Focus::Kept { stones } => Limits { certificate: self, space, stones: stones.into() }.argument(),
        };
        let argument = match argument {
            Ok(argument) => argument,
            Err(fault) => return format!("{}, since {fault}", Self::UNSHOWN),
        };
        let searched = self.lemmas.iter().filter(|lemma| matches!(lemma.proof, Proof::Search(_)));
        match searched.take(20).map(|lemma| &lemma.shape).join(", ").as_str() {
            shapes if shapes.is_empty() || matches!(self.proof, Proof::Search(_)) => argument,
            shapes if focus.is_kept() => {
                format!("{argument} (what a box of {shapes} holds rests on an exhaustive search)")
            }
            shapes => format!("{argument}; what a box of {shapes} must lose rests on an exhaustive search"),
        }
    }

    /// How the reason starts if the numbers do not give the bound.
    pub(crate) const UNSHOWN: &str = "its certificate does not show that";

    pub(crate) fn is_unrecorded(&self) -> bool {
        matches!(&self.proof, Proof::Search(method) if method == Self::UNRECORDED)
    }

    /// The bound with its reason, as a verdict lists it.
    pub(crate) fn claim_in(&self, space: &dyn Space, focus: Focus) -> String {
        let (count, reason) = (focus.count(self.bound), self.reason_in(space, focus));
        match focus {
            Focus::Removed => format!("at least {count} must be removed: {reason}"),
            Focus::Kept { .. } => format!("at most {count} can be kept: {reason}"),
        }
    }
}

fn cases(steps: &[Step]) -> String {
    counted(steps.iter().filter(|step| matches!(step, Step::Leaf { .. })).count(), "case")
}

/// The name is a file's, and may be anything.
fn search(method: &str) -> String {
    let method: String = method.chars().filter(|letter| !letter.is_control()).take(80).collect();
    format!("an exhaustive search ({method})")
}
