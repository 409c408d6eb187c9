//! Many nodes of an unrecorded tree at once, one in each lane of a vector.
//!
//! Nodes that are near each other on the stack have nearly the same open rows, so one pass over
//! those rows can serve them all, in loops that the compiler turns into vector instructions. The
//! method is that of `lp`; a decided cell has a level so low that its primal value stays 0. The weights
//! are then cut to integers and given to the checker.

use std::array::from_fn;
use std::sync::Arc;

use itertools::izip;
use linefree_model::cover::Assignment;
use linefree_run::meter::Meter;
use multiversion::multiversion;

use super::decision::{Decision, Node};
use super::score;
use crate::lp::STEP;
use crate::model::Cover;

const LANES: usize = 8;
const PASSES: usize = 14;
/// How often in a row a node may go back for more passes.
const MAX_RETRIES: u8 = 5;
/// The integer weight that counts as 1. A weight is cut off at 128 times this.
const WHOLE: u32 = 1 << 15;

const NO_ROW: u32 = u32::MAX;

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

pub trait Batch {
    /// Settles or splits the nodes on top of the stack. Returns a board, if one is below the target.
    fn step(&mut self, decision: &Decision, stack: &mut Vec<Node>, meter: &mut Meter) -> Option<Vec<u32>>;
}

impl dyn Batch {
    /// `None` unless the rows are short clauses, and the cells cheap.
    pub fn new(cover: &Cover) -> Option<Box<Self>> {
        let fits = cover.costs.iter().all(|&cost| cost <= 16);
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
    costs: Vec<f32>,
    rows: Vec<Row<K>>,
    /// For each cell, 1 where it is open and -100 where it is removed, so that a row's sum tells both.
    states: Vec<Floats>,
    primals: Vec<Floats>,
    urgencies: Vec<Floats>,
    levels: Vec<Floats>,
    /// The integer weights of `rows`, and those of one lane as the checker takes them.
    wholes: Vec<[u32; LANES]>,
    weights: Vec<(u32, u32)>,
    slacks: Vec<i64>,
}

impl<const K: usize> Lanes<K> {
    fn new(cover: &Cover) -> Self {
        let padded = |row: &[u32]| from_fn(|at| row.get(at).map_or(cover.variables(), |&cell| cell as usize) as u16);
        let (clauses, zeros) = (cover.rows.iter().map(padded).collect(), vec![[0.0; LANES]; cover.variables() + 1]);
        Self {
            clauses,
            costs: cover.costs.iter().map(|&cost| cost as f32).chain([1.0]).collect(),
            rows: vec![],
            states: zeros.clone(),
            primals: zeros.clone(),
            urgencies: zeros.clone(),
            levels: zeros,
            wholes: vec![],
            weights: vec![(0, 0); cover.rows.len() + 1],
            slacks: vec![],
        }
    }

    /// Takes up the nodes. Gives for each whether it has a row still to break, and a row that it cannot break, if any.
    #[inline(always)]
    fn load(
        &mut self,
        assignments: [&[Assignment]; LANES],
        primals: [&[f32]; LANES],
        weights: [&[f32]; LANES],
    ) -> ([bool; LANES], [u32; LANES]) {
        for lane in 0..LANES {
            for (state, &assignment) in self.states.iter_mut().zip(assignments[lane]) {
                state[lane] = [1.0, -100.0, 0.0][assignment as usize];
            }
            self.primals.iter_mut().zip(primals[lane]).for_each(|(lanes, &primal)| lanes[lane] = primal);
        }
        for (state, primal, level, cost) in izip!(&self.states, &mut self.primals, &mut self.levels, &self.costs) {
            *primal = each(|lane| primal[lane] * positive(state[lane]));
            *level = each(|lane| if state[lane] > 0.0 { primal[lane] - STEP * cost } else { -1e9 });
        }
        let weights = weights.map(|weights| &weights[..self.clauses.len()]);
        let (mut unfinished, mut stuck) = ([false; LANES], [NO_ROW; LANES]);
        self.rows.clear();
        for (number, &cells) in (0..).zip(&self.clauses) {
            let mut open = [0.0; LANES];
            for &cell in &cells {
                let state = &self.states[usize::from(cell)];
                open = each(|lane| open[lane] + state[lane]);
            }
            if each(|lane| open[lane] < 0.0) == [true; LANES] {
                continue;
            }
            unfinished = each(|lane| unfinished[lane] | (open[lane] > 0.0));
            stuck = each(|lane| if open[lane] == 0.0 { number } else { stuck[lane] });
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
        for (level, primal) in levels.iter_mut().zip(&mut self.primals) {
            let next = each(|lane| clamped(level[lane]));
            (*level, *primal) = (each(|lane| level[lane] + next[lane] - primal[lane]), next);
        }
    }

    #[inline(always)]
    fn weigh_cells(&mut self) {
        let (primals, urgencies) = (&self.primals[..], &mut self.urgencies[..]);
        urgencies.fill([0.0; LANES]);
        for &Row { rate, ref cells, .. } in &self.rows {
            let mut lack = [1.0; LANES];
            for &cell in cells {
                let primal = primals[usize::from(cell)];
                lack = each(|lane| lack[lane] - primal[lane]);
            }
            for &cell in cells {
                let (primal, urgency) = (primals[usize::from(cell)], &mut urgencies[usize::from(cell)]);
                *urgency = each(|lane| urgency[lane] + score::of_row(rate[lane], lack[lane] + primal[lane]));
            }
        }
        for (urgency, primal) in urgencies.iter_mut().zip(primals) {
            *urgency = each(|lane| urgency[lane] * score::doubt(primal[lane]));
        }
    }

    #[inline(always)]
    fn round_weights(&mut self) {
        // Adding 2^23 leaves a whole number in the low bits of a float.
        const SHIFT: f32 = (1 << 23) as f32;
        self.wholes.resize(self.rows.len(), [0; LANES]);
        for (row, whole) in self.rows.iter().zip(&mut self.wholes) {
            let capped = each(|lane| clamped(row.weight[lane] / (128.0 * STEP)));
            *whole = each(|lane| (capped[lane] * (128 * WHOLE) as f32 + SHIFT).to_bits() - SHIFT.to_bits());
        }
    }
}

impl<const K: usize> Batch for Lanes<K> {
    fn step(&mut self, decision: &Decision, stack: &mut Vec<Node>, meter: &mut Meter) -> Option<Vec<u32>> {
        #[multiversion(targets("x86_64+avx2"))]
        fn widest<const K: usize>(
            lanes: &mut Lanes<K>,
            decision: &Decision,
            stack: &mut Vec<Node>,
            meter: &mut Meter,
        ) -> Option<Vec<u32>> {
            lanes.settle(decision, stack, meter)
        }
        widest(self, decision, stack, meter)
    }
}

impl<const K: usize> Lanes<K> {
    #[inline(always)]
    fn settle(&mut self, decision: &Decision, stack: &mut Vec<Node>, meter: &mut Meter) -> Option<Vec<u32>> {
        let nodes = stack.split_off(stack.len().saturating_sub(LANES));
        let lanes: [_; LANES] = each(|lane| &nodes[lane.min(nodes.len() - 1)]);
        let (unfinished, stuck) = self.load(
            lanes.map(|node| node.case.assignments()),
            lanes.map(|node| &node.hints.point.primal[..]),
            lanes.map(|node| &node.hints.point.dual[..]),
        );
        for _ in 0..PASSES {
            self.pass();
        }
        self.weigh_cells();
        self.round_weights();
        meter.spend((PASSES + 13) * 2 * (K * self.rows.len() + self.costs.len()));
        let priced = self.primals.iter().zip(&self.costs);
        let primal_costs =
            priced.fold([0.0; LANES], |sum, (primal, cost)| each(|lane| sum[lane] + primal[lane] * cost));
        let (tree, allowed) = (&decision.tree, decision.target() as f32 - 1.0);
        for (lane, Node { case, mut hints }) in nodes.into_iter().enumerate() {
            let mut count = 0;
            for (row, whole) in self.rows.iter().zip(&self.wholes) {
                self.weights[count] = (row.number, whole[lane]);
                count += usize::from(whole[lane] > 0);
            }
            let cost = tree.cost(&case) as f32 + primal_costs[lane];
            let narrowed = match stuck[lane] {
                NO_ROW => tree.weigh(case, WHOLE, &self.weights[..count], &mut self.slacks),
                row => tree.force(case, row),
            };
            let Some(case) = narrowed else { continue };
            if !unfinished[lane] {
                return Some(Node { case, hints }.removed());
            }
            tree.awaited(&case).for_each(|cell| self.urgencies[cell as usize][lane] *= score::AWAITED);
            let (point, mut choice, mut best) = (Arc::make_mut(&mut hints.point), None, 0.0);
            point.primal.iter_mut().zip(&self.primals).for_each(|(primal, lanes)| *primal = lanes[lane]);
            for (cell, &assignment, urgency) in izip!(0.., case.assignments(), &self.urgencies) {
                if urgency[lane] > best && assignment == Assignment::Open {
                    (choice, best) = (Some(cell), urgency[lane]);
                }
            }
            self.rows.iter().for_each(|row| point.dual[row.number as usize] = row.weight[lane] * (1.0 / STEP));
            // Primal values that cost too much foretell that more passes will close the node.
            hints.gap = allowed - cost;
            hints.retries = if hints.gap < 0.0 && hints.retries < MAX_RETRIES { hints.retries + 1 } else { 0 };
            match choice.filter(|_| hints.retries == 0) {
                Some(cell) => decision.split(Node { case, hints }, cell, stack),
                None => stack.push(Node { case, hints }),
            }
        }
        None
    }
}
