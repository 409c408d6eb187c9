//! The factors of a colour with few queens, by a bit-parallel join of its two quarters.
//!
//! The first quarter is sorted into a [`Tree`] by the diagonals that its placements use. The second goes down the
//! tree as a [`list`], and [`adder`] counts the pairs that share no diagonal, 512 at a time. A *group* is the
//! placements of a quarter on one set of rows and one set of columns.

mod adder;
mod descent;
mod leaves;
mod list;
mod pool;
mod shared;
mod sheet;
mod stock;
mod tables;
mod tally;
mod tree;

use std::sync::Arc;
use std::time::{Duration, Instant};

use linefree_run::Budget;

use super::table::{Band, Table};
use super::vector::{Job, Simd, Vector, Vector256, routines};
use crate::layout::{Factors, ShapePairs};

use descent::{Meet, Scratch, Strip};
pub(super) use list::MOST_LISTED_QUEENS;
pub(super) use shared::SharedTrees;
use shared::{Sets, Slot};
pub(super) use tally::GROUPS;
use tally::{Counters, Tally};
use tree::BuildTree;

/// Larger trees dismiss more pairs, but their tallies fall out of the cache.
pub(super) const MOST_GROUPS_IN_A_TREE: usize = 12_288;

/// The bytes of a tree with so many groups, those that building it takes besides, and those of using it.
/// `placements` are those of an average group of each quarter.
pub(super) fn bytes(groups: usize, placements: [f64; 2]) -> [f64; 3] {
    /// Some trees and lists have this many times the average.
    const MARGIN: f64 = 1.3;
    let (in_tree, listed) = (MARGIN * groups as f64 * placements[0], MARGIN * GROUPS as f64 * placements[1]);
    [10.0 * in_tree, 18.0 * in_tree, 20.0 * listed + (512 * groups + 6 * stock::MOST_WORDS) as f64]
}

fn is_of((sets, parities): &Sets, rows: &ShapePairs, columns: &ShapePairs) -> bool {
    *parities == [rows.parity, columns.parity] && sets[0] == rows.sets[0] && sets[1] == columns.sets[0]
}

pub(super) struct Join {
    shared: Arc<SharedTrees>,
    trees: Vec<(Sets, Arc<Slot>)>,
    scratch: Scratch,
    tally: Tally,
}

impl Join {
    pub fn new(shared: Arc<SharedTrees>) -> Self {
        Self { shared, trees: vec![], scratch: Scratch::default(), tally: Tally::default() }
    }

    /// Drops the trees and the stock that these colours cannot use. With `all_of_white`, its trees for other odd rows stay.
    pub fn keep_for(&mut self, colours: &[Factors; 2], all_of_white: bool) {
        let uses = |Factors { rows, columns }: &Factors, sets: &Sets| {
            rows.parts.iter().any(|rows| columns.parts.iter().any(|columns| is_of(sets, rows, columns)))
        };
        let queens =
            |colour: &Factors, quarter: usize| colour.rows.parts[0].sets[quarter].first().map(|set| set.count_ones());
        let is_crossed_white = |([rows, _], parities): &Sets| {
            *parities == [1, 1]
                && colours[0].rows.parts[0].parity == 1
                && queens(&colours[0], 0) == Some(rows[0].count_ones())
        };
        self.trees.retain(|(sets, _)| {
            all_of_white && is_crossed_white(sets) || colours.iter().any(|colour| uses(colour, sets))
        });
        self.scratch.stock.keep(|listed| colours.iter().any(|colour| queens(colour, 1) == Some(listed)));
    }

    pub fn drop_trees(&mut self) {
        self.trees.clear();
    }

    /// Fills in the factors of a band, which has all first sets, on one part of the columns. Gives the time that
    /// it took to build the tree.
    pub fn fill(
        &mut self,
        simd: Simd,
        n: usize,
        band: &Band,
        columns: &ShapePairs,
        table: &mut Table,
        budget: &Budget,
    ) -> Option<Duration> {
        let (Self { shared, trees, scratch, tally }, rows, start) = (self, band.part, Instant::now());
        let known = trees.iter().position(|(sets, _)| is_of(sets, rows, columns)).unwrap_or(trees.len());
        if known == trees.len() {
            let sets = ([rows.sets[0].clone(), columns.sets[0].clone()], [rows.parity, columns.parity]);
            let slot = shared.slot(&sets);
            trees.push((sets, slot));
        }
        let tree = trees[known].1.get_or_build(|| {
            simd.run(BuildTree {
                n,
                colour: rows.parity ^ columns.parity,
                parity: columns.parity,
                rows: &rows.sets[0],
                columns: &columns.sets[0],
                listed_queens: rows.sets[1][0].count_ones(),
                budget,
            })
        })?;
        let building = start.elapsed();

        let sets = columns.sets[1].len();
        let groups = band.seconds.start * sets..band.seconds.end * sets;
        // Each strip has tables of its own, so rows are kept whole if that takes no more lists.
        let whole_rows = (GROUPS - GROUPS % sets).max(1);
        let length =
            if groups.len().div_ceil(whole_rows) == groups.len().div_ceil(GROUPS) { whole_rows } else { GROUPS };
        for first in groups.clone().step_by(length) {
            let end = groups.end.min(first + length);
            let strip = |second: usize| {
                let (from, to) = (first.max(second * sets), end.min((second + 1) * sets));
                let columns = &columns.sets[1][from % sets..][..to - from];
                Strip {
                    start: [second, from % sets],
                    rows: rows.sets[1][second],
                    columns,
                    groups: from - first..to - first,
                }
            };
            let strips: &Vec<Strip> = &(first / sets..end.div_ceil(sets)).map(strip).collect();
            tally.reset(rows.sets[0].len() * columns.sets[0].len());
            simd.run(Meet { n, parity: 1 - columns.parity, strips, tree, tally, scratch, budget })?;
            simd.run(Spread { tally, strips, band, columns, table });
        }
        Some(building)
    }
}

/// Copies the counters of a tally to their places in the table.
struct Spread<'a> {
    tally: &'a Tally,
    strips: &'a [Strip<'a>],
    band: &'a Band<'a>,
    columns: &'a ShapePairs,
    table: &'a mut Table,
}

impl Job for Spread<'_> {
    type Output = ();
    routines!();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { tally, strips, band, columns, table } = self;
        let (mut counters, sets) = (Counters::ZERO, columns.sets[0].len());
        let mut places = vec![0; strips.len()];
        for rows in band.firsts.clone() {
            for (place, strip) in places.iter_mut().zip(strips) {
                *place = table.start(band.part.shape(rows, strip.start[0])) + columns.shape(0, strip.start[1]);
            }
            for set in 0..sets {
                tally.read::<V::Vector256>(rows * sets + set, &mut counters);
                for (place, strip) in places.iter_mut().zip(strips) {
                    counters
                        .copy::<V::Vector256>(strip.groups.start, &mut table.factors[*place..][..strip.groups.len()]);
                    *place += columns.sets[1].len();
                    // The table is far larger than the nearest caches.
                    let soon = table.factors.get(*place + columns.sets[1].len()..).unwrap_or_default();
                    soon.iter().take(strip.groups.len()).step_by(16).for_each(V::Vector256::prefetch);
                }
            }
        }
    }
}
