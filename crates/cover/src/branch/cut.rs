//! Cutting the top off a tree, so that what hangs below it falls into units of roughly equal work.
//!
//! The node with the widest gap is always split next. It runs on one thread and counts no time, and its floating point is
//! the same on every processor, so all shards make the same cut.

use std::collections::BTreeMap;

use linefree_run::meter::Meter;

use super::decision::{Decision, Node};
use super::stepper::Stepper;

/// The most bytes of the open nodes.
const MEMORY: usize = 200_000_000;
/// As many nodes as a batch takes.
const HANDFUL: usize = 8;

/// Grows the tree until it has about `units` open cases, or none. Returns a solution if it comes upon one below the target.
pub fn cut(decision: &Decision, root: Node, units: usize, meter: &mut Meter) -> Option<Vec<u32>> {
    let (mut stepper, mut open, mut serial) = (Stepper::new(decision), BTreeMap::from([((0, 0), root)]), 0_u64);
    while (1..units.min(MEMORY / decision.node_bytes())).contains(&open.len()) && meter.running() {
        stepper.explorer.stack.extend(std::iter::from_fn(|| Some(open.pop_last()?.1)).take(HANDFUL));
        stepper.explorer.stack.reverse();
        if let Some(board) = stepper.step(decision, meter) {
            return Some(board);
        }
        for node in stepper.explorer.stack.drain(..) {
            serial += 1;
            // Positive floats are in the order of their bits.
            open.insert(((node.hints.gap.max(0.0) + 1.0).to_bits(), serial), node);
        }
    }
    None
}
