//! The placements that lists are made of, kept by the shape of their group.
//!
//! A listed placement names its columns but not its rows, so sliding the rows changes nothing, and sliding the
//! columns adds the same to each of its digits. Where trees are small, finding a list would cost as much as using it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::super::quarter::{Form, Quarter};
use super::super::vector::Vector256;
use crate::layout::packed;

/// With more words than this, the stock starts afresh.
pub(super) const MOST_WORDS: usize = 1 << 20;
/// Groups are copied so many placements at a time, whatever follows them.
const CHUNK: usize = 16;

#[derive(Default)]
pub(super) struct Stock {
    /// By the rows, slid to line 0.
    shelves: FxHashMap<u32, Shelf>,
    /// The size of all shelves.
    words: usize,
    /// The quarter that last had to be worked out.
    latest: Option<Quarter>,
}

/// The groups on one shape of rows.
struct Shelf {
    /// By the columns, slid to line 0, which is then left out.
    groups: Vec<Range<u32>>,
    placements: Vec<u32>,
}

const UNKNOWN: Range<u32> = u32::MAX..u32::MAX;

impl Stock {
    /// Drops the groups whose number of queens is not wanted.
    pub fn keep(&mut self, is_wanted: impl Fn(u32) -> bool) {
        self.shelves.retain(|rows, _| is_wanted(rows.count_ones()));
        self.words = self.shelves.values().map(|shelf| 2 * shelf.groups.len() + shelf.placements.len()).sum();
    }

    /// Appends the placements on some rows and each set of columns to `words`, and where each group ends to `ends`.
    #[inline(always)]
    pub fn copy<H: Vector256>(
        &mut self,
        n: usize,
        rows: u32,
        columns: &[u32],
        words: &mut Vec<u32>,
        ends: &mut Vec<u32>,
    ) {
        let Self { shelves, words: stocked, latest } = self;
        if *stocked > MOST_WORDS {
            shelves.clear();
            *stocked = 0;
        }
        let rows = rows.unbounded_shr(rows.trailing_zeros());
        let Shelf { groups, placements } = shelves.entry(rows).or_insert_with(|| {
            let groups = vec![UNKNOWN; 1 << (n.div_ceil(2) - 1)];
            *stocked += 2 * groups.len();
            Shelf { groups, placements: vec![0; CHUNK] }
        });
        let digits = 0x1111_1111_u32.unbounded_shr(32 - 4 * rows.count_ones());
        let mut end = ends.last().map_or(0, |&end| end as usize);
        for &columns in columns {
            let shape = columns.unbounded_shr(columns.trailing_zeros());
            let group = &mut groups[packed(shape) as usize / 2];
            if *group == UNKNOWN {
                latest.take_if(|quarter| (quarter.n, quarter.rows) != (n, rows));
                let found = latest.get_or_insert_with(|| Quarter::new(n, rows, 0, Form::Columns)).on::<H>(shape);
                let start = placements.len() - CHUNK;
                placements.truncate(start);
                placements.extend(found.iter().map(|&columns| columns as u32));
                placements.extend([0; CHUNK]);
                *group = start as u32..(start + found.len()) as u32;
                *stocked += found.len();
            }
            let (slide, room) = (digits * (columns.trailing_zeros() / 2), group.len().next_multiple_of(CHUNK));
            if words.len() < end + room {
                words.resize(end + room, 0);
            }
            let from = placements[group.start as usize..][..room].as_chunks::<CHUNK>().0;
            for (to, from) in words[end..][..room].as_chunks_mut::<CHUNK>().0.iter_mut().zip(from) {
                for (to, from) in to.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0) {
                    *to = H::from_words(from).plus(H::from_words(&[slide; 8])).settled().words();
                }
            }
            end += group.len();
            ends.push(end as u32);
        }
    }
}
