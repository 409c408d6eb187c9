//! A set of cells that is quick both for a few on an endless board and for most of a large one.

use itertools::Itertools;
use linefree_run::bits::ones;
use rustc_hash::FxHashMap;

/// For each run of 64 positions that has any, their bits.
#[derive(Clone, Default)]
pub struct Flips {
    words: FxHashMap<usize, u64>,
    len: usize,
}

impl Flips {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn contains(&self, position: usize) -> bool {
        self.words.get(&(position / 64)).is_some_and(|word| word >> (position % 64) & 1 == 1)
    }

    pub fn toggle(&mut self, position: usize) {
        let (word, bit) = (self.words.entry(position / 64).or_default(), 1 << (position % 64));
        self.len = if *word & bit == 0 { self.len + 1 } else { self.len - 1 };
        *word ^= bit;
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = usize> + use<> {
        let runs = self.words.iter().map(|(&run, &word)| (run, word)).sorted_unstable();
        runs.flat_map(|(run, word)| ones(word).map(move |bit| 64 * run + bit))
    }
}

impl FromIterator<usize> for Flips {
    fn from_iter<I: IntoIterator<Item = usize>>(positions: I) -> Self {
        let mut words = FxHashMap::<usize, u64>::default();
        positions.into_iter().for_each(|position| *words.entry(position / 64).or_default() |= 1 << (position % 64));
        Self { len: words.values().map(|word| word.count_ones() as usize).sum(), words }
    }
}
