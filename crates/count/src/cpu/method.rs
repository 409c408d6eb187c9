//! Which method finds a colour's factors, and in what pieces.

use std::ops::RangeInclusive;

use super::join::{self, GROUPS};
use super::table::{Band, ROWS_AT_ONCE};
use super::vector::Simd;
use crate::counter::Slicing;
use crate::layout::{Layout, quarters};
use crate::split::terms::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS, Terms, placements_in_a_group};

/// A thread's memory unless the caller says otherwise. More gains little.
pub const USUAL_MEMORY: usize = 120_000_000;
/// With less for each, fewer threads run.
pub const LEAST_MEMORY: usize = 30_000_000;
/// The tables have so much even where a search takes all of a thread's memory.
const LEAST_BESIDE_A_SEARCH: usize = 2_000_000;
/// A band of the join has at least so many lists, and up to so many if its last one would be a large share.
const LISTS_IN_A_BAND: RangeInclusive<usize> = 2..=8;
/// A tree that serves one unit is no larger, since building it takes much memory.
const MOST_PLACEMENTS_IN_A_PASSING_TREE: f64 = 8e6;
/// White's crossed trees come again with each span of even rows. They are kept if all of them take no more bytes.
const MOST_KEPT_FOR_A_CLASS: f64 = 40e6;

/// With fewer odd columns in a slice, lists grow short, and each pays for its own tables.
const LEAST_LISTED_SETS: usize = GROUPS;

/// A colour is crowded, and a search beats the join, from this many queens more than a quarter of the side.
const CROWDED: f64 = 8.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Join,
    Search,
}

impl Method {
    /// The `wanted` method if it can do the work, and otherwise the faster one.
    pub(super) fn choose(terms: &Terms, colour: usize, simd: Simd, wanted: Option<Self>) -> Self {
        let queens = [EVEN_ROWS, ODD_ROWS].map(|axis| terms.queens(axis, colour));
        // On smaller boards a search has too few placements. With four lanes it takes two to four times as long.
        let search_can_pay = match simd {
            Simd::Avx512 => terms.n >= 20,
            Simd::Avx2 => terms.n >= 21,
            Simd::Neon | Simd::Plain => false,
        };
        let crowded = f64::from(queens[0] + queens[1]) >= CROWDED + terms.n as f64 / 4.0;
        match wanted {
            _ if queens[0].max(queens[1]) > join::MOST_LISTED_QUEENS => Self::Search,
            Some(wanted) => wanted,
            None if crowded && search_can_pay => Self::Search,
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
    let evenly = |lists: usize| seconds.div_ceil(seconds.div_ceil((lists * GROUPS).div_ceil(listed_columns)));
    let fills_its_lists =
        |span: &usize| 8 * span * listed_columns >= 7 * (span * listed_columns).next_multiple_of(GROUPS);
    LISTS_IN_A_BAND.map(evenly).find(fills_its_lists).unwrap_or(evenly(*LISTS_IN_A_BAND.end()))
}

/// What a thread has to work with.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub memory: usize,
    /// The part of a tree that falls to this thread, if neighbouring units use the same one.
    pub tree_share: f64,
}

/// The fewest slices that fit a thread's memory and make no tree too large.
///
/// A join costs least with its smaller quarter in the tree, and with a large tree. So where they fit, colours are
/// crossed: all odd columns go in the tree. On an odd board, that also gives white's tree the fewer queens.
pub(super) fn slicing(terms: &Terms, methods: [Method; 2], room: Room) -> Slicing {
    let families = [EVEN_COLUMNS, ODD_COLUMNS].map(|axis| terms.families(axis).map(<[_]>::len).collect::<Vec<_>>());
    let sets = |parts: [usize; 2]| {
        let mut sets = terms.axes.each_ref().map(Vec::len);
        for (side, families) in families.iter().enumerate() {
            let slices = families.chunks(families.len().div_ceil(parts[side]));
            sets[EVEN_COLUMNS + side] = slices.map(|slice| slice.iter().sum()).fold(0, usize::max);
        }
        sets
    };
    let attempt =
        |parts: [usize; 2], crossed: [bool; 2]| Attempt::new(terms, methods, room, sets(parts), parts, crossed);
    let more = |parts: usize| parts + parts.div_ceil(4);

    // A search needs the odd columns second, and all of them at once.
    let joined = methods.map(|method| method == Method::Join);
    if terms.n % 2 == 1 && joined == [true; 2] {
        let is_wide = |&odd_parts: &usize| odd_parts == 1 || sets([1, odd_parts])[ODD_COLUMNS] >= LEAST_LISTED_SETS;
        let odd_parts = std::iter::successors(Some(1), |&parts| Some(more(parts))).take_while(is_wide);
        let mut attempts = odd_parts.flat_map(|parts| [true, false].map(|black| attempt([1, parts], [true, black])));
        if let Some(fitting) = attempts.find(|attempt| attempt.fits) {
            return fitting.slicing;
        }
    }
    if let Some(fitting) = Some(attempt([1, 1], [false, joined[1]])).filter(|attempt| attempt.fits) {
        return fitting.slicing;
    }
    let mut parts = [1, 1];
    loop {
        let Attempt { slicing, fits, oversized } = attempt(parts, [false; 2]);
        // Trees are of the even columns.
        let odd_first = !oversized && joined == [true; 2] && sets(parts)[ODD_COLUMNS] > LEAST_LISTED_SETS;
        let sides = [usize::from(odd_first), usize::from(!odd_first)];
        match sides.into_iter().find(|&side| parts[side] < families[side].len()) {
            Some(side) if !fits => parts[side] = more(parts[side]),
            _ => return slicing,
        }
    }
}

struct Attempt {
    slicing: Slicing,
    fits: bool,
    /// Whether a tree is too large, whatever the memory.
    oversized: bool,
}

impl Attempt {
    /// `sets` are the choices of each axis in a slice.
    fn new(
        terms: &Terms,
        methods: [Method; 2],
        room: Room,
        sets: [usize; 4],
        parts: [usize; 2],
        crossed: [bool; 2],
    ) -> Self {
        // Neighbouring units have the same even rows. Threads that go through several trees in a unit are seldom at the
        // same one.
        let shared = [!crossed[0] && parts[0] == 1, crossed[1] && parts[1] == 1];
        let [white, black] = [0, 1].map(|colour| {
            let tree_share = if shared[colour] { room.tree_share } else { 1.0 };
            Needs::new(terms, sets, colour, methods[colour], crossed, tree_share)
        });
        let kept = white_trees_to_keep(terms, room).filter(|_| crossed[0]);
        let columns = sets[EVEN_COLUMNS] * sets[ODD_COLUMNS] * (1 + usize::from(terms.necklaces));
        let held = white.kept + black.kept + kept.unwrap_or(0.0);
        let bytes = (held + white.passing.max(black.passing)) as usize + 12 * columns;
        let oversized = [&white, &black].into_iter().enumerate().any(|(colour, needs)| {
            let passing = crossed[colour] && !shared[colour];
            needs.groups > join::MOST_GROUPS_IN_A_TREE
                || passing && needs.placements > MOST_PLACEMENTS_IN_A_PASSING_TREE
        });
        // No slice makes a search smaller, and each slice of the odd columns repeats it.
        let searches = [&white, &black].into_iter().zip(methods).filter(|&(_, method)| method == Method::Search);
        let memory =
            searches.map(|(needs, _)| needs.passing as usize + LEAST_BESIDE_A_SEARCH).fold(room.memory, usize::max);
        let lasting = [shared[0] && parts[1] == 1 || kept.is_some(), shared[1]];
        Self { slicing: Slicing { parts, crossed, lasting, bytes }, fits: bytes <= memory && !oversized, oversized }
    }
}

/// The bytes of all crossed trees of white in a class, if they are worth keeping.
pub(super) fn white_trees_to_keep(terms: &Terms, room: Room) -> Option<f64> {
    let queens = terms.queens(ODD_ROWS, 0);
    let sets = (0..queens as usize).fold(1, |ways, at| ways * (terms.n / 2 - at) / (at + 1));
    let [bytes, ..] = join::bytes(sets * sets, [placements_in_a_group(terms.n, queens); 2]);
    Some(bytes).filter(|&bytes| bytes <= MOST_KEPT_FOR_A_CLASS.min(room.memory as f64 / 4.0))
}

/// The most parts of the odd columns that leave the join's trees as they are, and most of its lists full.
pub(super) fn narrowest(terms: &Terms, methods: [Method; 2], slicing: Slicing) -> Option<usize> {
    /// On smaller boards a few rows on all columns are a short sample already.
    const LEAST_SIDE: usize = 25;
    const LISTS: usize = 3;
    let [even_rows, odd_rows, _, odd_columns] = terms.axes.each_ref().map(Vec::len);
    let parts = (odd_columns * even_rows.min(odd_rows)).div_ceil(LISTS * GROUPS);
    (terms.n >= LEAST_SIDE && methods == [Method::Join; 2] && slicing.crossed == [false; 2])
        .then(|| parts.max(slicing.parts[1]))
}

/// What one colour needs in a slice.
struct Needs {
    /// The bytes of its table and its trees.
    kept: f64,
    /// The bytes that the other colour can use again.
    passing: f64,
    /// The size of its largest tree.
    groups: usize,
    placements: f64,
}

impl Needs {
    /// `sets` are the choices of each axis in the slice.
    fn new(
        terms: &Terms,
        sets: [usize; 4],
        colour: usize,
        method: Method,
        crossed: [bool; 2],
        tree_share: f64,
    ) -> Self {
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
            return Self { kept: table, passing: super::search::bytes(placements[0]), groups: 0, placements: 0.0 };
        }
        let groups = sets[rows[0]] * sets[columns[0]];
        let [tree, building, using] = join::bytes(groups, placements);
        let (kept, passing) = (table + tree_share * trees * tree, tree_share * building + using);
        Self { kept, passing, groups, placements: groups as f64 * placements[0] }
    }
}
