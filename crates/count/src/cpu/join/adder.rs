//! The inner loop: for each group of a list and each lane of a leaf, count the pairs that share no diagonal.
//!
//! The tables give the lanes that a listed placement fits, and a carry-save adder sums these vectors in
//! registers. Nothing is done for a single pair that fits.

use super::super::vector::{Bits512, Job, Vector, routines};
use super::list::List;
use super::sheet::{PLANES, Sheet};
use super::tables::{Entries, Tables};
use super::tally::{BITS, GROUPS};

/// Short groups are taken in the order of their length modulo this, so that the branches on it can be predicted.
const LENGTHS: usize = 32;
/// Placements are added so many at a time.
const STEP: usize = 4;

/// Where the placements of a group are in its list, and its row of the sheet.
#[derive(Clone, Copy, Default)]
struct Group {
    start: u32,
    end_and_row: u32,
}

/// Room for sorting groups by their length. Each length has a gap, so that it starts in another set of the cache.
pub(super) struct ByLength(Box<[[Group; GROUPS + 8]; LENGTHS]>);

impl Default for ByLength {
    fn default() -> Self {
        Self(Box::new([[Group::default(); GROUPS + 8]; LENGTHS]))
    }
}

/// Fills a row of a sheet for each group of a list, from the row `first`.
pub(super) struct AddUp<'a> {
    pub list: &'a List,
    pub tables: &'a Tables,
    pub first: usize,
    pub sheet: &'a mut Sheet,
    pub by_length: &'a mut ByLength,
}

impl AddUp<'_> {
    /// The rows of the list make `pairs` pairs.
    #[inline(always)]
    pub fn with<V: Vector>(self, pairs: usize) {
        match pairs {
            1 => V::run_apart(AddUpPairs::<1>(self)),
            2 => V::run_apart(AddUpPairs::<2>(self)),
            3 => V::run_apart(AddUpPairs::<3>(self)),
            _ => V::run_apart(AddUpPairs::<4>(self)),
        }
    }
}

struct AddUpPairs<'a, const PAIRS: usize>(AddUp<'a>);

impl<const PAIRS: usize> Job for AddUpPairs<'_, PAIRS> {
    type Output = ();
    routines!();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let AddUp { list, tables, first, sheet, by_length: ByLength(by_length) } = self.0;
        assert!(list.len() < 1 << 24, "a list outgrew its groups' words");
        // The loop must call nothing, or its sums would not stay in registers.
        sheet.carries.resize(sheet.carries.len().max(sheet.carried + list.len() / STEP), Default::default());
        let lengths = if list.len() < LENGTHS * list.ends.len() { LENGTHS } else { STEP };
        let (mut counts, mut start) = ([0; LENGTHS], 0);
        for (&end, &row) in list.ends.iter().zip(&BITS[first..]) {
            let length = (end - start) as usize & (lengths - 1);
            by_length[length][counts[length] % GROUPS] = Group { start, end_and_row: end << 8 | u32::from(row) };
            (counts[length], start) = (counts[length] + 1, end);
        }
        let (entries, words) = (tables.entries::<PAIRS>(), bytemuck::cast_slice(&list.words));
        for length in 0..lengths {
            let groups = &by_length[length][..counts[length]];
            match length % STEP {
                0 => add_groups::<V, PAIRS, 0>(groups, words, entries, sheet),
                1 => add_groups::<V, PAIRS, 1>(groups, words, entries, sheet),
                2 => add_groups::<V, PAIRS, 2>(groups, words, entries, sheet),
                _ => add_groups::<V, PAIRS, 3>(groups, words, entries, sheet),
            }
        }
    }
}

/// For groups that have `EXTRA` placements besides their whole steps.
#[inline(always)]
fn add_groups<V: Vector, const PAIRS: usize, const EXTRA: usize>(
    groups: &[Group],
    words: &[[u8; 4]],
    entries: Entries<PAIRS>,
    Sheet { planes, carries, carried, tops, topped, .. }: &mut Sheet,
) {
    let (planes, carries): (_, &mut [(usize, Bits512)]) = (&mut **planes, carries);
    for &Group { start, end_and_row } in groups {
        let (end, row) = (end_and_row as usize >> 8, end_and_row as usize % GROUPS);
        let (extra, rest) = words[start as usize..end].split_at(EXTRA);
        let [mut ones, mut twos, mut fours, mut eights] = [V::zero(); PLANES];
        match extra {
            [a] => ones = entries.fitting(a),
            [a, b] => (ones, twos) = V::zero().add(entries.fitting(a), entries.fitting(b)),
            [a, b, c] => (ones, twos) = entries.fitting::<V>(a).add(entries.fitting(b), entries.fitting(c)),
            _ => {}
        }
        // The first step has no higher planes to carry into.
        if let Some((first, others)) = rest.as_chunks().0.split_first() {
            (ones, twos, fours) = add_step(ones, twos, first, entries);
            for step in others {
                let four;
                (ones, twos, four) = add_step(ones, twos, step, entries);
                let eight = fours.and(four);
                let sixteen = eights.and(eight);
                (fours, eights) = (fours.xor(four).settled(), eights.xor(eight).settled());
                if sixteen.any() {
                    carries[*carried] = (row, sixteen.stored());
                    *carried += 1;
                }
            }
            if !others.is_empty() {
                tops[*topped] = (row, eights.stored());
                *topped += usize::from(eights.any());
            }
        }
        for (plane, count) in planes.iter_mut().zip([ones, twos, fours]) {
            plane[row / 64].rows[row % 64] = count.stored();
        }
    }
}

/// The two lowest planes after four more placements, and the carry out of them.
#[inline(always)]
fn add_step<V: Vector, const PAIRS: usize>(
    ones: V,
    twos: V,
    [a, b, c, d]: &[[u8; 4]; STEP],
    entries: Entries<PAIRS>,
) -> (V, V, V) {
    let (ones, two) = ones.add(entries.fitting(a), entries.fitting(b));
    let (ones, another_two) = ones.add(entries.fitting(c), entries.fitting(d));
    let (twos, four) = twos.add(two, another_two);
    (ones, twos, four)
}
