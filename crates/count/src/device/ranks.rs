//! Numbering the sets of one size without gaps, by two lookups, so that a tally fits a work-group's local memory.

/// The rank of a set is the entry of its low byte plus that of its high byte.
pub(super) struct Ranks {
    pub by_byte: [[u16; 256]; 2],
    pub count: usize,
}

impl Ranks {
    /// For the sets of `size` out of `width`.
    pub fn new(width: usize, size: u32) -> Self {
        let (mut by_byte, mut lows_of_size, mut count) = ([[0; 256]; 2], [0; 9], 0);
        for (low, rank) in by_byte[0].iter_mut().enumerate().take(1 << width) {
            *rank = lows_of_size[low.count_ones() as usize];
            lows_of_size[low.count_ones() as usize] += 1;
        }
        for (high, rank) in by_byte[1].iter_mut().enumerate().take(1 << width.saturating_sub(8)) {
            *rank = count;
            count += size.checked_sub(high.count_ones()).and_then(|rest| lows_of_size.get(rest as usize)).unwrap_or(&0);
        }
        Self { by_byte, count: count.into() }
    }

    pub fn of(&self, set: u32) -> u16 {
        self.by_byte[0][set as usize % 256] + self.by_byte[1][set as usize / 256]
    }
}
