//! Dealing units to shards.

use linefree_model::Shard;

/// The unit that a shard takes in a round. Units are dealt in rounds, one to each shard, from a first
/// shard that changes without pattern. Neighbouring units cost about the same, so the shards do too.
pub fn dealt(shard: Shard, round: u64) -> u64 {
    let parts = u64::from(shard.parts());
    round * parts + (scramble(round) % parts + u64::from(shard.part() - 1)) % parts
}

pub fn takes(shard: Shard, unit: u64) -> bool {
    dealt(shard, unit / u64::from(shard.parts())) == unit
}

/// How many of the units below `end` a shard takes.
pub fn dealt_below(shard: Shard, end: u64) -> u64 {
    let round = end / u64::from(shard.parts());
    round + u64::from(dealt(shard, round) < end)
}

/// The finaliser of SplitMix64 (Steele, Lea and Flood). It is part of the cut, so no crate may change it.
fn scramble(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
