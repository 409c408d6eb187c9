//! An optimal solution of a cover that repeats one slice any number of times.
//!
//! Take the front after each slice: its states, each with its cost above the least. The next front depends on that
//! alone, so once a front comes again, all later ones repeat too, and the optimum rises by the same amount in each
//! period. Walking back through one period maps the states of that front to themselves. Done again and again, it runs
//! into a cycle, and the slices along the cycle are what an optimal solution repeats.

use std::io;
use std::sync::Arc;

use itertools::Itertools;
use linefree_run::meter::Meter;
use linefree_run::notebook::{Loader, Resumable, Saver};
use rustc_hash::FxHashMap;

use super::diagram::Builder;
use super::flow::OutOfMemory;
use super::plan::{MAX_BITS, Plan, State};
use crate::model::Cover;
use crate::words::by_words;

/// Whether each cell is removed, in the order of the sweep: `head`, then `cycle` many times, then `tail`.
pub struct Repeating {
    pub head: Vec<bool>,
    pub cycle: Vec<bool>,
    pub tail: Vec<bool>,
}

/// The search for a front that comes again.
pub trait Periodic: Resumable + Send {
    /// Carries on for one turn. It fails if the memory or the plan ends first.
    fn advance(&mut self, meter: &mut Meter, memory: usize) -> Result<Option<Repeating>, OutOfMemory>;
}

impl dyn Periodic {
    /// The plan is for a sample of the cover, cut after any slice, in slices of `slice` cells that cost 1 each.
    /// No row spans more than `reach` slices. The solution is for `length` slices, more than the sample has.
    pub fn new(cover: Arc<Cover>, plan: Plan, slice: usize, reach: usize, length: usize) -> Box<Self> {
        let mut time_of = vec![0; plan.len()];
        (0..plan.len()).for_each(|time| time_of[plan.position(time) as usize] = time as i64);
        let (meanings, names) = (vec![vec![]; plan.bits], FxHashMap::default());
        by_words!(plan.bits, W in [1, 2, 4, MAX_BITS / 64] => {
            let builder = Builder::<W>::new(plan);
            Box::new(Search { cover, builder, time_of, slice, reach, length, meanings, names, slices: 0, mark: None, leaders: vec![] })
        })
    }
}

/// A state by what its bits mean, its cost above the least, and its number in the layer.
type Entry = (Vec<u32>, u32, u32);

struct Search<const W: usize> {
    cover: Arc<Cover>,
    builder: Builder<W>,
    time_of: Vec<i64>,
    slice: usize,
    reach: usize,
    length: usize,
    /// For each bit, the times of the cells that it stands for.
    meanings: Vec<Vec<i64>>,
    /// A number for each meaning, as seen from the end of a slice.
    names: FxHashMap<Vec<i64>, u32>,
    slices: usize,
    /// The front to compare with, and its slice. It moves on at each power of two.
    mark: Option<(usize, Vec<Entry>)>,
    /// The cheapest state after each slice.
    leaders: Vec<u32>,
}

impl<const W: usize> Periodic for Search<W> {
    fn advance(&mut self, meter: &mut Meter, memory: usize) -> Result<Option<Repeating>, OutOfMemory> {
        loop {
            let (start, end) = (self.slices * self.slice, (self.slices + 1) * self.slice);
            if end + self.reach * self.slice > self.builder.plan.len() || 400 * self.builder.states.len() > memory {
                return Err(OutOfMemory);
            } else if !self.builder.reach(end, meter, memory / 2)? {
                return Ok(None);
            }
            for (bit, cells) in (start..end).flat_map(|time| self.builder.plan.meanings(&self.cover, time)) {
                self.meanings[bit] = cells.iter().map(|&cell| self.time_of[cell as usize]).sorted().collect();
            }
            self.slices += 1;
            self.leaders.extend(self.builder.costs.iter().position_min().map(|state| state as u32));
            let front = self.front(end as i64);
            meter.spend(600 * front.len());
            let same = |earlier: &[Entry]| {
                earlier.iter().map(|entry| (&entry.0, entry.1)).eq(front.iter().map(|entry| (&entry.0, entry.1)))
            };
            match &self.mark {
                Some((from, earlier)) if same(earlier) => {
                    let again = earlier.iter().zip(&front).map(|(then, now)| (then.2, now.2)).collect();
                    return Ok(Some(self.solution(*from, &again)));
                }
                _ if self.slices.is_power_of_two() => self.mark = Some((self.slices, front)),
                _ => {}
            }
        }
    }
}

impl<const W: usize> Resumable for Search<W> {
    fn work(&self) -> String {
        self.builder.work()
    }

    fn save(&mut self, saver: &mut Saver) -> io::Result<()> {
        let (marked, front) = self.mark.as_ref().map_or((0, &[][..]), |(slice, front)| (*slice, front));
        saver.numbers([self.slices, marked, self.names.len()])?;
        saver.list(&self.leaders)?;
        self.meanings.iter().try_for_each(|times| saver.list(times))?;
        self.names.iter().sorted_by_key(|(_, name)| **name).try_for_each(|(times, _)| saver.list(times))?;
        saver.list(&front.iter().map(|(names, cost, number)| [names.len() as u32, *cost, *number]).collect_vec())?;
        saver.list(&front.iter().flat_map(|(names, ..)| names.iter().copied()).collect_vec())?;
        self.builder.save(saver)
    }

    fn load(&mut self, loader: &mut Loader) -> io::Result<()> {
        let ([slices, marked, names], leaders) = (loader.numbers()?, loader.list()?);
        let meanings = self.meanings.iter().map(|_| loader.list()).try_collect()?;
        let names = (0..names as u32).map(|name| loader.list().map(|times| (times, name))).try_collect()?;
        let (entries, mut all_names) = (loader.list::<[u32; 3]>()?, loader.list::<u32>()?.into_iter());
        let entry =
            |[length, cost, number]: [u32; 3]| (all_names.by_ref().take(length as usize).collect(), cost, number);
        let mark = (marked > 0).then(|| (marked, entries.into_iter().map(entry).collect()));
        self.builder.load(loader)?;
        (self.slices, self.leaders, self.meanings, self.names, self.mark) = (slices, leaders, meanings, names, mark);
        Ok(())
    }
}

impl<const W: usize> Search<W> {
    fn front(&mut self, now: i64) -> Vec<Entry> {
        let mut name = |times: &Vec<i64>| {
            let next = self.names.len() as u32;
            *self.names.entry(times.iter().map(|time| time - now).collect()).or_insert(next)
        };
        let names = self.meanings.iter().map(&mut name).collect_vec();
        let least = self.builder.costs.iter().copied().min().unwrap_or(0);
        let meaning = |state: &State<W>| {
            (0..names.len())
                .filter(|bit| state[bit / 64] >> (bit % 64) & 1 == 1)
                .map(|bit| names[bit])
                .sorted()
                .collect()
        };
        let states = self.builder.states.iter().zip(&self.builder.costs).zip(0..);
        states.map(|((state, cost), number)| (meaning(state), cost - least, number)).sorted().collect()
    }

    /// The cheapest way to a state after slice `to`, from after slice `from`: where it starts, and its removals.
    fn walk_back(&self, mut state: u32, from: usize, to: usize) -> (u32, Vec<bool>) {
        let mut removed = vec![false; (to - from) * self.slice];
        for (removed, layer) in removed.iter_mut().zip(&self.builder.layers[from * self.slice..to * self.slice]).rev() {
            let way = layer.first[state as usize];
            (state, *removed) = (way / 2, way % 2 == 1);
        }
        (state, removed)
    }

    /// `again` gives each state after slice `from` its number in the present front.
    fn solution(&self, from: usize, again: &FxHashMap<u32, u32>) -> Repeating {
        let period = self.slices - from;
        let (mut periods, rest) = ((self.length - from) / period, (self.length - from) % period);
        let (mut state, last) = self.walk_back(self.leaders[from + rest - 1], from, from + rest);
        // From the end: each state met, with the period that leads to it.
        let mut met: Vec<(u32, Vec<bool>)> = vec![];
        while periods > 0 && met.iter().all(|(known, _)| *known != state) {
            let (before, removed) = self.walk_back(again[&state], from, self.slices);
            met.push((std::mem::replace(&mut state, before), removed));
            periods -= 1;
        }
        let (tail, cycle) = met.split_at(met.iter().position(|(known, _)| *known == state).unwrap_or(met.len()));
        let part = &cycle[..periods % cycle.len().max(1)];
        let forwards = |steps: &[(u32, Vec<bool>)]| steps.iter().rev().flat_map(|step| step.1.clone()).collect_vec();
        let first = self.walk_back(cycle.get(part.len()).map_or(state, |step| step.0), 0, from).1;
        Repeating {
            head: [first, forwards(part)].concat(),
            cycle: forwards(cycle),
            tail: [forwards(tail), last].concat(),
        }
    }
}
