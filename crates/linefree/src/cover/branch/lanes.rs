//! Many nodes of an unrecorded tree at once, one in each lane of a vector.
//!
//! Nodes that are near each other on the stack have nearly the same open rows, so one pass over
//! those rows can serve them all, in loops that the compiler turns into vector instructions. The
//! method is that of `lp`; a decided cell has a level so low that its primal value stays 0. The weights
//! are then cut to integers, and only those close a node or decide a cell.

use std::array::from_fn;

use multiversion::multiversion;

use super::explore::{Decision, Explorer};
use crate::cover::lp::{Assignment, STEP};
use crate::cover::model::Cover;
use crate::run::meter::Meter;

const LANES: usize = 8;
const PASSES: usize = 10;
/// How often in a row a node may go back for more passes.
const MAX_RETRIES: u8 = 5;
/// How much more urgent a split is if it lets a board be compared with an image.
const AWAITED: f32 = 1.5;
/// The integer weight that counts as 1. A weight is cut off at 16 times this.
const WHOLE: i32 = 1 << 12;

type Floats = [f32; LANES];

/// Like `from_fn`, which is not always inlined, and would then lose the wider instructions of its caller.
#[inline(always)]
fn each<T: Copy>(value: impl Fn(usize) -> T) -> [T; LANES] {
    [value(0), value(1), value(2), value(3), value(4), value(5), value(6), value(7)]
}

#[inline(always)]
fn clamped(value: f32) -> f32 {
    positive(if value < 1.0 { value } else { 1.0 })
}

#[inline(always)]
fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

/// A row that some lane has still to break.
struct Row<const K: usize> {
    weight: Floats,
    /// 1 over its open cells, or 0 in the lanes where it is broken.
    rate: Floats,
    cells: [u16; K],
    number: u32,
}

#[derive(Clone, Copy, Default)]
struct Column {
    primal: Floats,
    /// 1 where the cell is open, and -100 where it is removed, so that a row's sum tells both.
    state: Floats,
    urgency: Floats,
    load: [i32; LANES],
}

pub trait Batch {
    /// Settles or splits the nodes on top of the stack. Returns a board, if one is below the target.
    fn step(&mut self, decision: &Decision, explorer: &mut Explorer, meter: &mut Meter) -> Option<Vec<u32>>;
}

impl dyn Batch {
    /// `None` unless the rows are short clauses, and a cell's cost and load fit in 32 bits.
    pub fn new(cover: &Cover) -> Option<Box<Self>> {
        let fits = cover.through.iter().all(|rows| rows.len() < 1 << 15) && cover.costs.iter().all(|&cost| cost <= 16);
        Some(match cover.rows.iter().map(<[u32]>::len).max().filter(|_| cover.is_clausal && fits)? {
            ..=3 => Box::new(Lanes::<3>::new(cover)),
            4 => Box::new(Lanes::<4>::new(cover)),
            5 => Box::new(Lanes::<5>::new(cover)),
            6 => Box::new(Lanes::<6>::new(cover)),
            _ => return None,
        })
    }
}

struct Lanes<const K: usize> {
    /// Short rows are filled up with one more cell, which is always kept.
    clauses: Vec<[u16; K]>,
    costs: Vec<i32>,
    rows: Vec<Row<K>>,
    columns: Vec<Column>,
    levels: Vec<Floats>,
}

impl<const K: usize> Lanes<K> {
    fn new(cover: &Cover) -> Self {
        let padded = |row: &[u32]| from_fn(|at| row.get(at).map_or(cover.variables(), |&cell| cell as usize) as u16);
        let clauses = cover.rows.iter().map(padded).collect();
        Self {
            clauses,
            costs: cover.costs.iter().map(|&cost| cost as i32).chain([1]).collect(),
            rows: vec![],
            columns: vec![Column::default(); cover.variables() + 1],
            levels: vec![[0.0; LANES]; cover.variables() + 1],
        }
    }

    /// Takes up the nodes. Gives for each whether it has a row still to break, and one that it cannot break.
    #[inline(always)]
    fn load(
        &mut self,
        assignments: [&[Assignment]; LANES],
        primals: [&[f32]; LANES],
        weights: [&[f32]; LANES],
    ) -> ([bool; LANES], [bool; LANES]) {
        for (cell, (column, level)) in self.columns.iter_mut().zip(&mut self.levels).enumerate() {
            let state = each(|lane| {
                assignments[lane].get(cell).map_or(0.0, |&assignment| [1.0, -100.0, 0.0][assignment as usize])
            });
            let primal: Floats =
                each(|lane| primals[lane].get(cell).map_or(0.0, |primal| primal * positive(state[lane])));
            *level = each(|lane| if state[lane] > 0.0 { primal[lane] - STEP * self.costs[cell] as f32 } else { -1e9 });
            *column = Column { primal, state, ..Column::default() };
        }
        let (mut unfinished, mut stuck) = ([false; LANES], [false; LANES]);
        self.rows.clear();
        for (number, &cells) in (0..).zip(&self.clauses) {
            let mut open = [0.0; LANES];
            for &cell in &cells {
                let state = &self.columns[usize::from(cell)].state;
                open = each(|lane| open[lane] + state[lane]);
            }
            if each(|lane| open[lane] < 0.0) == [true; LANES] {
                continue;
            }
            unfinished = each(|lane| unfinished[lane] | (open[lane] > 0.0));
            stuck = each(|lane| stuck[lane] | (open[lane] == 0.0));
            let rate = each(|lane| clamped(1.0 / (open[lane] + 1e-3)));
            let weight = each(|lane| weights[lane][number as usize]);
            let weight: Floats = each(|lane| if open[lane] > 0.0 { weight[lane] * STEP } else { 0.0 });
            for &cell in &cells {
                let level = &mut self.levels[usize::from(cell)];
                *level = each(|lane| level[lane] + weight[lane]);
            }
            self.rows.push(Row { weight, rate, cells, number });
        }
        (unfinished, stuck)
    }

    #[inline(always)]
    fn pass(&mut self) {
        let levels = &mut self.levels[..];
        for Row { weight, rate, cells, .. } in &mut self.rows {
            let mut lack = [1.0; LANES];
            for &cell in &*cells {
                let level = &levels[usize::from(cell)];
                lack = each(|lane| lack[lane] - positive(level[lane]));
            }
            let raised: Floats = each(|lane| positive(weight[lane] + lack[lane] * rate[lane]));
            let shift: Floats = each(|lane| raised[lane] - weight[lane]);
            for &cell in &*cells {
                let level = &mut levels[usize::from(cell)];
                *level = each(|lane| level[lane] + shift[lane]);
            }
            *weight = raised;
        }
        for (level, Column { primal, .. }) in levels.iter_mut().zip(&mut self.columns) {
            let next = each(|lane| clamped(level[lane]));
            (*level, *primal) = (each(|lane| level[lane] + next[lane] - primal[lane]), next);
        }
    }

    /// A split on a cell is urgent if its primal value is in doubt, and short rows would lack much without it.
    #[inline(always)]
    fn weigh_cells(&mut self) {
        for Row { rate, cells, .. } in &self.rows {
            let mut lack = [1.0; LANES];
            for &cell in cells {
                let primal = &self.columns[usize::from(cell)].primal;
                lack = each(|lane| lack[lane] - primal[lane]);
            }
            for &cell in cells {
                let Column { primal, urgency, .. } = &mut self.columns[usize::from(cell)];
                *urgency = each(|lane| urgency[lane] + rate[lane] * (0.1 + positive(lack[lane] + primal[lane])));
            }
        }
        for Column { primal, state, urgency, .. } in &mut self.columns {
            let doubt = |lane: usize| 0.01 + primal[lane].sqrt() * (1.0 - primal[lane]);
            *urgency = each(|lane| urgency[lane] * doubt(lane) * state[lane]);
        }
    }

    /// What the weights prove for each lane, in parts of [`WHOLE`], with the stones that are removed already.
    #[inline(always)]
    fn bounds(&mut self) -> [i64; LANES] {
        // Adding 2^23 leaves a whole number in the low bits of a float.
        const SHIFT: f32 = (1 << 23) as f32;
        let mut totals = [0; LANES];
        for row in &self.rows {
            let capped = each(|lane| clamped(row.weight[lane] / (16.0 * STEP)));
            let whole = each(|lane| ((capped[lane] * (16 * WHOLE) as f32 + SHIFT).to_bits() - SHIFT.to_bits()) as i32);
            totals = each(|lane| totals[lane] + i64::from(whole[lane]));
            for &cell in &row.cells {
                let load = &mut self.columns[usize::from(cell)].load;
                *load = each(|lane| load[lane] + whole[lane]);
            }
        }
        for (Column { state, load, .. }, cost) in self.columns.iter().zip(&self.costs) {
            let spare = |lane: usize| WHOLE * cost - load[lane];
            let met = |lane: usize| if state[lane] < 0.0 { spare(lane) } else { spare(lane).min(0) };
            totals = each(|lane| totals[lane] + i64::from(if state[lane] == 0.0 { 0 } else { met(lane) }));
        }
        totals
    }
}

impl<const K: usize> Batch for Lanes<K> {
    fn step(&mut self, decision: &Decision, explorer: &mut Explorer, meter: &mut Meter) -> Option<Vec<u32>> {
        #[multiversion(targets("x86_64+avx2"))]
        fn widest<const K: usize>(
            lanes: &mut Lanes<K>,
            decision: &Decision,
            explorer: &mut Explorer,
            meter: &mut Meter,
        ) -> Option<Vec<u32>> {
            lanes.settle(decision, explorer, meter)
        }
        widest(self, decision, explorer, meter)
    }
}

impl<const K: usize> Lanes<K> {
    #[inline(always)]
    fn settle(&mut self, decision: &Decision, explorer: &mut Explorer, meter: &mut Meter) -> Option<Vec<u32>> {
        let nodes = explorer.stack.split_off(explorer.stack.len().saturating_sub(LANES));
        let lanes: [_; LANES] = each(|lane| &nodes[lane.min(nodes.len() - 1)]);
        let (unfinished, stuck) = self.load(
            lanes.map(|node| &node.assignments[..]),
            lanes.map(|node| &node.point.primal[..]),
            lanes.map(|node| &node.point.dual[..]),
        );
        for _ in 0..PASSES {
            self.pass();
        }
        self.weigh_cells();
        meter.spend((PASSES + 13) * 2 * (K * self.rows.len() + self.columns.len()));
        let (bounds, allowed) = (self.bounds(), decision.target as i64 - 1);
        for (lane, mut node) in nodes.into_iter().enumerate() {
            let room = allowed * i64::from(WHOLE) - bounds[lane];
            if room < 0 || stuck[lane] {
                continue;
            }
            if !unfinished[lane] {
                return Some(node.removed());
            }
            for cell in node.leader.awaited(&decision.symmetries) {
                self.columns[cell as usize].urgency[lane] *= AWAITED;
            }
            let (mut cost, mut choice, mut best) = (0.0, None, 0.0);
            for (cell, (assignment, column)) in node.assignments.iter_mut().zip(&self.columns).enumerate() {
                let (primal, slack) = (column.primal[lane], i64::from(WHOLE * self.costs[cell] - column.load[lane]));
                node.point.primal[cell] = primal;
                cost += (primal + f32::from(*assignment == Assignment::Removed)) * self.costs[cell] as f32;
                if slack.abs() > room && *assignment == Assignment::Open {
                    *assignment = if slack > 0 { Assignment::Kept } else { Assignment::Removed };
                } else if column.urgency[lane] > best {
                    (choice, best) = (Some(cell as u32), column.urgency[lane]);
                }
            }
            self.rows.iter().for_each(|row| node.point.dual[row.number as usize] = row.weight[lane] * (1.0 / STEP));
            // Primal values that cost too much foretell that more passes will close the node.
            node.retries = if cost > allowed as f32 && node.retries < MAX_RETRIES { node.retries + 1 } else { 0 };
            match choice.filter(|_| node.retries == 0) {
                Some(cell) => explorer.split(decision, node, cell),
                None => explorer.stack.push(node),
            }
        }
        None
    }
}
