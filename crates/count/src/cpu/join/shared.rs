//! Trees that the threads of a count share. A tree lives as long as some thread holds it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use super::tree::Tree;

/// The sets of rows and of columns of a tree, and the parity of each.
pub(super) type Sets = ([Vec<u32>; 2], [usize; 2]);

/// The place of one tree.
#[derive(Default)]
pub(super) struct Slot {
    tree: OnceLock<Tree>,
    building: Mutex<()>,
}

impl Slot {
    /// One thread builds while the others wait. If its budget ends first, the slot stays empty.
    pub fn get_or_build(&self, build: impl FnOnce() -> Option<Tree>) -> Option<&Tree> {
        let _alone = self.building.lock().unwrap_or_else(PoisonError::into_inner);
        self.tree.get().or_else(|| build().map(|tree| self.tree.get_or_init(|| tree)))
    }
}

#[derive(Default)]
pub struct SharedTrees(Mutex<Vec<(Sets, Weak<Slot>)>>);

impl SharedTrees {
    pub(super) fn slot(&self, sets: &Sets) -> Arc<Slot> {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        slots.retain(|(_, slot)| slot.strong_count() > 0);
        slots.iter().filter(|(known, _)| known == sets).find_map(|(_, slot)| slot.upgrade()).unwrap_or_else(|| {
            let slot = Arc::default();
            slots.push((sets.clone(), Arc::downgrade(&slot)));
            slot
        })
    }
}
