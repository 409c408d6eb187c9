//! A list goes down a tree, thins out at every branch, and is counted against each leaf.

use std::ops::Range;

use linefree_run::Budget;

use super::super::vector::{Job, Vector, Vector256, routines};
use super::adder::{AddUp, ByLength};
use super::list::{List, crossings};
use super::sheet::{Enter, Sheet};
use super::stock::Stock;
use super::tables::Tables;
use super::tally::Tally;
use super::tree::{Step, Tree};

#[derive(Default)]
pub(super) struct Scratch {
    /// What is left of each strip's list at each depth.
    lists: Vec<Vec<List>>,
    pub stock: Stock,
    tables: Tables,
    by_length: ByLength,
    sheet: Sheet,
}

/// Neighbouring groups of a tally that have the same rows, and so make one list.
pub(super) struct Strip<'a> {
    /// The numbers of its rows and of its first columns among the second sets.
    pub start: [usize; 2],
    pub rows: u32,
    pub columns: &'a [u32],
    pub groups: Range<usize>,
}

/// Counts the pairs that share no diagonal, for each group of the tree and each group of the strips.
pub(super) struct Meet<'a> {
    pub n: usize,
    /// That of the strips' columns.
    pub parity: usize,
    pub strips: &'a [Strip<'a>],
    pub tree: &'a Tree,
    pub tally: &'a mut Tally,
    pub scratch: &'a mut Scratch,
    pub budget: &'a Budget,
}

impl Job for Meet<'_> {
    type Output = Option<()>;
    routines!();

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<()> {
        let Self { n, parity, strips, tree, tally, scratch, budget } = self;
        let Scratch { lists, stock, tables, by_length, sheet } = scratch;
        lists.resize_with(lists.len().max(strips.len()), Vec::new);
        let lists = &mut lists[..strips.len()];
        for (lists, strip) in lists.iter_mut().zip(strips) {
            lists.resize_with(2 * n + 1, List::default);
            lists[0].fill::<V::Vector256>(stock, n, strip.rows, strip.columns, budget)?;
        }
        let crossings: Vec<_> = strips.iter().map(|strip| crossings(n, strip.rows, parity)).collect();
        sheet.resize(strips[strips.len() - 1].groups.end);
        let mut leaves = tree.avoiding.chunks_exact(2 * n + 1).zip(&tree.groups).peekable();
        for (number, &step) in tree.steps.iter().enumerate() {
            if number % 64 == 0 && budget.exhausted() {
                return None;
            }
            match step {
                Step::Branch { depth, diagonal } => {
                    for (lists, crossings) in lists.iter_mut().zip(&crossings) {
                        let (above, below) = lists.split_at_mut(usize::from(depth) + 1);
                        below[0].filter::<V::Lanes>(&above[usize::from(depth)], crossings[usize::from(diagonal)]);
                    }
                }
                Step::Leaf { shared } => {
                    let (avoiding, groups) = leaves.next().expect("each leaf has its lanes");
                    if let Some(&(avoiding, groups)) = leaves.peek() {
                        avoiding.iter().for_each(V::Vector256::prefetch);
                        V::Vector256::prefetch(groups);
                    }
                    let depth = shared.count_ones() as usize;
                    if lists.iter().all(|lists| lists[depth].len() == 0) {
                        continue;
                    }
                    for (lists, strip) in lists.iter().zip(strips) {
                        tables.fill::<V>(n, strip.rows, parity, shared, avoiding);
                        let (list, first) = (&lists[depth], strip.groups.start);
                        AddUp { list, tables, first, sheet, by_length }.with::<V>(Tables::pairs(strip.rows));
                    }
                    V::run_apart(Enter { sheet, rows: groups, tally });
                }
            }
        }
        Some(())
    }
}
