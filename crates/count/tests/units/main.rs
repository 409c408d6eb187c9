//! The count, unit by unit.

mod device;
mod processor;
mod revoking;
mod split;
