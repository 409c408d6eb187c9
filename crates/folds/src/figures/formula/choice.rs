//! Each way to choose the given stones of a formula: the new one, and some others in their order.

use super::MAX_STONES;
use crate::figures::Arrival;

pub struct Choice {
    count: usize,
    stones: [u32; MAX_STONES],
    /// The number of each stone, where the new one is 0 and the others follow.
    pub numbers: [usize; MAX_STONES],
    /// The stones before this are those of the last choice.
    pub changed: usize,
}

impl Choice {
    /// There must be so many stones. `None` if too few of them are partners.
    #[inline(always)]
    pub fn first(count: usize, arrival: &Arrival) -> Option<Self> {
        let mut choice = Self { count, stones: [arrival.new; MAX_STONES], numbers: [0, 1, 2, 3, 4], changed: 0 };
        (1..count).for_each(|stone| choice.stones[stone] = arrival.others[stone - 1]);
        (1..count).all(|stone| stone <= choice.most(stone, arrival)).then_some(choice)
    }

    #[inline(always)]
    pub fn stones(&self) -> &[u32] {
        &self.stones[..self.count]
    }

    /// Says whether there was another.
    #[inline(always)]
    pub fn advance(&mut self, arrival: &Arrival) -> bool {
        let can_move = |&stone: &usize| self.numbers[stone] < self.most(stone, arrival);
        let Some(moved) = (1..self.count).rfind(can_move) else { return false };
        let next = self.numbers[moved] + 1;
        for stone in moved..self.count {
            self.numbers[stone] = next + stone - moved;
            self.stones[stone] = arrival.others[self.numbers[stone] - 1];
        }
        self.changed = moved;
        true
    }

    /// The highest number that a stone may have.
    #[inline(always)]
    fn most(&self, stone: usize, arrival: &Arrival) -> usize {
        let partners = arrival.partners.get(stone - 1).copied().unwrap_or(usize::MAX);
        partners.min(arrival.others.len() + 1 + stone - self.count)
    }
}
