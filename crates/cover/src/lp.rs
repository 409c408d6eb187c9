//! The linear relaxation, solved roughly but fast, and from a warm start.
//!
//! Any dual solution, a weight on each row, gives a true bound (see the checker's `cover`), so nothing depends on
//! this converging. It is the proximal method of multipliers with one Gauss-Seidel pass between moves of the centre:
//! each cell has a level z = centre + STEP * (load - cost), its primal value is z clamped to 0..1, and a row in turn
//! shifts its weight until the primal values of its cells meet its need.

use std::sync::Arc;

use linefree_model::cover::Assignment;
use linefree_run::meter::Meter;

use super::model::System;
use super::watch::{Interrupted, Watch};

/// Values of the cells and weights of the rows, from which to go on.
#[derive(Clone)]
pub struct Point {
    pub primal: Vec<f32>,
    pub dual: Vec<f32>,
}

impl Point {
    pub fn origin(system: &System) -> Self {
        Self { primal: vec![0.0; system.variables()], dual: vec![0.0; system.rows.len()] }
    }
}

/// How far the primal values follow the loads in one pass.
pub const STEP: f32 = 1.6;

/// Cells are numbered in 16 bits, so that indexing needs no bounds check.
pub const MAX_CELLS: usize = 1 << 16;
/// Rows up to this length are grouped by it, and their loops unrolled.
const SHORT: usize = 7;

#[derive(Default)]
struct Group {
    cells: Vec<u16>,
    rows: Vec<u32>,
    /// Times STEP.
    weights: Vec<f32>,
    /// The length and the need of each row, in the group of long rows.
    sizes: Vec<(usize, f32)>,
}

/// What is left of a system once some cells are decided.
pub struct Relaxation {
    /// Group n holds the rows with n open cells, and group 0 all other rows.
    groups: [Group; SHORT + 1],
    levels: Box<[f32; MAX_CELLS]>,
    centres: Vec<f32>,
    costs: Vec<f32>,
    slacks: Vec<f64>,
}

impl Relaxation {
    pub fn new() -> Self {
        let levels = vec![0.0; MAX_CELLS].into_boxed_slice().try_into().expect("the length is that of the array");
        Self { groups: Default::default(), levels, centres: vec![], costs: vec![], slacks: vec![] }
    }

    /// Takes up the rows that the removals do not satisfy yet.
    pub fn load(&mut self, system: &System, assignments: &[Assignment], point: &Point) {
        Watch::unlimited(|watch| self.load_watched(system, assignments, point, watch));
    }

    fn load_watched(
        &mut self,
        system: &System,
        assignments: &[Assignment],
        point: &Point,
        watch: &mut Watch,
    ) -> Result<(), Interrupted> {
        for group in &mut self.groups {
            group.cells.clear();
            group.rows.clear();
            group.weights.clear();
            group.sizes.clear();
        }
        self.centres.clear();
        self.centres.extend(
            assignments
                .iter()
                .zip(&point.primal)
                .map(|(&assignment, &value)| if assignment == Assignment::Open { value } else { 0.0 }),
        );
        self.costs.clear();
        self.costs.extend(system.costs.iter().map(|&cost| cost as f32));
        for ((level, centre), cost) in self.levels.iter_mut().zip(&self.centres).zip(&self.costs) {
            *level = centre - STEP * cost;
        }
        let mut open = Vec::new();
        for (row, cells) in (0..).zip(system.rows.iter()) {
            watch.pass(cells.len())?;
            open.resize(open.len().max(cells.len()), 0);
            let (mut length, mut need) = (0, system.needs[row as usize] as i32);
            for &cell in cells {
                open[length] = cell as u16;
                length += usize::from(assignments[cell as usize] == Assignment::Open);
                need -= i32::from(assignments[cell as usize] == Assignment::Removed);
            }
            if need <= 0 {
                continue;
            }
            let short = system.needs[row as usize] == 1 && (1..=SHORT).contains(&length);
            let (group, weight) = (&mut self.groups[if short { length } else { 0 }], point.dual[row as usize] * STEP);
            for &cell in &open[..length] {
                group.cells.push(cell);
                self.levels[usize::from(cell)] += weight;
            }
            group.rows.push(row);
            group.weights.push(weight);
            group.sizes.extend((!short).then_some((length, need as f32)));
        }
        Ok(())
    }

    pub fn entries(&self) -> usize {
        self.groups.iter().map(|group| group.cells.len()).sum::<usize>() + self.centres.len()
    }

    /// Improves the weights. Returns about the bound that they give, and about the cost of the primal values.
    pub fn pass(&mut self) -> (f32, f32) {
        let (levels, [long, one, two, three, four, five, six, seven]) = (&mut *self.levels, &mut self.groups);
        let mut weighed = short_pass::<7>(seven, levels)
            + short_pass::<6>(six, levels)
            + short_pass::<5>(five, levels)
            + short_pass::<4>(four, levels)
            + short_pass::<3>(three, levels)
            + short_pass::<2>(two, levels)
            + short_pass::<1>(one, levels);
        let mut rest = &long.cells[..];
        for (weight, &(length, need)) in long.weights.iter_mut().zip(&long.sizes) {
            let cells = rest.split_off(..length).unwrap_or_default();
            let met = sum(cells, |&cell| clamped(levels[usize::from(cell)]));
            let shift = ((need - met) / length.max(1) as f32).max(-*weight);
            if shift != 0.0 {
                *weight += shift;
                cells.iter().for_each(|&cell| levels[usize::from(cell)] += shift);
            }
            weighed += *weight * need;
        }
        let (mut overloads, mut spent) = ([0.0; 4], [0.0; 4]);
        for (cell, ((level, centre), cost)) in levels.iter_mut().zip(&mut self.centres).zip(&self.costs).enumerate() {
            let excess = *level - *centre;
            overloads[cell % 4] += if excess > 0.0 { excess } else { 0.0 };
            *centre = clamped(*level);
            *level = *centre + excess;
            spent[cell % 4] += *centre * cost;
        }
        ((weighed - overloads.iter().sum::<f32>()) / STEP, spent.iter().sum())
    }

    /// Each live row with its open cells, its need and its weight.
    pub fn rows(&self) -> impl Iterator<Item = (u32, &[u16], f32, f32)> {
        self.groups.iter().enumerate().flat_map(move |(length, group)| {
            let mut rest = &group.cells[..];
            group.rows.iter().zip(&group.weights).enumerate().map(move |(at, (&row, &weight))| {
                let (length, need) = if length == 0 { group.sizes[at] } else { (length, 1.0) };
                (row, rest.split_off(..length).unwrap_or_default(), need, weight / STEP)
            })
        })
    }

    /// What the open cells that go must cost. It is worked out afresh in double precision, and rounded down.
    pub fn bound(&mut self) -> f64 {
        let mut slacks = std::mem::take(&mut self.slacks);
        slacks.clear();
        slacks.extend(self.costs.iter().map(|&cost| f64::from(cost)));
        let mut total = 0.0;
        for (_, cells, need, weight) in self.rows().filter(|row| row.3 > 0.0) {
            total += f64::from(need) * f64::from(weight);
            cells.iter().for_each(|&cell| slacks[usize::from(cell)] -= f64::from(weight));
        }
        self.slacks = slacks;
        total * (1.0 - 1e-9) + self.slacks.iter().map(|slack| slack.min(0.0)).sum::<f64>() - 1e-6
    }

    /// The same bound for the weights in whole parts of `denominator`, which are written to `whole`.
    fn rounded(&self, denominator: u32, whole: &mut [u32]) -> i64 {
        let mut slacks: Vec<i64> = self.costs.iter().map(|&cost| cost as i64 * i64::from(denominator)).collect();
        let mut total = 0;
        for (row, cells, need, weight) in self.rows() {
            let weight = (weight * denominator as f32).round() as u32;
            whole[row as usize] = weight;
            total += need as i64 * i64::from(weight);
            cells.iter().for_each(|&cell| slacks[usize::from(cell)] -= i64::from(weight));
        }
        total += slacks.iter().map(|&slack| slack.min(0)).sum::<i64>();
        (total + i64::from(denominator) - 1).div_euclid(denominator.into())
    }

    /// The smallest of a few denominators at which the weights still prove `bound`, with the weights over it.
    pub fn certify(&self, bound: i64, rows: usize) -> Option<(u32, Vec<u32>)> {
        let (mut whole, dearest) = (vec![0; rows], self.costs.iter().copied().fold(1.0, f32::max));
        let denominator = [1, 2, 6, 24, 120, 840, 10_080, 1 << 20]
            .into_iter()
            .find(|&parts| parts as f32 * dearest < 1e9 && self.rounded(parts, &mut whole) >= bound)?;
        Some((denominator, whole))
    }

    pub fn primal(&self) -> &[f32] {
        &self.centres
    }

    pub fn store(&self, point: &mut Point) {
        point.primal.copy_from_slice(&self.centres);
        self.rows().for_each(|(row, _, _, weight)| point.dual[row as usize] = weight);
    }
}

/// The linear program of a whole system, on its way to a solution.
pub struct Program {
    relaxation: Relaxation,
    origin: Point,
    is_loaded: bool,
    passes: usize,
    pub value: f64,
    pub settled: bool,
}

impl Program {
    const QUICK_ENTRIES: usize = 1 << 20;

    pub fn new(system: &System) -> Self {
        let mut program = Self::unloaded(system);
        Watch::unlimited(|watch| program.load(system, watch));
        program
    }

    /// For a system that may be too large to take up at once. It must be [loaded](Self::load) before it advances.
    pub fn unloaded(system: &System) -> Self {
        Self {
            relaxation: Relaxation::new(),
            origin: Point::origin(system),
            is_loaded: false,
            passes: 0,
            value: 0.0,
            settled: false,
        }
    }

    /// Does nothing once it has succeeded.
    pub fn load(&mut self, system: &System, watch: &mut Watch) -> Result<(), Interrupted> {
        if !self.is_loaded {
            self.relaxation.load_watched(system, &vec![Assignment::Open; system.variables()], &self.origin, watch)?;
            self.is_loaded = true;
        }
        Ok(())
    }

    pub fn point(&self) -> Arc<Point> {
        let mut point = self.origin.clone();
        self.relaxation.store(&mut point);
        Arc::new(point)
    }

    /// Improves the weights for one turn. If they then prove more than `known`, gives the bound, their denominator and them.
    pub fn advance(&mut self, known: u64, meter: &mut Meter) -> Option<(u64, u32, Vec<u32>)> {
        while !self.settled && meter.spend(2 * self.relaxation.entries()) {
            let (bound, cost) = self.relaxation.pass();
            self.passes += 1;
            self.settled = self.passes >= 4000 || self.passes >= 40 && (cost - bound).abs() < 0.002 + 2e-6 * cost;
        }
        // Weights for a large system take too long to round and to check once the time is over.
        if self.relaxation.entries() > Self::QUICK_ENTRIES && meter.budget.exhausted() {
            return None;
        }
        self.value = self.relaxation.bound();
        let value = Some(self.value.ceil() as u64).filter(|&value| value > known)?;
        let (denominator, weights) = self.relaxation.certify(value as i64, self.origin.dual.len())?;
        Some((value, denominator, weights))
    }
}

/// Written with comparisons, which compile to one instruction each.
fn clamped(level: f32) -> f32 {
    let level = if level > 0.0 { level } else { 0.0 };
    if level < 1.0 { level } else { 1.0 }
}

/// A sum in four lanes, which do not wait for each other.
fn sum<T>(items: &[T], value: impl Fn(&T) -> f32) -> f32 {
    let (fours, rest) = items.as_chunks::<4>();
    let lanes = fours
        .iter()
        .fold([0.0; 4], |lanes: [f32; 4], four| std::array::from_fn(|lane| lanes[lane] + value(&four[lane])));
    lanes.iter().sum::<f32>() + rest.iter().map(value).sum::<f32>()
}

fn short_pass<const N: usize>(group: &mut Group, levels: &mut [f32; MAX_CELLS]) -> f32 {
    let mut total = 0.0;
    for (cells, weight) in group.cells.as_chunks::<N>().0.iter().zip(&mut group.weights) {
        let before = cells.map(|cell| levels[usize::from(cell)]);
        let met: f32 = before.iter().map(|&level| if level > 0.0 { level } else { 0.0 }).sum();
        let raised = *weight + (1.0 - met) * (1.0 / N as f32);
        let raised = if raised > 0.0 { raised } else { 0.0 };
        let shift = raised - *weight;
        cells.iter().zip(before).for_each(|(&cell, level)| levels[usize::from(cell)] = level + shift);
        *weight = raised;
        total += raised;
    }
    total
}
