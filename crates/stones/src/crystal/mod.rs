//! Crystals: finding sparse cells, and cutting boards from them.

mod crop;
pub mod lattices;
mod search;
mod walls;

pub use crop::Crop;
pub use search::{CrystalSearch, density};
pub use walls::walls;
