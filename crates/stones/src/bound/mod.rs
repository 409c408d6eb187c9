//! Lower bounds with their proofs, and those that take no search: disjoint sets, slices, and boxes laid side by side.

mod blocks;
mod disjoint;
mod evidence;
mod library;
mod slices;

pub use blocks::apply_lemmas;
pub use disjoint::disjoint_sets;
pub use evidence::{Bound, Bounds};
pub use library::{Library, canonical_sides, fits};
pub use slices::counted_slices;
