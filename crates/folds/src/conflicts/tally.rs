//! The threats of the kept stones as masks, and how many of them bar each variable.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};
use fixedbitset::FixedBitSet;
use linefree_cover::Interrupted;

use crate::effort::Effort;
use crate::figures::masks::{Column, Masks, word_and_bit};
use crate::figures::{Arrival, Figures};
use crate::fold::Fold;

pub struct Tally {
    figures: Arc<Figures>,
    masks: Masks,
    /// For each kept variable, the slots of the threats that it has a stone in.
    slots: Vec<FixedBitSet>,
    /// The lanes of the kept stones.
    kept: Vec<Column>,
    /// For each cell of a variable: its place in `sums`, and the variable.
    cells: Vec<(u32, u32)>,
    /// For each column and each bit of a word.
    sums: Vec<[Column; 16]>,
    chosen: Vec<u32>,
    level: Level,
}

impl Tally {
    /// `None` unless masks serve these figures.
    pub fn new(fold: &Fold, figures: &Arc<Figures>) -> Option<Self> {
        let masks = figures.masks()?;
        let place = |lane: u32| lane / 512 * 512 + lane % 16 * 32 + lane / 16 % 32;
        let cells = masks.lanes.iter().zip(&fold.variable_of).filter(|cell| *cell.1 != Fold::NONE);
        Some(Self {
            figures: figures.clone(),
            slots: vec![],
            kept: vec![Column::default(); masks.width],
            cells: cells.map(|(&lane, &variable)| (place(lane), variable)).collect(),
            sums: vec![Default::default(); masks.width],
            chosen: vec![],
            level: Level::new(),
            masks,
        })
    }

    /// Takes in a new variable with these cells, in the last place.
    pub fn open(&mut self, cells: &[u32]) {
        self.slots.push(FixedBitSet::with_capacity(self.masks.slots()));
        self.flip(cells);
    }

    fn flip(&mut self, cells: &[u32]) {
        for (word, bit) in cells.iter().map(|&cell| word_and_bit(self.masks.lanes[cell as usize])) {
            self.kept.as_flattened_mut()[word] ^= bit;
        }
    }

    /// Adds the threats of one of the kept `stones` with those after it, and gives the copies that they are part of.
    /// `places` are those of the stones' variables.
    pub fn add(
        &mut self,
        stones: &[u32],
        places: &[u32],
        leader: usize,
        effort: &mut Effort,
    ) -> Result<Vec<Vec<u32>>, Interrupted> {
        self.figures.mark(Arrival::among(stones[leader], &stones[leader + 1..]), &mut self.masks, effort)?;
        let (masks, given) = (&self.masks, self.figures.most_stones() - 1);
        self.slots.iter_mut().for_each(|slots| slots.grow(masks.slots()));
        for fresh in &masks.fresh {
            for number in fresh.numbers {
                self.slots[places[leader + usize::from(number)] as usize].insert(fresh.slot as usize);
            }
        }
        self.chosen.clear();
        dispatch!(self.level, _simd => completed(masks, &self.kept, given, &mut self.chosen));
        let mut copies = vec![];
        for fresh in self.chosen.iter().map(|&number| &masks.fresh[number as usize]) {
            let threat = fresh.numbers.map(|number| stones[leader + usize::from(number)]);
            for &stone in stones.iter().filter(|stone| !threat.contains(stone)) {
                let (word, bit) = word_and_bit(masks.lanes[stone as usize]);
                if masks.get(fresh.slot).as_flattened()[word] & bit != 0 {
                    copies.push([&threat[..], &[stone]].concat());
                }
            }
        }
        effort.spend(masks.fresh.len() * (5 + masks.width) + self.chosen.len() * (100 + 3 * stones.len()))?;
        Ok(copies)
    }

    /// Lets the variable at this place go, with its threats. The last one takes its place.
    pub fn remove(&mut self, place: usize, cells: &[u32]) {
        let gone = self.slots.swap_remove(place);
        self.slots.iter_mut().for_each(|slots| slots.difference_with(&gone));
        dispatch!(self.level, _simd => list(&gone, &mut self.masks.free_slots));
        self.flip(cells);
    }

    /// Adds to a row how often the threats of the variable at this place bar each variable, and tells the ticks.
    pub fn add_shares(&mut self, place: usize, row: &mut [u16]) -> usize {
        self.chosen.clear();
        dispatch!(self.level, _simd => list(&self.slots[place], &mut self.chosen));
        for (column, sums) in self.sums.iter_mut().enumerate() {
            dispatch!(self.level, simd => add_up(simd, &self.masks, &self.chosen, column, sums));
        }
        let sums = self.sums.as_flattened().as_flattened();
        for &(place, variable) in &self.cells {
            row[variable as usize] = row[variable as usize].wrapping_add(sums[place as usize]);
        }
        self.chosen.len() * (2 + self.masks.width) + 100 * self.masks.width + self.cells.len() / 2
    }

    pub fn bytes(&self) -> usize {
        self.masks.bytes() + self.slots.len() * self.masks.slots() / 8
    }
}

/// Which of the fresh threats bar a kept stone besides their own.
#[inline(always)]
fn completed(masks: &Masks, kept: &[Column], own: usize, numbers: &mut Vec<u32>) {
    for (number, fresh) in masks.fresh.iter().enumerate() {
        let mut stones = Column::default();
        for (barred, kept) in masks.get(fresh.slot).iter().zip(kept) {
            for word in 0..stones.len() {
                stones[word] += (barred[word] & kept[word]).count_ones() as u16;
            }
        }
        if usize::from(stones.iter().fold(0_u16, |sum, &stones| sum.wrapping_add(stones))) > own {
            numbers.push(number as u32);
        }
    }
}

/// For each lane of one column, how many of these masks have it. The sums are formed with a vector for each binary
/// digit, by Harley and Seal's tree of adders.
#[inline(always)]
fn add_up<S: Simd>(simd: S, masks: &Masks, slots: &[u32], column: usize, sums: &mut [Column; 16]) {
    let zero = u16x32::splat(simd, 0);
    let (columns, width) = (masks.columns.get(column..).unwrap_or_default(), masks.width);
    let (mut ones, mut twos, mut fours, mut digits) = (zero, zero, zero, [zero; 16]);
    let used = ((slots.len() | 8).ilog2() as usize + 1).min(digits.len());
    let (sixteens, rest) = slots.as_chunks::<16>();
    let mut eights = zero;
    for sixteen in sixteens {
        let mut carries = [zero; 4];
        for (carry, four) in carries.iter_mut().zip(sixteen.as_chunks::<4>().0) {
            let [a, b, c, d] = [0, 1, 2, 3].map(|place| &columns[four[place] as usize * width]);
            let first = add(&mut ones, u16x32::load_array_ref(simd, a), u16x32::load_array_ref(simd, b));
            let second = add(&mut ones, u16x32::load_array_ref(simd, c), u16x32::load_array_ref(simd, d));
            *carry = add(&mut twos, first, second);
        }
        let (first, second) = (add(&mut fours, carries[0], carries[1]), add(&mut fours, carries[2], carries[3]));
        ripple(&mut digits[4..used], add(&mut eights, first, second));
    }
    digits[..4].copy_from_slice(&[ones, twos, fours, eights]);
    for &slot in rest {
        ripple(&mut digits[..used], u16x32::load_array_ref(simd, &columns[slot as usize * width]));
    }
    for (bit, sums) in (0_u32..).zip(sums) {
        let mut sum = zero;
        for &digit in digits[..used].iter().rev() {
            sum = sum + sum + ((digit >> bit) & 1);
        }
        sum.store_array(sums);
    }
}

/// Adds two vectors of bits to a digit, and gives the carry.
#[inline(always)]
fn add<S: Simd>(digit: &mut u16x32<S>, first: u16x32<S>, second: u16x32<S>) -> u16x32<S> {
    let carry = (first & second) | ((first ^ second) & *digit);
    *digit ^= first ^ second;
    carry
}

#[inline(always)]
fn ripple<S: Simd>(digits: &mut [u16x32<S>], mut carry: u16x32<S>) {
    for digit in digits {
        (*digit, carry) = (*digit ^ carry, *digit & carry);
    }
}

/// This is twice as quick as the iterator of the set.
#[inline(always)]
fn list(set: &FixedBitSet, slots: &mut Vec<u32>) {
    for (first, &word) in (0..).step_by(usize::BITS as usize).zip(set.as_slice()) {
        let mut word = word;
        slots.extend((0..word.count_ones()).map(|_| {
            let slot: u32 = first + word.trailing_zeros();
            word &= word - 1;
            slot
        }));
    }
}
