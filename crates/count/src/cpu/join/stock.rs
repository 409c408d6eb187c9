//! The placements that lists are made of, kept by the shape of their group.
//!
//! A listed placement names its columns but not its rows, so sliding the rows changes nothing, and sliding the
//! columns adds the same to each of its digits. Where trees are small, finding a list would cost as much as using it.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::super::quarter::{Form, Quarter};
use super::super::vector::Vector256;

/// With more placements than this, the stock starts afresh.
pub(super) const MOST_PLACEMENTS: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Stock {
    /// By the rows and the columns, each slid to line 0.
    groups: FxHashMap<[u32; 2], Range<usize>>,
    placements: Vec<u32>,
    /// The quarter that last had to be worked out.
    latest: Option<Quarter>,
}

impl Stock {
    /// The placements of a group, and what to add to each.
    #[inline(always)]
    pub fn group<H: Vector256>(&mut self, n: usize, rows: u32, columns: u32) -> (&[u32], u32) {
        let Self { groups, placements, latest } = self;
        if placements.len() > MOST_PLACEMENTS {
            groups.clear();
            placements.clear();
        }
        let shape = [rows, columns].map(|lines| lines.unbounded_shr(lines.trailing_zeros()));
        let group = match groups.entry(shape) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(unknown) => {
                latest.take_if(|quarter| (quarter.n, quarter.rows) != (n, shape[0]));
                let quarter = latest.get_or_insert_with(|| Quarter::new(n, shape[0], 0, Form::Columns));
                let start = placements.len();
                placements.extend(quarter.on::<H>(shape[1]).iter().map(|&columns| columns as u32));
                unknown.insert(start..placements.len()).clone()
            }
        };
        let digits = 0x1111_1111_u32.unbounded_shr(32 - 4 * rows.count_ones());
        (&placements[group], digits * (columns.trailing_zeros() / 2))
    }
}
