//! Which method finds a colour's factors, and in what pieces.

use super::super::counter::Slicing;
use super::super::layout::{Layout, quarters};
use super::super::split::terms::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS, Terms, placements_in_a_group};
use super::join::{self, GROUPS};
use super::table::Band;
use super::vector::Simd;

/// A thread's memory unless the caller says otherwise. More gains little.
pub const USUAL_MEMORY: usize = 120_000_000;
/// With less for each, fewer threads run.
pub const LEAST_MEMORY: usize = 30_000_000;
/// A band of the join has about this many listed groups, so that its last list is a small share.
const GROUPS_IN_A_BAND: usize = 8 * GROUPS;

pub fn knob(name: &str, usual: f64) -> f64 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(usual)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Join,
    Search,
}

impl Method {
    pub(super) fn faster(terms: &Terms, colour: usize, _simd: Simd) -> Self {
        let queens = (terms.queens(EVEN_ROWS, colour) + terms.queens(ODD_ROWS, colour)) as usize;
        if queens as f64 >= knob("SQ", 15.0) { Self::Search } else { Self::Join }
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

/// The fewest slices that fit the memory and make no tree too large.
pub(super) fn slicing(terms: &Terms, methods: [Method; 2], memory: usize) -> Slicing {
    // Crossed, black's trees outlast a unit as white's do. But a search needs the odd columns in its second quarter.
    let crossed = methods[1] == Method::Join && (!terms.necklaces || knob("CROSS", 1.0) > 0.0);
    let families = [EVEN_COLUMNS, ODD_COLUMNS].map(|axis| terms.families(axis).map(<[_]>::len).collect::<Vec<_>>());
    let mut parts = [1, 1];
    loop {
        let mut sets = terms.axes.each_ref().map(Vec::len);
        for (side, families) in families.iter().enumerate() {
            let slices = families.chunks(families.len().div_ceil(parts[side]));
            sets[EVEN_COLUMNS + side] = slices.map(|slice| slice.iter().sum()).fold(0, usize::max);
        }
        let needs = [0, 1].map(|colour| Needs::new(terms, sets, colour, methods[colour], crossed));
        let columns = sets[EVEN_COLUMNS] * sets[ODD_COLUMNS] * (1 + usize::from(terms.necklaces));
        let bytes = needs[0].kept + needs[1].kept + needs[0].passing.max(needs[1].passing) + 12 * columns;
        let longer = usize::from(
            sets[ODD_COLUMNS] as f64 > knob("DC", 4.0) * sets[EVEN_COLUMNS] as f64
                && !methods.contains(&Method::Search),
        );
        let too_large = needs.iter().filter_map(|needs| needs.axis_of_oversized_tree).map(|axis| axis - EVEN_COLUMNS);
        let mut sides = too_large.chain([longer, 1 - longer].into_iter().filter(|_| bytes > memory));
        match sides.find(|&side| parts[side] < families[side].len()) {
            Some(side) => parts[side] += parts[side].div_ceil(4),
            None => return Slicing { parts, crossed, bytes },
        }
    }
}

/// The memory of one colour in a slice.
struct Needs {
    /// The bytes of its table and its trees.
    kept: usize,
    /// The bytes that the other colour can use again.
    passing: usize,
    axis_of_oversized_tree: Option<usize>,
}

impl Needs {
    /// `sets` are the choices of each axis in the slice.
    fn new(terms: &Terms, sets: [usize; 4], colour: usize, method: Method, crossed: bool) -> Self {
        let [rows, columns] = quarters(crossed)[colour];
        // Among necklaces, the share of the sets that hold line 0.
        let leading = f64::from(terms.queens(EVEN_ROWS, colour)) / (terms.n / 2) as f64;
        let (shapes, trees) = if terms.necklaces { (2.0 * leading, (1.0 + leading).powi(2)) } else { (1.0, 1.0) };
        let [first, second] = rows.map(|axis| placements_in_a_group(terms.n, terms.queens(axis, colour)));
        let held_rows = match (colour, method) {
            (0, Method::Search) => sets[rows[1]] as f64,
            (0, Method::Join) => {
                (sets[rows[0]] * seconds_in_a_band(sets[rows[1]], sets[columns[1]].div_ceil(2))) as f64
            }
            _ => shapes * (sets[rows[0]] * sets[rows[1]]) as f64,
        };
        let table = 4.0 * held_rows * shapes * (sets[columns[0]] * sets[columns[1]]) as f64;
        if method == Method::Search {
            let passing = super::search::bytes(first);
            return Self { kept: table as usize, passing, axis_of_oversized_tree: None };
        }
        let groups = sets[rows[0]] * sets[columns[0]];
        let [tree, passing] = join::bytes(groups, [first, second]);
        let axis_of_oversized_tree =
            (groups as f64 > knob("TG", join::MOST_GROUPS_IN_A_TREE as f64)).then_some(columns[0]);
        Self { kept: (table + trees * tree as f64) as usize, passing, axis_of_oversized_tree }
    }
}
