//! The inner loop: for each group of a list and each lane of a leaf, count the pairs that share no diagonal.
//!
//! The tables give the lanes that a listed placement fits, and a carry-save adder sums these vectors in
//! registers. Nothing is done for a single pair that fits.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::super::vector::{Bits, Job, Vector};
use super::list::{GROUP_SHIFT, List};
use super::sheet::{PLANES, Sheet};
use super::tables::{Entries, Tables};
use super::tally::bit_of;

/// Fills the rows of a sheet for some groups. The rows of the list make `pairs` pairs.
#[inline(always)]
pub(super) fn add_up<V: Vector>(list: &List, pairs: usize, tables: &Tables, groups: Range<usize>, sheet: &mut Sheet) {
    match pairs {
        1 => V::run_apart(AddUp::<1> { list, tables, groups, sheet }),
        2 => V::run_apart(AddUp::<2> { list, tables, groups, sheet }),
        3 => V::run_apart(AddUp::<3> { list, tables, groups, sheet }),
        4 => V::run_apart(AddUp::<4> { list, tables, groups, sheet }),
        5 => V::run_apart(AddUp::<5> { list, tables, groups, sheet }),
        _ => V::run_apart(AddUp::<6> { list, tables, groups, sheet }),
    }
}

struct AddUp<'a, const PAIRS: usize> {
    list: &'a List,
    tables: &'a Tables,
    groups: Range<usize>,
    sheet: &'a mut Sheet,
}

impl<const PAIRS: usize> Job for AddUp<'_, PAIRS> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (entries, mut words) = (self.tables.entries::<PAIRS>(), self.list.with_end());
        let (planes, carries) = (&mut *self.sheet.planes, &mut self.sheet.carries);
        for (own_group, group) in self.groups.enumerate() {
            let (bit, next_group) = (bit_of(group), (own_group as u64 + 1) << GROUP_SHIFT);
            let may_overflow = words.get((1 << PLANES) - 1).is_some_and(|&word| word < next_group);
            let counts: [V; PLANES] = match may_overflow {
                true => by_fours(entries, &mut words, next_group, |carry| carries.push((bit, carry))),
                false => by_twos(entries, &mut words, next_group),
            };
            for (plane, count) in planes.iter_mut().zip(counts) {
                plane[bit / 64 % 4].rows[bit % 64] = count.stored();
            }
        }
    }
}

/// Takes the words below `end`, of which there are fewer than 16.
#[inline(always)]
fn by_twos<V: Vector, const PAIRS: usize>(entries: Entries<PAIRS>, words: &mut &[u64], end: u64) -> [V; PLANES] {
    let [mut ones, mut twos, mut fours, mut eights] = [V::zero(); PLANES];
    while let [first, second, rest @ ..] = *words
        && *first < end
    {
        let paired = *second < end;
        let second = select_unpredictable(paired, *second, Tables::NOWHERE);
        let (sum, two) = ones.add(entries.fitting(*first), entries.fitting(second));
        let four = twos.and(two);
        (ones, twos, fours, eights) = (sum, twos.xor(two), fours.xor(four), eights.or(fours.and(four)));
        *words = select_unpredictable(paired, rest, &words[1..]);
    }
    [ones, twos, fours, eights]
}

/// Takes the words below `end`.
#[inline(always)]
fn by_fours<V: Vector, const PAIRS: usize>(
    entries: Entries<PAIRS>,
    words: &mut &[u64],
    end: u64,
    mut carry: impl FnMut(Bits),
) -> [V; PLANES] {
    let [mut ones, mut twos, mut fours, mut eights] = [V::zero(); PLANES];
    while let [a, b, c, d, ..] = **words
        && a < end
    {
        let own = |word: u64| select_unpredictable(word < end, word, Tables::NOWHERE);
        let (sum, two) = ones.add(entries.fitting(a), entries.fitting(own(b)));
        let (sum, another_two) = sum.add(entries.fitting(own(c)), entries.fitting(own(d)));
        let four;
        (ones, (twos, four)) = (sum, twos.add(two, another_two));
        let eight = fours.and(four);
        let sixteen = eights.and(eight);
        (fours, eights) = (fours.xor(four), eights.xor(eight));
        if sixteen.any() {
            carry(sixteen.stored());
        }
        if d >= end {
            *words = &words[1 + usize::from(b < end) + usize::from(c < end)..];
            break;
        }
        *words = &words[4..];
    }
    [ones, twos, fours, eights]
}
