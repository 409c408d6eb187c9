//! Which method finds a colour's factors, and in what pieces.

use super::join::{self, GROUPS};
use super::table::{Band, ROWS_AT_ONCE};
use crate::counter::Slicing;
use crate::layout::{Layout, quarters};
use crate::split::terms::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS, Terms, placements_in_a_group};

/// A thread's memory unless the caller says otherwise. More gains little.
pub const USUAL_MEMORY: usize = 120_000_000;
/// With less for each, fewer threads run.
pub const LEAST_MEMORY: usize = 30_000_000;
/// The tables have so much even where a search takes all of a thread's memory.
const LEAST_BESIDE_A_SEARCH: usize = 2_000_000;
/// A band of the join has about this many listed groups, so that its last list is a small share.
const GROUPS_IN_A_BAND: usize = 8 * GROUPS;

/// With fewer odd columns in a slice, lists grow short, and each pays for its own tables.
const LEAST_LISTED_SETS: usize = GROUPS;

/// A colour is crowded, and a search beats the join, from this many queens for each line of the board.
const CROWDED: f64 = 0.61;
/// On smaller boards a search has too few placements to fill its vectors.
const LEAST_SEARCHED_SIDE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Join,
    Search,
}

impl Method {
    /// The `wanted` method if it can do the work, and otherwise the faster one.
    pub(super) fn choose(terms: &Terms, colour: usize, wanted: Option<Self>) -> Self {
        let queens = [EVEN_ROWS, ODD_ROWS].map(|axis| terms.queens(axis, colour));
        let crowded = terms.n >= LEAST_SEARCHED_SIDE && f64::from(queens[0] + queens[1]) >= CROWDED * terms.n as f64;
        match wanted {
            _ if queens[0].max(queens[1]) > join::MOST_LISTED_QUEENS => Self::Search,
            Some(wanted) => wanted,
            None if crowded => Self::Search,
            None => Self::Join,
        }
    }

    /// The bands that hold the rows that the terms need.
    pub(super) fn bands<'a>(self, layout: &'a Layout, colour: usize) -> Vec<Band<'a>> {
        let (factors, needed) = (&layout.colours[colour], layout.needed(colour));
        let listed = factors.columns.parts.iter().map(|part| part.sets[1].len()).min().unwrap_or(1);
        let mut bands = vec![];
        for part in &factors.rows.parts {
            let [firsts, seconds] = part.sets.each_ref().map(Vec::len);
            let span = seconds_in_a_band(seconds, listed);
            match self {
                Self::Join => bands.extend((0..seconds).step_by(span).map(|start| Band {
                    part,
                    firsts: 0..firsts,
                    seconds: start..seconds.min(start + span),
                })),
                Self::Search => {
                    for first in 0..firsts {
                        let mut wanted = (0..seconds).filter(|&second| needed[part.shape(first, second)]);
                        let Some(start) = wanted.next() else { continue };
                        let seconds = start..wanted.next_back().unwrap_or(start) + 1;
                        bands.push(Band { part, firsts: first..first + 1, seconds });
                    }
                }
            }
        }
        bands.retain(|band| band.shapes().any(|shape| needed[shape]));
        bands
    }
}

fn seconds_in_a_band(seconds: usize, listed_columns: usize) -> usize {
    seconds.div_ceil(seconds.div_ceil(GROUPS_IN_A_BAND.div_ceil(listed_columns)))
}

/// The fewest slices that fit a thread's memory and make no tree too large. `tree_share` is the part of white's trees
/// that falls to a thread, where neighbouring units use the same ones.
pub(super) fn slicing(terms: &Terms, methods: [Method; 2], memory: usize, tree_share: f64) -> Slicing {
    let families = [EVEN_COLUMNS, ODD_COLUMNS].map(|axis| terms.families(axis).map(<[_]>::len).collect::<Vec<_>>());
    // Crossed, black's trees outlast a unit as white's do, but not a slice. A search needs the odd columns second.
    let (mut parts, mut crossed) = ([1, 1], methods[1] == Method::Join);
    loop {
        let mut sets = terms.axes.each_ref().map(Vec::len);
        for (side, families) in families.iter().enumerate() {
            let slices = families.chunks(families.len().div_ceil(parts[side]));
            sets[EVEN_COLUMNS + side] = slices.map(|slice| slice.iter().sum()).fold(0, usize::max);
        }
        // Threads that go through several sets of trees in a unit are seldom at the same one.
        let shares = [parts[0] == 1, crossed].map(|shared| if shared { tree_share } else { 1.0 });
        let [white, black] =
            [0, 1].map(|colour| Needs::new(terms, sets, colour, methods[colour], crossed, shares[colour]));
        let columns = sets[EVEN_COLUMNS] * sets[ODD_COLUMNS] * (1 + usize::from(terms.necklaces));
        let bytes = (white.kept + black.kept + white.passing.max(black.passing)) as usize + 12 * columns;
        let oversized = white.groups.max(black.groups) > join::MOST_GROUPS_IN_A_TREE;
        // No slice makes a search smaller, and each slice of the odd columns repeats it.
        let searches = [&white, &black].into_iter().zip(methods).filter(|&(_, method)| method == Method::Search);
        let room = searches.map(|(needs, _)| needs.passing as usize + LEAST_BESIDE_A_SEARCH).fold(memory, usize::max);
        if bytes <= room && !oversized {
            return Slicing { parts, crossed, bytes };
        }
        if std::mem::take(&mut crossed) {
            continue;
        }
        // A search finds all odd columns at once, and trees are of the even ones.
        let odd_first = !oversized && !methods.contains(&Method::Search) && sets[ODD_COLUMNS] > LEAST_LISTED_SETS;
        match [usize::from(odd_first), usize::from(!odd_first)]
            .into_iter()
            .find(|&side| parts[side] < families[side].len())
        {
            Some(side) => parts[side] += parts[side].div_ceil(4),
            None => return Slicing { parts, crossed, bytes },
        }
    }
}

/// The most parts of the odd columns that leave the join's trees as they are, and most of its lists full.
pub(super) fn narrowest(terms: &Terms, methods: [Method; 2], slicing: Slicing) -> Option<usize> {
    /// On smaller boards a few rows on all columns are a short sample already.
    const LEAST_SIDE: usize = 25;
    const LISTS: usize = 3;
    let [even_rows, odd_rows, _, odd_columns] = terms.axes.each_ref().map(Vec::len);
    let parts = (odd_columns * even_rows.min(odd_rows)).div_ceil(LISTS * GROUPS);
    (terms.n >= LEAST_SIDE && methods == [Method::Join; 2] && !slicing.crossed).then(|| parts.max(slicing.parts[1]))
}

/// What one colour needs in a slice.
struct Needs {
    /// The bytes of its table and its trees.
    kept: f64,
    /// The bytes that the other colour can use again.
    passing: f64,
    /// Those of its largest tree.
    groups: usize,
}

impl Needs {
    /// `sets` are the choices of each axis in the slice.
    fn new(terms: &Terms, sets: [usize; 4], colour: usize, method: Method, crossed: bool, tree_share: f64) -> Self {
        let [rows, columns] = quarters(crossed)[colour];
        // Among necklaces, the share of the sets that hold line 0.
        let leading = f64::from(terms.queens(EVEN_ROWS, colour)) / (terms.n / 2) as f64;
        let (shapes, trees) = if terms.necklaces { (2.0 * leading, (1.0 + leading).powi(2)) } else { (1.0, 1.0) };
        let placements = rows.map(|axis| placements_in_a_group(terms.n, terms.queens(axis, colour)));
        let held_rows = match (colour, method) {
            (0, Method::Search) => sets[rows[1]] as f64,
            (0, Method::Join) => {
                (sets[rows[0]] * seconds_in_a_band(sets[rows[1]], sets[columns[1]].div_ceil(2))) as f64
            }
            _ => shapes * (sets[rows[0]] * sets[rows[1]]) as f64,
        };
        // The product interleaves some rows besides.
        let table = 4.0 * (held_rows + ROWS_AT_ONCE as f64) * shapes * (sets[columns[0]] * sets[columns[1]]) as f64;
        if method == Method::Search {
            return Self { kept: table, passing: super::search::bytes(placements[0]), groups: 0 };
        }
        let groups = sets[rows[0]] * sets[columns[0]];
        let [tree, building, using] = join::bytes(groups, placements);
        Self { kept: table + tree_share * trees * tree, passing: tree_share * building + using, groups }
    }
}
