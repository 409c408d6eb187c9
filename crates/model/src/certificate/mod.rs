//! The evidence for a lower bound on the stones removed, and its check, whatever the rule.

mod cases;
mod proof;
mod reason;
mod space;
mod tally;
mod verify;

pub(crate) use cases::LaidOut;
pub use proof::{Block, Certificate, Lemma, Part, Proof, Step, SubBox};
pub(crate) use space::{Space, canonical_sides};
