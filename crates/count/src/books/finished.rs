//! The finished units of a shard, in four bytes each.

use std::collections::BTreeSet;
use std::sync::Arc;

use linefree_model::Shard;
use rustc_hash::FxHashMap;

use super::UnitCount;
use super::line::Header;
use crate::split::{Plan, shards};

const PAGE: usize = 256;
/// The greatest prime of 32 bits.
const MODULUS: u128 = 4_294_967_291;

#[derive(Debug)]
pub(super) struct Finished {
    pub plan: Arc<Plan>,
    pub shard: Shard,
    /// By round: 0, or a residue of the unit's count, which is enough to tell that a second report differs.
    pages: FxHashMap<u64, Box<[u32; PAGE]>>,
    units: u64,
    pub boards: u128,
    /// The rough cost of these units.
    pub effort: u64,
    /// Those of the devices that counted them.
    pub marks: BTreeSet<u32>,
}

fn residue(boards: u128) -> u32 {
    (boards % MODULUS) as u32 + 1
}

impl Finished {
    pub fn new(plan: Arc<Plan>, shard: Shard) -> Self {
        Self { plan, shard, pages: FxHashMap::default(), units: 0, boards: 0, effort: 0, marks: BTreeSet::new() }
    }

    pub fn header(&self) -> Header {
        Header { n: self.plan.n, split: self.plan.split, units: self.plan.units(), shard: self.shard }
    }

    fn place(&self, unit: u64) -> (u64, usize) {
        let round = unit / u64::from(self.shard.parts());
        (round / PAGE as u64, round as usize % PAGE)
    }

    fn known_residue(&self, unit: u64) -> Option<u32> {
        let (page, index) = self.place(unit);
        Some(self.pages.get(&page)?[index]).filter(|&residue| residue != 0)
    }

    pub fn holds(&self, unit: u64) -> bool {
        self.known_residue(unit).is_some()
    }

    /// Whether a count agrees with the earlier one of its unit, if there is one.
    pub fn agrees(&self, count: UnitCount) -> Option<bool> {
        self.known_residue(count.unit).map(|known| known == residue(count.boards))
    }

    /// Takes in a unit that it does not hold.
    pub fn insert(&mut self, UnitCount { unit, boards, device }: UnitCount) {
        self.marks.extend(device);
        let (page, index) = self.place(unit);
        self.pages.entry(page).or_insert_with(|| Box::new([0; PAGE]))[index] = residue(boards);
        self.units += 1;
        self.boards += boards;
        self.effort += self.plan.effort(unit);
    }

    pub fn is_whole_shard(&self) -> bool {
        self.units == shards::dealt_below(self.shard, self.plan.units())
    }
}
