//! The counts of one leaf, and their way into the tally.
//!
//! They are made with a row for each group of the list and a bit for each lane. The lanes of a leaf belong to
//! any groups of the tree, so the sheet is transposed, and each lane's row is added to that of its group. Planes
//! that are nearly empty go a bit at a time instead.

use linefree_run::bits::ones;

use super::super::transpose::{Block, columns, transpose};
use super::super::vector::{Bits256, Bits512, Job, Vector, Vector256, routines};
use super::leaves::LANES;
use super::tally::{GROUPS, Tally};

pub(super) const PLANES: usize = 4;

/// The rows of a large tally are fetched this many steps ahead.
const AHEAD: usize = 6;

/// A plane goes by bits if at most one row in so many has any.
const FEW: usize = 6;

type Plane = [Block; GROUPS / 64];

pub(super) struct Sheet {
    /// The bit planes of the counts, the lowest first.
    pub planes: Box<[Plane; PLANES]>,
    /// Each carry out of the planes, with its group. Only the first `carried` are in use.
    pub carries: Vec<(usize, Bits512)>,
    pub carried: usize,
    /// Each row of the top plane that is not zero, with its group. The plane is written only if there are many.
    pub tops: Box<[(usize, Bits512); GROUPS + 1]>,
    pub topped: usize,
    /// The groups of the list. The rows past them are zero.
    pub groups: usize,
}

impl Default for Sheet {
    fn default() -> Self {
        let (planes, tops) =
            (Box::new([[Block::BLANK; GROUPS / 64]; PLANES]), Box::new([Default::default(); GROUPS + 1]));
        Self { planes, carries: vec![], carried: 0, tops, topped: 0, groups: 0 }
    }
}

impl Sheet {
    pub fn resize(&mut self, groups: usize) {
        let blocks = groups / 64..self.groups.max(groups).div_ceil(64);
        self.planes.iter_mut().for_each(|plane| plane[blocks.clone()].fill(Block::BLANK));
        self.groups = groups;
        (self.carried, self.topped) = (0, 0);
    }
}

/// Adds the counts of each lane to the row of the tally that `rows` names.
pub(super) struct Enter<'a> {
    pub sheet: &'a mut Sheet,
    pub rows: &'a [u16; LANES],
    pub tally: &'a mut Tally,
}

impl Job for Enter<'_> {
    type Output = ();
    routines!();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { sheet: Sheet { planes, carries, carried, tops, topped, groups }, rows, tally } = self;
        let (groups, tops) = (*groups, &tops[..std::mem::take(topped)]);
        for (group, bits) in &carries[..std::mem::take(carried)] {
            enter_bits::<V::Vector256>(bits, *group, PLANES, rows, tally);
        }
        let height = if tops.len() <= groups / FEW {
            for (group, bits) in tops {
                enter_bits::<V::Vector256>(bits, *group, PLANES - 1, rows, tally);
            }
            enter_sparse_planes::<V>(&planes[..PLANES - 1], groups, rows, tally)
        } else {
            let plane = &mut planes[PLANES - 1];
            plane[..groups.div_ceil(64)].iter_mut().for_each(|block| block.rows.fill(Bits512::default()));
            for &(group, bits) in tops {
                plane[group / 64].rows[group % 64] = bits;
            }
            PLANES
        };
        for plane in &mut planes[..height] {
            for block in &mut plane[..groups.div_ceil(64)] {
                transpose::<V>(&mut block.rows);
            }
        }
        match height {
            0 => {}
            1 => enter_lanes::<V::Vector256, 1>(planes, rows, tally),
            2 => enter_lanes::<V::Vector256, 2>(planes, rows, tally),
            3 => enter_lanes::<V::Vector256, 3>(planes, rows, tally),
            _ => enter_lanes::<V::Vector256, 4>(planes, rows, tally),
        }
    }
}

/// Enters planes a bit at a time, from the top, while they are nearly empty. Gives the number of those that are left.
#[inline(always)]
fn enter_sparse_planes<V: Vector>(planes: &[Plane], groups: usize, rows: &[u16; LANES], tally: &mut Tally) -> usize {
    for (top, plane) in planes.iter().enumerate().rev() {
        // If the last plane goes by bits too, most rows of the tally are never touched, which saves far more.
        let few = if top == 0 { 80 } else { groups / FEW };
        let Some(used) = used_rows::<V>(&plane[..groups.div_ceil(64)], few) else { return top + 1 };
        for (block, used) in used.into_iter().enumerate() {
            for row in ones(used) {
                enter_bits::<V::Vector256>(&plane[block].rows[row], 64 * block + row, top, rows, tally);
            }
        }
    }
    0
}

/// For each block, the rows that are not zero, unless there are more than `few` in all.
#[inline(always)]
fn used_rows<V: Vector>(blocks: &[Block], few: usize) -> Option<[u64; GROUPS / 64]> {
    let (mut used, mut count) = ([0; GROUPS / 64], 0);
    for (seen, (used, block)) in (1..).zip(used.iter_mut().zip(blocks)) {
        for bits in block.rows.iter().rev() {
            *used = 2 * *used + u64::from(V::load(bits).any());
        }
        count += used.count_ones() as usize;
        if count * blocks.len() > few * seen {
            return None;
        }
    }
    Some(used)
}

#[inline(always)]
fn enter_bits<H: Vector256>(
    Bits512([Bits256(low), Bits256(high)]): &Bits512,
    group: usize,
    plane: usize,
    rows: &[u16; LANES],
    tally: &mut Tally,
) {
    let words = [low, high];
    let word = |index: usize| words[index / 4 % 2][index % 4];
    for index in ones((0..8).map(|index| u64::from(word(index) != 0) << index).sum()) {
        for bit in ones(word(index)) {
            tally.increase::<H>(rows[(64 * index + bit) % LANES].into(), group, plane);
        }
    }
}

#[inline(always)]
fn enter_lanes<H: Vector256, const HEIGHT: usize>(planes: &[Plane; PLANES], rows: &[u16; LANES], tally: &mut Tally) {
    let mut adding = tally.adding();
    for quarter in 0..4 {
        let rows: &[u16; 128] = &rows.as_chunks().0[quarter];
        for row in 0..64 {
            adding.expect::<H>(|| [0, 64].map(|word| rows[(row + AHEAD) % 64 + word]));
            let mut counts = [[H::zero(); HEIGHT]; 2];
            for (index, plane) in planes[..HEIGHT].iter().enumerate() {
                (counts[0][index], counts[1][index]) = columns(plane, quarter, row);
            }
            adding.add([rows[row], rows[64 + row]], counts);
        }
    }
    let overflows = adding.overflows;
    tally.raise_all::<H>(overflows);
}
