//! The placements of a tree while they are being sorted, and the passes over them that sorting takes.

use std::ops::Range;

use super::super::vector::{Lanes, MOST_LANES};

/// For each placement, the low and the high half of its diagonals, and its group.
#[derive(Default)]
pub(super) struct Pool([Vec<u32>; 3]);

impl Pool {
    pub fn len(&self) -> usize {
        self.0[0].len()
    }

    #[inline(always)]
    pub fn extend(&mut self, diagonals: &[u64], group: u16) {
        let Self([lows, highs, groups]) = self;
        lows.extend(diagonals.iter().map(|&used| used as u32));
        highs.extend(diagonals.iter().map(|&used| (used >> 32) as u32));
        groups.resize(lows.len(), group.into());
    }

    #[inline(always)]
    pub fn diagonals(&self, stretch: Range<usize>) -> impl Iterator<Item = u64> {
        let halves = self.0[0][stretch.clone()].iter().zip(&self.0[1][stretch]);
        halves.map(|(&low, &high)| u64::from(high) << 32 | u64::from(low))
    }

    #[inline(always)]
    pub fn groups(&self, stretch: Range<usize>) -> impl Iterator<Item = u16> {
        self.0[2][stretch].iter().map(|&group| group as u16)
    }

    fn make_room(&mut self, placements: usize) {
        self.0.iter_mut().for_each(|words| words.resize(words.len().max(placements), 0));
    }

    /// Moves the `count` placements that use a diagonal to the end of a stretch, without a branch.
    #[inline(always)]
    pub fn send_back<L: Lanes>(&mut self, diagonal: usize, stretch: Range<usize>, count: usize, spare: &mut Self) {
        /// So many placements are read at a time, and then there is room for all of them wherever they go.
        const BLOCK: usize = 32;
        spare.make_room(count + BLOCK);
        let mut pool = self.0.each_mut().map(|words| &mut words[stretch.clone()]);
        let mut spare = spare.0.each_mut().map(|words| &mut words[..count + BLOCK]);
        // The half that has the diagonal comes first.
        pool.swap(0, diagonal / 32);
        spare.swap(0, diagonal / 32);
        let (length, bit) = (stretch.len(), 1 << (diagonal % 32));
        let (mut kept, mut moved, whole) = (0, 0, length - length % BLOCK);
        for at in (0..whole).step_by(BLOCK) {
            let mut keeping = [0; BLOCK];
            for (keeping, words) in keeping.iter_mut().zip(pool[0][at..][..BLOCK].chunks_exact(L::COUNT)) {
                *keeping = L::load(words).and(L::splat(bit)).zeros();
            }
            for (pool, spare) in pool.iter_mut().zip(&mut spare) {
                let mut vectors = [L::splat(0); BLOCK];
                for (vector, words) in vectors.iter_mut().zip(pool[at..][..BLOCK].chunks_exact(L::COUNT)) {
                    *vector = L::load(words);
                }
                let (front, back, mut stayed) = (&mut pool[kept..][..BLOCK], &mut spare[moved..][..BLOCK], 0);
                for (index, (vector, keeping)) in vectors.iter().zip(keeping).enumerate().take(BLOCK / L::COUNT) {
                    let before = usize::min(stayed, index * L::COUNT);
                    vector.packed(keeping).store(&mut front[before..]);
                    vector.packed(keeping ^ ((1 << L::COUNT) - 1)).store(&mut back[index * L::COUNT - before..]);
                    stayed += keeping.count_ones() as usize;
                }
            }
            let stayed: usize = keeping[..BLOCK / L::COUNT].iter().map(|keeping| keeping.count_ones() as usize).sum();
            (kept, moved) = (kept + stayed, moved + BLOCK - stayed);
        }
        for at in whole..length {
            let uses = pool[0][at] & bit != 0;
            for (pool, spare) in pool.iter_mut().zip(&mut spare) {
                (pool[kept], spare[moved]) = (pool[at], pool[at]);
            }
            (kept, moved) = (kept + usize::from(!uses), moved + usize::from(uses));
        }
        for (pool, spare) in pool.into_iter().zip(spare) {
            pool[kept..].copy_from_slice(&spare[..count]);
        }
    }

    /// Sorts a stretch by how many busy diagonals a placement uses. Those with few would be the hardest to place later,
    /// so they come last.
    #[inline(always)]
    pub fn send_loners_back(&mut self, stretch: Range<usize>, busy: [u64; 3], spare: &mut Self, ranks: &mut Vec<u8>) {
        ranks.resize(stretch.len(), 0);
        for (rank, used) in ranks.iter_mut().zip(self.diagonals(stretch.clone())) {
            *rank = busy.iter().map(|busy| (used & busy).count_ones()).sum::<u32>() as u8;
        }
        let mut places = [0_u32; 256];
        ranks.iter().for_each(|&rank| places[usize::from(rank)] += 1);
        let mut end = 0;
        for place in places[..=ranks.iter().copied().fold(0, u8::max).into()].iter_mut().rev() {
            (*place, end) = (end, end + *place);
        }
        spare.make_room(stretch.len());
        let [lows, highs, groups] = self.0.each_mut().map(|words| &mut words[stretch.clone()]);
        let sorted = spare.0.each_mut().map(|words| &mut words[..stretch.len()]);
        for (at, &rank) in ranks[..stretch.len()].iter().enumerate() {
            let place = places[usize::from(rank)] as usize;
            places[usize::from(rank)] += 1;
            (sorted[0][place], sorted[1][place], sorted[2][place]) = (lows[at], highs[at], groups[at]);
        }
        for (words, sorted) in [lows, highs, groups].into_iter().zip(sorted) {
            words.copy_from_slice(sorted);
        }
    }

    /// How many placements of a stretch use each diagonal.
    #[inline(always)]
    pub fn usage<L: Lanes>(&self, stretch: Range<usize>) -> [u32; 64] {
        let mut using = [0; 64];
        for (words, using) in self.0.iter().zip(using.as_chunks_mut().0) {
            for words in words[stretch.clone()].chunks(255 * L::COUNT) {
                count_bits::<L>(words, using);
            }
        }
        using
    }
}

/// Adds how many of at most 255 vectors' words have each bit. They are counted in digits of four bits, and then in bytes.
#[inline(always)]
fn count_bits<L: Lanes>(words: &[u32], counts: &mut [u32; 32]) {
    let mut bytes = [L::splat(0); 8];
    for words in words.chunks(15 * L::COUNT) {
        let mut digits = [L::splat(0); 4];
        for words in words.chunks(L::COUNT) {
            let words = L::load_or_zero(words);
            for (bit, digits) in (0..).zip(&mut digits) {
                *digits = digits.plus(words.lowered(bit).and(L::splat(0x1111_1111)));
            }
        }
        for (bit, bytes) in bytes.iter_mut().enumerate() {
            *bytes = bytes.plus(digits[bit % 4].lowered(bit as u32 & 4).and(L::splat(0x0f0f_0f0f)));
        }
    }
    for bit in 0..16 {
        let mut lanes = [0; MOST_LANES];
        bytes[bit % 8].lowered(bit as u32 & 8).and(L::splat(0x00ff_00ff)).store(&mut lanes);
        let sum: u32 = lanes[..L::COUNT].iter().sum();
        counts[bit] += sum & 0xffff;
        counts[bit + 16] += sum >> 16;
    }
}
