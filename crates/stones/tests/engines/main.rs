//! Engines alone, where a whole search would hide their faults.

mod lattices;
mod most;
mod orderly;
mod provers;
mod resuming;
