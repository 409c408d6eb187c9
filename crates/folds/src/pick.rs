//! The variable with the least *key*: its conflicts, what counts against it, and noise.

use fastrand::Rng;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};

/// What one conflict adds to a key.
pub const CONFLICT: u16 = 64;
/// A variable whose handicap is this is never picked.
pub const BARRED: u16 = 1 << 15;
/// The most of a handicap otherwise, and of the noise.
pub const MAX_HANDICAP: u16 = 1 << 12;
const MOST_COUNTED: u16 = (BARRED - 2 * MAX_HANDICAP) / CONFLICT - 1;

pub struct Picker {
    level: Level,
    pub handicaps: Vec<u16>,
    /// Each pick reads it from a random place.
    noise: Vec<u16>,
    /// The keys of the best pick so far, and room for the next.
    keys: [Vec<u16>; 2],
}

impl Picker {
    const PLACES: usize = 512;

    pub fn new(width: usize) -> Self {
        let (handicaps, keys) = (vec![BARRED; width], [vec![0; width], vec![0; width]]);
        Self { level: Level::new(), handicaps, noise: vec![0; width + Self::PLACES], keys }
    }

    /// With Gumbel's noise, a variable with one more conflict is picked e^(-1 / temperature) times as often.
    pub fn heat(&mut self, temperature: f32, rng: &mut Rng) {
        let gumbel = |rng: &mut Rng| 12.0 + (-(1.0 - rng.f32()).ln()).ln();
        let drawn: [u16; Self::PLACES] =
            std::array::from_fn(|_| ((gumbel(rng) * temperature * f32::from(CONFLICT)) as u16).min(MAX_HANDICAP));
        self.noise.iter_mut().for_each(|noise| *noise = drawn[rng.u16(..) as usize % Self::PLACES]);
    }

    /// The least key, if the `shares` of the `counts` are left out. [`BARRED`] or more if there is none.
    #[inline]
    pub fn least(&mut self, counts: &[u16], shares: Option<&[u16]>, rng: &mut Rng) -> u16 {
        let noise = &self.noise[rng.u16(..) as usize % Self::PLACES..];
        dispatch!(self.level, simd => keys(simd, counts, shares, &self.handicaps, noise, &mut self.keys[1]))
    }

    /// Keeps the keys of the last call of [`least`](Self::least).
    pub fn prefer(&mut self) {
        self.keys.swap(0, 1);
    }

    /// A random variable with this key among those that were preferred.
    pub fn with_key(&self, key: u16, rng: &mut Rng) -> u32 {
        let (keys, start) = (&self.keys[0], rng.usize(..self.keys[0].len() / 32));
        dispatch!(self.level, simd => with_key(simd, keys, key, start, rng.u32(..)))
    }
}

#[inline(always)]
fn keys<S: Simd>(
    simd: S,
    counts: &[u16],
    shares: Option<&[u16]>,
    handicaps: &[u16],
    noise: &[u16],
    keys: &mut [u16],
) -> u16 {
    let (counts, handicaps, noise) = (counts.as_chunks().0, handicaps.as_chunks().0, noise.as_chunks().0);
    let (shares, mut least) = (shares.map(|shares| shares.as_chunks().0), u16x32::splat(simd, u16::MAX));
    for (block, keys) in keys.as_chunks_mut().0.iter_mut().enumerate() {
        let mut conflicts = u16x32::load_array_ref(simd, &counts[block]);
        if let Some(shares) = shares {
            conflicts -= u16x32::load_array_ref(simd, &shares[block]);
        }
        let against = u16x32::load_array_ref(simd, &handicaps[block]) + u16x32::load_array_ref(simd, &noise[block]);
        let key = conflicts.min(MOST_COUNTED) * CONFLICT + against;
        key.store_array(keys);
        least = least.min(key);
    }
    least.reduce_min()
}

#[inline(always)]
fn with_key<S: Simd>(simd: S, keys: &[u16], key: u16, start: usize, turn: u32) -> u32 {
    let blocks = keys.as_chunks().0;
    for block in (start..blocks.len()).chain(0..start) {
        let lanes = u16x32::load_array_ref(simd, &blocks[block]).simd_eq(key).to_bitmask() as u32;
        if lanes != 0 {
            return 32 * block as u32 + lanes.rotate_right(turn).trailing_zeros().wrapping_add(turn) % 32;
        }
    }
    unreachable!("the least key is among the keys")
}
