//! Units of whole necklaces, for even n, in which every factor serves several terms.
//!
//! A necklace is a set of n/2 bits together with its rotations. A factor keeps its value when its rows or its
//! columns slide along the board, and a slide takes each set to another of its necklace, and may swap even with odd.
//! So a unit holds whole necklaces, on the even and on the odd lines in turn, and needs only the factors that touch
//! row 0 and column 0. Swapping just the rows or just the columns puts white on the dark squares, which gives
//! the mirror image of an ordinary term.
//!
//! A unit names four necklaces, in the order of the axes, and these symmetries are taken out:
//!
//! - The mirror of the columns reverses the third and fourth necklace, and swaps them. So the third is the lesser of
//!   itself and its reverse. If it is its own reverse, it does not swap.
//! - The mirror of the rows does the same to the first and second. A unit has the lesser of this pair and its
//!   reverse, and again a pair that is its own reverse does not swap.
//! - Where the colours have equally many queens, a pair of rows also stands for its complement.
//! - Any of the four necklaces can be brought to the front. Images share a key, and the first has the least.

use std::cmp::Ordering;

use linefree_run::bits::ones;

use super::class::Class;
use super::terms::{Choice, EVEN_COLUMNS, EVEN_ROWS, ODD_ROWS};
use super::{Slab, terms_in_a_unit};

#[derive(Debug)]
struct Necklace {
    /// Its sets, the least first.
    sets: Vec<u32>,
    key: u32,
    to_reverse: Ordering,
}

/// The units that have the same first necklace.
#[derive(Debug)]
struct Rows {
    first: usize,
    /// The second necklaces, each with the images of the pair.
    seconds: Vec<(usize, u32)>,
    /// How many necklaces have at least the key of the first.
    reach: usize,
    /// The third necklaces of each unit.
    spans: Vec<Vec<usize>>,
}

#[derive(Debug)]
pub struct Necklaces {
    n: usize,
    /// By falling key.
    necklaces: Vec<Necklace>,
    slabs: Vec<Rows>,
}

impl Necklaces {
    pub fn new(Class { n, size }: Class) -> Self {
        let (width, full) = (n / 2, (1 << (n / 2)) - 1);
        let rotations = |set: u32| (0..width).map(move |turn| (set >> turn | set << (width - turn)) & full);
        let least = |set: u32| rotations(set).fold(set, u32::min);
        let reverse = |set: u32| least(set.reverse_bits() >> (32 - width));
        let twin = |set: u32| if 2 * size == width { least(set ^ full) } else { set };
        let images = |set: u32| [set, reverse(set), twin(set), twin(reverse(set))];
        let family = |set: u32| images(set).into_iter().fold(set, u32::min);

        let mut firsts: Vec<u32> =
            (0..=full).filter(|&set| set.count_ones() as usize == size && least(set) == set).collect();
        // Rows that are their own complement have every factor twice, so such necklaces get the highest keys and
        // are seldom the first. Ties cost work too, and the smallest families have the fewest, so they get the lowest.
        let own_complement = |set: u32| 2 * size == width && images(set)[2..].contains(&set);
        firsts.sort_by_cached_key(|&set| (!own_complement(set), reverse(set) == set, family(set), set));
        let families: Vec<&[u32]> = firsts.chunk_by(|&a, &b| family(a) == family(b)).collect();
        let necklace = |set: u32, key: u32| {
            let mut sets: Vec<u32> = rotations(set).collect();
            sets.sort_unstable();
            sets.dedup();
            Necklace { sets, key, to_reverse: set.cmp(&reverse(set)) }
        };
        let keyed = families.iter().zip((0..families.len() as u32).rev());
        let necklaces: Vec<_> = keyed.flat_map(|(sets, key)| sets.iter().map(move |&set| necklace(set, key))).collect();

        // Where both colours are joined, a larger unit spreads the cost of each list over more trees.
        let terms = terms_in_a_unit(n) as usize * if n >= 28 && (2 * size).abs_diff(width) <= 1 { 3 } else { 1 };
        let orbits: Vec<[u32; 4]> = firsts.iter().map(|&set| images(set)).collect();
        let rows = |first: usize| {
            let reach = necklaces.partition_point(|other| other.key >= necklaces[first].key);
            let second = |second: usize| {
                let pairs = [0, 1, 2, 3].map(|image| (orbits[first][image], orbits[second][image]));
                let images = if 2 * size == width && pairs[2..].contains(&pairs[0]) { 1 } else { 2 };
                pairs.iter().all(|&pair| pairs[0] <= pair).then_some((second, images))
            };
            let thirds: Vec<usize> = (0..reach).filter(|&third| necklaces[third].to_reverse.is_le()).collect();
            let most = terms / (4 * width.pow(4) * necklaces.len());
            let span = thirds.len().div_ceil(thirds.len().div_ceil(most.max(1)));
            let spans = thirds.chunks(span).map(Vec::from).collect();
            Rows { first, seconds: (0..reach).filter_map(second).collect(), reach, spans }
        };
        let slabs = (0..firsts.len()).filter(|&first| family(firsts[first]) == firsts[first]).map(rows).collect();
        Self { n, necklaces, slabs }
    }

    /// Whether the lines of these necklaces swap, which they do unless the mirror has the same effect.
    fn swap(&self, necklaces: &[usize]) -> bool {
        necklaces.iter().any(|&necklace| self.necklaces[necklace].to_reverse.is_ne())
    }

    pub fn slabs(&self) -> Vec<Slab> {
        let sets = |necklace: usize| self.necklaces[necklace].sets.len() as u64;
        let arranged = |necklaces: &[usize]| sets(necklaces[0]) << u32::from(self.swap(necklaces));
        let slab = |&Rows { first, ref seconds, reach, ref spans }: &Rows| {
            let rows = sets(first) * seconds.iter().map(|&(second, _)| arranged(&[second, first])).sum::<u64>();
            let thirds: u64 = spans.iter().flatten().map(|&third| arranged(&[third])).sum();
            let terms = rows * thirds * (0..reach).map(sets).sum::<u64>();
            Slab { units: (seconds.len() * spans.len()) as u64, run: seconds.len() as u64, terms }
        };
        self.slabs.iter().map(slab).collect()
    }

    /// The choices of a unit on one axis.
    pub fn axis(&self, slab: usize, unit: usize, axis: usize) -> Vec<Choice> {
        let &Rows { first, ref seconds, reach, ref spans } = &self.slabs[slab];
        let (second, images) = seconds[unit % seconds.len()];
        let thirds = spans[unit / seconds.len()].iter();
        match axis {
            EVEN_ROWS => {
                self.choices(first, 0, self.swap(&[first, second])).map(|choice| Choice { images, ..choice }).collect()
            }
            ODD_ROWS => self.choices(second, 1, false).collect(),
            EVEN_COLUMNS => thirds.flat_map(|&third| self.choices(third, 0, self.swap(&[third]))).collect(),
            _ => (0..reach).flat_map(|fourth| self.choices(fourth, 1, false)).collect(),
        }
    }

    fn choices(&self, necklace: usize, parity: usize, swaps: bool) -> impl Iterator<Item = Choice> {
        let Necklace { ref sets, key, .. } = self.necklaces[necklace];
        let all = 0x5555_5555_u32 >> (32 - self.n) << parity;
        // The mirror takes an odd set to another necklace of its key.
        let family = if parity == 0 { necklace as u32 } else { key };
        sets.iter().map(move |&set| {
            let white: u32 = ones(set.into()).map(|index| 1 << (2 * index + parity)).sum();
            Choice { lines: [white, all ^ white], key, images: 1, swaps, family }
        })
    }
}
