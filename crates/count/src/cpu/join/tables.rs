//! For the 512 placements of a leaf at once: which of them two queens on a pair of rows leave in peace.

use linefree_run::bits::ones;

use super::super::quarter::diagonals;
use super::super::vector::{Bits512, Vector};
use super::list::MOST_LISTED_QUEENS;

const MAX_PAIRS: usize = MOST_LISTED_QUEENS as usize / 2;
/// A few more than a byte can name, so that the tables use different sets of the cache.
const ENTRIES: usize = 256 + 5;

/// For each pair of a list's rows, an entry for each value of the byte that holds its two columns.
pub(super) struct Tables(Box<[[Bits512; ENTRIES]; MAX_PAIRS]>);

impl Default for Tables {
    fn default() -> Self {
        Self(Box::new([[Bits512::default(); ENTRIES]; MAX_PAIRS]))
    }
}

impl Tables {
    /// A last odd row makes a pair alone, and so do no rows at all.
    pub fn pairs(rows: u32) -> usize {
        rows.count_ones().div_ceil(2).max(1) as usize
    }

    pub fn entries<const PAIRS: usize>(&self) -> Entries<'_, PAIRS> {
        Entries(&self.0)
    }

    /// Fills the entries that a placement on these rows, on columns of this parity and off the `shared` diagonals can name.
    /// `avoiding` has the lanes that avoid each of the 2n diagonals, and then all lanes.
    #[inline(always)]
    pub fn fill<V: Vector>(&mut self, n: usize, mut rows: u32, parity: usize, shared: u64, avoiding: &[Bits512]) {
        let columns = (1 << (n - parity).div_ceil(2)) - 1;
        let open = |[sum, difference]: [usize; 2]| !(shared >> sum | shared >> difference) & columns;
        for table in &mut self.0[..Self::pairs(rows)] {
            let [first, second] = [(); 2].map(|()| {
                let row = (rows != 0).then(|| diagonals(n, rows.trailing_zeros() as usize, parity));
                rows &= rows.wrapping_sub(1);
                row
            });
            let Some(first) = first else {
                table[0] = avoiding[2 * n];
                break;
            };
            for column in ones(open(first)) {
                table[column] =
                    V::load(&avoiding[first[0] + column]).and(V::load(&avoiding[first[1] + column])).stored();
            }
            let Some(second) = second else { break };
            // The entries for a second column of 0 hold the first queen alone, so they are the last to be overwritten.
            let mut others = open(second);
            while others != 0 {
                let other = others.ilog2() as usize;
                others ^= 1 << other;
                let lanes = V::load(&avoiding[second[0] + other]).and(V::load(&avoiding[second[1] + other]));
                for column in ones(open(first)) {
                    table[(16 * other + column) % 256] = V::load(&table[column]).and(lanes).stored();
                }
            }
        }
    }
}

/// The tables of a list whose rows make `PAIRS` pairs.
#[derive(Clone, Copy)]
pub(super) struct Entries<'a, const PAIRS: usize>(&'a [[Bits512; ENTRIES]; MAX_PAIRS]);

impl<const PAIRS: usize> Entries<'_, PAIRS> {
    /// The lanes that a listed placement fits. Its bytes are read one by one, which takes fewer instructions than shifts.
    #[inline(always)]
    pub fn fitting<V: Vector>(self, placement: &[u8; 4]) -> V {
        let entry = |pair: usize| {
            &self.0[pair][usize::from(placement[if cfg!(target_endian = "big") { 3 - pair } else { pair }])]
        };
        let mut lanes = V::load(entry(0));
        for pair in 1..PAIRS {
            lanes = lanes.and(V::load(entry(pair)));
        }
        lanes
    }
}
