//! Units that are boxes: a range of sets on each of the four axes.
//!
//! Every set has a key, and a term counts only if no key is less than that of its even rows. It then
//! stands for its images, and shares them with the terms in which another of its sets has that role:
//!
//! - Even n. The half turn and the two diagonal mirrors permute the four sets, once the odd ones are
//!   read backwards. The other four symmetries swap the colours. Where the colours have equally many queens,
//!   a set shares its key with its complement, and the even rows take only one of the two.
//! - Odd n. Colours and parities stay. The even rows and the even columns each take one of their two
//!   mirror images, and the diagonal mirror exchanges them. The odd sets are free.

use std::array;

use linefree_run::bits::ones;

use super::class::Class;
use super::terms::{Choice, EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS, placements_in_a_group, reaching};
use super::{Slab, Split, terms_in_a_unit};

const PLACEMENTS_IN_A_TREE: f64 = 4e6;
const GROUPS_IN_A_TREE: usize = 12_288;
/// The symmetries cut a class off at the key of the even rows, and a wide span of these works past that edge.
const LEAST_SPANS_OF_EVEN_ROWS: usize = 8;

#[derive(Debug)]
pub struct Boxes {
    class: Class,
    /// The choices of each axis, by falling key.
    axes: [Vec<Choice>; 4],
    /// The choices of each axis in one unit.
    spans: [usize; 4],
}

impl Boxes {
    /// `None` if the class holds no solution.
    pub fn new(class: Class, split: Split) -> Option<Self> {
        let mut boxes = Self { class, axes: axes(class), spans: [0; 4] };
        boxes.spans = if split == Split::First { boxes.first_spans() } else { boxes.second_spans() };
        class.may_hold(boxes.axes.each_ref().map(Vec::as_slice)).then_some(boxes)
    }

    /// The longest span of at most `most` that cuts an axis evenly.
    fn evenly(&self, axis: usize, most: usize) -> usize {
        self.axes[axis].len().div_ceil(self.axes[axis].len().div_ceil(most.max(1)))
    }

    fn first_spans(&self) -> [usize; 4] {
        const COLUMN_SETS: usize = 1024;
        const LEAST_SPANS_OF_ODD_ROWS: usize = 100;
        const UNIT_CYCLES: f64 = 2.5e10;
        let sets = self.axes.each_ref().map(Vec::len);
        let group =
            |axis: usize| self.axes[axis][0].lines.map(|lines| placements_in_a_group(self.class.n, lines.count_ones()));
        let (in_tree, listed) = (group(EVEN_ROWS), group(ODD_ROWS));
        let groups = ((PLACEMENTS_IN_A_TREE / in_tree[0].max(in_tree[1])) as usize).min(GROUPS_IN_A_TREE);
        let columns = [EVEN_COLUMNS, ODD_COLUMNS].map(|axis| self.evenly(axis, groups.min(COLUMN_SETS)));
        let even_rows = (groups / columns[0].max(columns[1])).min(sets[EVEN_ROWS] / LEAST_SPANS_OF_EVEN_ROWS);
        let even_rows = self.evenly(EVEN_ROWS, even_rows);
        let term: f64 = (0..2).map(|colour| in_tree[colour] * (0.5 + listed[colour] / 2000.0)).sum();
        let row_set = term * (even_rows * columns[0] * columns[1]) as f64;
        let odd_rows = ((UNIT_CYCLES / row_set) as usize).min(sets[ODD_ROWS].div_ceil(LEAST_SPANS_OF_ODD_ROWS));
        let odd_rows =
            self.evenly(ODD_ROWS, odd_rows).next_multiple_of(if columns[0].max(columns[1]) <= 128 { 2 } else { 1 });
        [even_rows, odd_rows, columns[0], columns[1]]
    }

    /// A unit takes all odd columns, since the search finds them all at once.
    fn second_spans(&self) -> [usize; 4] {
        const EVEN_COLUMN_SETS: usize = 256;
        /// Each placement that is found or sorted serves several sets of rows.
        const ROW_SETS: usize = 8;
        /// Small boards too need enough units to share out evenly.
        const LEAST_SPANS_OF_ODD_ROWS: usize = 16;
        let sets = self.axes.each_ref().map(Vec::len);
        let even_rows = (GROUPS_IN_A_TREE / sets[ODD_COLUMNS]).max(ROW_SETS);
        let even_rows = self.evenly(EVEN_ROWS, even_rows.min(sets[EVEN_ROWS] / LEAST_SPANS_OF_EVEN_ROWS));
        // With more, the tables of a small board outgrow the cache.
        let odd_rows = if self.class.n <= 19 { ROW_SETS / 2 } else { ROW_SETS };
        let odd_rows = self.evenly(ODD_ROWS, sets[ODD_ROWS].div_ceil(LEAST_SPANS_OF_ODD_ROWS).min(odd_rows));
        let even_columns = terms_in_a_unit(self.class.n) as usize / (even_rows * odd_rows * sets[ODD_COLUMNS]);
        [even_rows, odd_rows, self.evenly(EVEN_COLUMNS, even_columns.min(EVEN_COLUMN_SETS)), sets[ODD_COLUMNS]]
    }

    /// The choices of each axis that meet one span of the even rows.
    fn reach(&self, slab: usize) -> [&[Choice]; 4] {
        let even_rows = self.axes[EVEN_ROWS].chunks(self.spans[EVEN_ROWS]).nth(slab).expect("the slab exists");
        let least = even_rows[even_rows.len() - 1].key;
        array::from_fn(|axis| if axis == EVEN_ROWS { even_rows } else { reaching(&self.axes[axis], least) })
    }

    fn radices(&self, reach: [&[Choice]; 4]) -> [usize; 4] {
        array::from_fn(|axis| reach[axis].len().div_ceil(self.spans[axis]))
    }

    pub fn slabs(&self) -> Vec<Slab> {
        let slab = |reach: [&[Choice]; 4]| {
            let radices = self.radices(reach).map(|radix| radix as u64);
            let terms = reach.iter().map(|axis| axis.len() as u64).product();
            Slab { units: radices.iter().product(), run: radices[ODD_ROWS], terms }
        };
        (0..self.axes[EVEN_ROWS].len().div_ceil(self.spans[EVEN_ROWS])).map(|index| slab(self.reach(index))).collect()
    }

    /// The choices of a unit on one axis.
    pub fn axis(&self, slab: usize, unit: usize, axis: usize) -> Vec<Choice> {
        let reach = self.reach(slab);
        let [_, odd_rows, even_columns, _] = self.radices(reach);
        // The odd rows change fastest, so that neighbouring units use the same trees.
        let indices = [0, unit % odd_rows, unit / odd_rows % even_columns, unit / odd_rows / even_columns];
        reach[axis].chunks(self.spans[axis]).nth(indices[axis]).expect("the unit exists").to_vec()
    }
}

fn axes(Class { n, size }: Class) -> [Vec<Choice>; 4] {
    let (evens, odds) = (n.div_ceil(2), n / 2);
    let complement = |set: u32, width: usize| set ^ ((1 << width) - 1);
    let axis = |parity: usize, sets: &[(u32, u32, u32)]| -> Vec<Choice> {
        let line = |index: usize| if parity == 0 { 2 * index } else { 2 * (odds - index) - 1 };
        let choice = |&(set, key, images): &(u32, u32, u32)| {
            let sides = [set, complement(set, [evens, odds][parity])];
            let lines = sides.map(|side| ones(side.into()).map(|index| 1 << line(index)).sum());
            Choice { lines, key, images, swaps: false, family: set }
        };
        sets.iter().map(choice).collect()
    };
    if n.is_multiple_of(2) {
        let twin = |set: u32| if 2 * size == odds { complement(set, odds) } else { set };
        let firsts: Vec<_> = ranked(odds, size, twin).map(|(set, key)| (set, key, 1)).collect();
        let mut all: Vec<_> = firsts.iter().flat_map(|&(set, key, _)| [(set, key, 1), (twin(set), key, 1)]).collect();
        all.dedup();
        [axis(0, &firsts), axis(1, &all), axis(0, &all), axis(1, &all)]
    } else {
        let mirror = |set: u32| set.reverse_bits() >> (32 - evens);
        let images = |(set, key)| (set, key, 1 + u32::from(mirror(set) != set));
        let keyed: Vec<_> = ranked(evens, size + 1, mirror).map(images).collect();
        let free: Vec<_> = ranked(odds, size, |set| set).map(|(set, _)| (set, u32::MAX, 1)).collect();
        [axis(0, &keyed), axis(1, &free), axis(0, &keyed), axis(1, &free)]
    }
}

/// The sets of `size` out of `width`, one of each set and its twin, with falling keys. Sets that are equally
/// crowded allow about as many placements, so they come together and neighbouring units cost about the same.
fn ranked(width: usize, size: usize, twin: impl Fn(u32) -> u32) -> impl Iterator<Item = (u32, u32)> {
    let crowding =
        |set: u32| (1..width).map(|gap| (set & set >> gap).count_ones() as usize * (width - gap)).sum::<usize>();
    let rank = |set: u32| (crowding(set), set);
    let mut sets: Vec<u32> =
        (0..1_u32 << width).filter(|&set| set.count_ones() as usize == size && rank(set) <= rank(twin(set))).collect();
    sets.sort_by_cached_key(|&set| rank(set));
    let keys = (0..sets.len() as u32).rev();
    sets.into_iter().zip(keys)
}
