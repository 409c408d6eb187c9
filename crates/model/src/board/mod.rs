//! Boards of stones as they are stated: the problem, and the removed stones, listed or periodic.

mod crystal;
mod focus;
mod frame;
mod problem;
mod status;
mod symmetry;
mod upright;

pub use crystal::{Crystal, Pattern, Removed};
pub use focus::Focus;
pub(crate) use frame::Frame;
pub(crate) use problem::StonesKeys;
pub use problem::{Rules, StonesProblem};
pub use status::Status;
pub use symmetry::BoardSymmetry;
