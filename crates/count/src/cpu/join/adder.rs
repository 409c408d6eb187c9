//! The inner loop: for each group of a list and each lane of a leaf, count the pairs that share no diagonal.
//!
//! The tables give the lanes that a listed placement fits, and a carry-save adder sums these vectors in
//! registers. Nothing is done for a single pair that fits.

use super::super::vector::{Job, Vector, routines};
use super::list::List;
use super::sheet::{PLANES, Sheet};
use super::tables::Tables;
use super::tally::{BITS, GROUPS};

/// Short groups are taken in the order of their length modulo this, so that the branches on it can be predicted.
const LENGTHS: usize = 16;

/// Fills a row of a sheet for each group of a list, from the row `first`. The rows of the list make `pairs` pairs.
#[inline(always)]
pub(super) fn add_up<V: Vector>(list: &List, pairs: usize, tables: &Tables, first: usize, sheet: &mut Sheet) {
    match pairs {
        1 => V::run_apart(AddUp::<1> { list, tables, first, sheet }),
        2 => V::run_apart(AddUp::<2> { list, tables, first, sheet }),
        3 => V::run_apart(AddUp::<3> { list, tables, first, sheet }),
        _ => V::run_apart(AddUp::<4> { list, tables, first, sheet }),
    }
}

struct AddUp<'a, const PAIRS: usize> {
    list: &'a List,
    tables: &'a Tables,
    first: usize,
    sheet: &'a mut Sheet,
}

impl<const PAIRS: usize> Job for AddUp<'_, PAIRS> {
    type Output = ();
    routines!();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { list, tables, first, sheet: Sheet { planes, carries, carried, .. } } = self;
        let (entries, words) = (tables.entries::<PAIRS>(), bytemuck::cast_slice::<u32, [u8; 4]>(&list.words));
        // The loop must call nothing, or its sums would not stay in registers.
        carries.resize(carries.len().max(*carried + list.len() / 4), Default::default());
        let (carries, planes, mut next_carry) = (&mut carries[..], &mut **planes, *carried);
        let telling = if list.len() < LENGTHS * list.ends.len() { LENGTHS - 1 } else { 0 };
        let mut by_length = [[0_u8; GROUPS]; LENGTHS];
        let (mut counts, mut start) = ([0; LENGTHS], 0);
        for (group, &end) in list.ends.iter().enumerate() {
            let length = (end - start) as usize & telling;
            by_length[length][counts[length] % GROUPS] = group as u8;
            (counts[length], start) = (counts[length] + 1, end);
        }
        for (groups, count) in by_length.iter().zip(counts) {
            for group in groups[..count].iter().map(|&group| usize::from(group)) {
                let start = list.ends.get(group.wrapping_sub(1)).map_or(0, |&start| start as usize);
                let (odd, rest) = words[start..list.ends[group] as usize].as_rchunks();
                let [mut ones, mut twos, mut fours, mut eights] = [V::zero(); PLANES];
                match odd {
                    [a] => ones = entries.fitting(a),
                    [a, b] => (ones, twos) = entries.fitting::<V>(a).add(entries.fitting(b), V::zero()),
                    [a, b, c] => (ones, twos) = entries.fitting::<V>(a).add(entries.fitting(b), entries.fitting(c)),
                    _ => {}
                }
                let bit = BITS[(first + group) % GROUPS];
                for [a, b, c, d] in rest {
                    let (sum, two) = ones.add(entries.fitting(a), entries.fitting(b));
                    let (sum, another_two) = sum.add(entries.fitting(c), entries.fitting(d));
                    let four;
                    (ones, (twos, four)) = (sum, twos.add(two, another_two));
                    let eight = fours.and(four);
                    let sixteen = eights.and(eight);
                    (fours, eights) = (fours.xor(four), eights.xor(eight));
                    if sixteen.any() {
                        carries[next_carry] = (bit.into(), sixteen.stored());
                        next_carry += 1;
                    }
                }
                for (plane, count) in planes.iter_mut().zip([ones, twos, fours, eights]) {
                    plane[usize::from(bit / 64)].rows[usize::from(bit % 64)] = count.stored();
                }
            }
        }
        *carried = next_carry;
    }
}
