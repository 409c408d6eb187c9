//! Engines alone, where a whole search would hide their faults.

mod lattices;
mod most;
mod provers;
mod resuming;
