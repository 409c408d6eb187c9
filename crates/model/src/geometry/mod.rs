//! Boxes, their cells and lines, their symmetries, and the lattices that repeat them.

mod lattice;
mod motion;
mod orbits;
mod shape;
mod square;
mod symmetry;
mod window;

pub use lattice::Lattice;
pub use motion::Motion;
pub use orbits::Orbits;
pub use shape::{Cell, Shape};
pub use square::Square;
pub use symmetry::{Mirror, Symmetry};
pub use window::{Direction, Window};
