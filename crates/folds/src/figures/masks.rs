//! Threats as bit masks, with a *lane* for each cell. On a small board that is quicker than a list of the cells.

/// So many lanes are handled at once.
pub type Column = [u16; 32];

/// Masks of one length, each in a numbered *slot*.
pub struct Masks {
    /// For each cell.
    pub lanes: Vec<u32>,
    /// The columns of one mask.
    pub width: usize,
    pub columns: Vec<Column>,
    pub free_slots: Vec<u32>,
    /// What the last search has filled in.
    pub fresh: Vec<Fresh>,
}

pub struct Fresh {
    pub slot: u32,
    /// Of its stones, where the new one is 0 and the others follow. Any spare places are 0.
    pub numbers: [u16; 4],
}

impl Masks {
    pub(super) fn new(lanes: Vec<u32>, words: usize) -> Self {
        Self { lanes, width: words.div_ceil(32), columns: vec![], free_slots: vec![], fresh: vec![] }
    }

    pub fn slots(&self) -> usize {
        self.columns.len() / self.width
    }

    #[inline(always)]
    pub fn get(&self, slot: u32) -> &[Column] {
        &self.columns[slot as usize * self.width..][..self.width]
    }

    /// A mask for the threat of these stones. It may hold an old one.
    #[inline(always)]
    pub(super) fn next(&mut self, [first, second, third]: [u16; 3], latest: u16) -> &mut [u16] {
        let slot = self.free_slots.pop().unwrap_or_else(|| self.grow());
        self.fresh.push(Fresh { slot, numbers: [first, second, third, latest] });
        self.columns[slot as usize * self.width..][..self.width].as_flattened_mut()
    }

    #[cold]
    fn grow(&mut self) -> u32 {
        self.columns.resize(self.columns.len() + self.width, Column::default());
        self.slots() as u32 - 1
    }

    pub fn bytes(&self) -> usize {
        // A list that grows may take twice its length.
        2 * size_of_val(&self.columns[..]) + 32 * self.slots()
    }
}

/// The word of a mask that has this lane, and its bit there.
pub fn word_and_bit(lane: u32) -> (usize, u16) {
    (lane as usize / 16, 1 << (lane % 16))
}
