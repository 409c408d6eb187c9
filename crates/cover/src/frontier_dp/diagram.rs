//! The sweep that remembers how each state was reached at least cost, and so holds every optimal board.
//!
//! The last cell leaves a single state. Walking back from it along the remembered steps never meets
//! a dead end, so the boards come one by one, each in time proportional to its cells.

use std::io;

use linefree_model::BigUint;
use linefree_run::meter::Meter;
use linefree_run::notebook::{Loader, Resumable, Saver, fingerprint};

use super::flow::OutOfMemory;
use super::plan::{MAX_BITS, Plan, State, Table};
use crate::words::by_words;

/// For each state after one cell, the cheapest steps into it: twice the parent's number, plus 1 for a removal.
#[derive(Default)]
pub(super) struct Layer {
    pub first: Vec<u32>,
    /// Steps that tie with the first, sorted by their state.
    ties: Vec<[u32; 2]>,
}

impl Layer {
    fn step(&self, state: u32, choice: usize) -> Option<u32> {
        let Some(tie) = choice.checked_sub(1) else { return self.first.get(state as usize).copied() };
        let from = self.ties.partition_point(|tie| tie[0] < state);
        self.ties.get(from + tie).filter(|tie| tie[0] == state).map(|tie| tie[1])
    }
}

/// A diagram being built.
pub trait Diagram: Resumable + Send {
    /// Carries on for one turn, and gives the boards once every cell is decided.
    fn advance(&mut self, meter: &mut Meter, memory: usize) -> Result<Option<Solutions>, OutOfMemory>;
}

impl dyn Diagram {
    pub fn new(plan: Plan) -> Box<Self> {
        by_words!(plan.bits, W in [1, 2, 4, MAX_BITS / 64] => Box::new(Builder::<W>::new(plan)))
    }
}

pub(super) struct Builder<const W: usize> {
    pub plan: Plan,
    pub states: Vec<State<W>>,
    pub costs: Vec<u32>,
    pub layers: Vec<Layer>,
    bytes: usize,
}

impl<const W: usize> Builder<W> {
    pub fn new(plan: Plan) -> Self {
        Self { plan, states: vec![[0; W]], costs: vec![0], layers: vec![], bytes: 0 }
    }

    /// Carries on until `cells` cells are decided, and says whether it got there in this turn.
    pub fn reach(&mut self, cells: usize, meter: &mut Meter, memory: usize) -> Result<bool, OutOfMemory> {
        let mut table = Table::default();
        while self.layers.len() < cells {
            if !meter.running() {
                return Ok(false);
            }
            if self.bytes + self.states.len() * (40 * W + 80) > memory || self.states.len() >= 1 << 30 {
                return Err(OutOfMemory);
            }
            let (step, mut layer, mut costs, mut ties) =
                (self.plan.step::<W>(self.layers.len()), Layer::default(), vec![], vec![]);
            table.reset(self.states.len());
            for (parent, (&state, &cost)) in self.states.iter().zip(&self.costs).enumerate() {
                if !meter.spend(70) && parent % 4096 == 0 && meter.budget.exhausted() {
                    return Ok(false);
                }
                for (child, removed) in [(step.remove(state), 1), (step.keep(state), 0)] {
                    let (cost, way) = (cost + removed * step.cost, 2 * parent as u32 + removed);
                    match child.map(|child| table.find_or_add(child)) {
                        Some(None) => {
                            costs.push(cost);
                            layer.first.push(way);
                        }
                        Some(Some(known)) if cost < costs[known] => (costs[known], layer.first[known]) = (cost, way),
                        Some(Some(known)) if cost == costs[known] => ties.push((known as u32, way, cost)),
                        _ => {}
                    }
                }
            }
            layer.ties =
                ties.into_iter().filter(|tie| tie.2 == costs[tie.0 as usize]).map(|tie| [tie.0, tie.1]).collect();
            layer.ties.sort_unstable();
            layer.ties.shrink_to_fit();
            layer.first.shrink_to_fit();
            self.bytes += 4 * layer.first.len() + 8 * layer.ties.len() + 100;
            self.layers.push(layer);
            std::mem::swap(&mut self.states, &mut table.states);
            self.costs = costs;
        }
        Ok(true)
    }
}

impl<const W: usize> Diagram for Builder<W> {
    fn advance(&mut self, meter: &mut Meter, memory: usize) -> Result<Option<Solutions>, OutOfMemory> {
        Ok(self.reach(self.plan.len(), meter, memory)?.then(|| {
            let positions = (0..self.plan.len()).map(|time| self.plan.position(time)).collect();
            Solutions { layers: std::mem::take(&mut self.layers), positions, path: vec![(0, 0)] }
        }))
    }
}

impl<const W: usize> Resumable for Builder<W> {
    fn work(&self) -> String {
        fingerprint(&(self.plan.fingerprint(), "diagram"))
    }

    fn save(&mut self, saver: &mut Saver) -> io::Result<()> {
        saver.numbers([self.layers.len(), self.bytes])?;
        saver.list(&self.states)?;
        saver.list(&self.costs)?;
        self.layers.iter().try_for_each(|layer| saver.list(&layer.first).and(saver.list(&layer.ties)))
    }

    fn load(&mut self, loader: &mut Loader) -> io::Result<()> {
        let ([layers, bytes], states, costs) = (loader.numbers()?, loader.list()?, loader.list()?);
        Loader::require(layers <= self.plan.len() && states.len() == costs.len())?;
        let layer = |_| Ok(Layer { first: loader.list()?, ties: loader.list()? });
        self.layers = (0..layers).map(layer).collect::<io::Result<_>>()?;
        (self.states, self.costs, self.bytes) = (states, costs, bytes);
        Ok(())
    }
}

/// Every optimal board, as its removed cells.
pub struct Solutions {
    layers: Vec<Layer>,
    positions: Vec<u32>,
    /// From the last cell back: a state, and how many of the steps into it were taken.
    path: Vec<(u32, usize)>,
}

impl Solutions {
    /// How many there are in all, without listing them.
    pub fn total(&self) -> BigUint {
        let paths = self.layers.iter().fold(vec![BigUint::from(1_u8)], |before, layer| {
            let mut paths: Vec<BigUint> = layer.first.iter().map(|way| before[*way as usize / 2].clone()).collect();
            layer.ties.iter().for_each(|&[state, way]| paths[state as usize] += &before[way as usize / 2]);
            paths
        });
        paths.into_iter().sum()
    }

    /// How far the list has got.
    pub fn place(&self) -> Vec<(u32, usize)> {
        self.path.clone()
    }

    /// Goes on from a place in the list of the same plan.
    pub fn resume(&mut self, place: Vec<(u32, usize)>) {
        self.path = place;
    }
}

impl Iterator for Solutions {
    type Item = Vec<u32>;

    fn next(&mut self) -> Option<Vec<u32>> {
        loop {
            let Some(time) = self.layers.len().checked_sub(self.path.len()) else {
                self.path.pop();
                let steps = self.path.iter().zip(self.layers.iter().zip(&self.positions).rev());
                let removed = steps.filter(|((state, taken), (layer, _))| {
                    layer.step(*state, taken - 1).is_some_and(|way| way & 1 == 1)
                });
                return Some(removed.map(|(_, (_, &position))| position).collect());
            };
            let (state, taken) = self.path.last_mut()?;
            *taken += 1;
            match self.layers[time].step(*state, *taken - 1) {
                Some(way) => self.path.push((way / 2, 0)),
                None => drop(self.path.pop()),
            }
        }
    }
}
