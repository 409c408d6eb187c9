//! Boxes, their cells and lines, their symmetries, and the lattices that repeat them.

mod lattice;
mod shape;
mod symmetry;
mod window;

pub use lattice::Lattice;
pub use shape::{Cell, Shape};
pub use symmetry::{Mirror, Symmetry};
pub use window::{Direction, Window};
