//! A plain transfer-matrix pass, which shares no code with `frontier_dp` and so can check it.
//!
//! It decides one variable after another. A state is the set of clauses that have begun and hold no removal yet, and only
//! equal states merge. Solutions are counted modulo a prime.

use std::collections::hash_map::Entry;
use std::io;

use itertools::Itertools;
use linefree_run::notebook::{Ending, Loader, Notes, Resumable, Saver, Snapshot, fingerprint};
use linefree_run::{Budget, Error, Result};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::model::Cover;
use super::words::by_words;

pub const PRIME: u64 = (1 << 61) - 1;
const MAX_BITS: usize = 1024;

/// Which solutions to add up.
#[derive(Clone, Copy, Serialize)]
pub enum Summed {
    /// Those of the least cost, as 1 each.
    Cheapest,
    /// All, each as this number to the power of its cost.
    Powers(u64),
}

/// The clauses through a variable, by their bits.
#[derive(Default, Serialize)]
struct Bits {
    through: Vec<usize>,
    begun: Vec<usize>,
    ended: Vec<usize>,
}

pub fn times(a: u64, b: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(PRIME)) as u64
}

/// The least cost, or 0 where all solutions count, and the sum. The cover must be of clauses, and `order` hold each variable once.
/// The budget's checkpoint keeps the work.
pub fn transfer(
    cover: &Cover,
    order: &[usize],
    may_go: &[bool],
    summed: Summed,
    budget: &Budget,
) -> Result<(u64, u64)> {
    let (mut left, mut bit_of) = (cover.rows.iter().map(<[u32]>::len).collect_vec(), vec![0; cover.rows.len()]);
    let (mut free, mut used, mut steps) = (vec![], 0, vec![]);
    for &variable in order {
        let mut bits = Bits::default();
        for clause in cover.through.get(variable).iter().map(|&clause| clause as usize) {
            if left[clause] == cover.rows.get(clause).len() {
                bit_of[clause] = free.pop().unwrap_or(used);
                used = used.max(bit_of[clause] + 1);
                bits.begun.push(bit_of[clause]);
            }
            left[clause] -= 1;
            bits.through.push(bit_of[clause]);
            bits.ended.extend((left[clause] == 0).then_some(bit_of[clause]));
        }
        free.extend(&bits.ended);
        steps.push((bits, may_go[variable].then_some(cover.costs[variable])));
    }
    if used > MAX_BITS {
        return Err(Error::TooLarge(format!("a state passes the limit of {MAX_BITS} bits")));
    }
    let work = fingerprint(&(&steps, summed));
    let (notes, _) = Notes::open("transfer", &work, None, budget)?;
    let sum = notes
        .result(|| by_words!(used, W in [1, 2, 4, MAX_BITS / 64] => pass::<W>(&steps, summed, work, &notes, budget)));
    sum?.ok_or_else(|| Error::Stopped("the transfer is not complete".into()))
}

/// The states after some variables, each with its cost and its ways.
struct Front<const W: usize> {
    work: String,
    decided: usize,
    states: FxHashMap<[u64; W], (u64, u64)>,
}

impl<const W: usize> Resumable for Front<W> {
    fn work(&self) -> String {
        self.work.clone()
    }

    fn save(&mut self, saver: &mut Saver) -> io::Result<()> {
        saver.numbers([self.decided])?;
        saver.list(&self.states.keys().copied().collect_vec())?;
        saver.list(&self.states.values().map(|&(cost, ways)| [cost, ways]).collect_vec())
    }

    fn load(&mut self, loader: &mut Loader) -> io::Result<()> {
        let ([decided], states, values) = (loader.numbers()?, loader.list()?, loader.list::<[u64; 2]>()?);
        (self.decided, self.states) = (decided, states.into_iter().zip(values.into_iter().map(Into::into)).collect());
        Ok(())
    }
}

/// `None` if the budget ends first.
fn pass<const W: usize>(
    steps: &[(Bits, Option<u32>)],
    summed: Summed,
    work: String,
    notes: &Notes,
    budget: &Budget,
) -> Result<Option<(u64, u64)>> {
    let first = Front { work, decided: 0, states: FxHashMap::from_iter([([0; W], (0, 1))]) };
    let mut front = Snapshot::new(Box::new(first), notes, Ending::SWEEP);
    while front.engine.decided < steps.len() {
        if budget.exhausted() {
            front.pause();
            return Ok(None);
        }
        let step =
            |front: &mut Front<W>| steps.get(front.decided).map_or(Ok(()), |step| front.decide(step, summed, budget));
        front.advance(budget, step)?.transpose()?;
    }
    Ok(Some(front.engine.states.values().next().copied().unwrap_or_default()))
}

impl<const W: usize> Front<W> {
    /// If the budget ends, it stays as it was.
    fn decide(&mut self, (bits, price): &(Bits, Option<u32>), summed: Summed, budget: &Budget) -> Result<()> {
        const STATES_BETWEEN_LOOKS: usize = 1 << 16;
        // Two tables live at once, and each may be half empty or growing.
        let most_states = budget.memory() / 6 / size_of::<([u64; W], (u64, u64))>();
        let mask = |bits: &[usize]| {
            let mut words = [0; W];
            bits.iter().for_each(|bit| words[bit / 64] |= 1 << (bit % 64));
            words
        };
        let [through, begun, ended] = [&bits.through, &bits.begun, &bits.ended].map(|bits| mask(bits));
        let removal = price.map(|price| match summed {
            Summed::Cheapest => (u64::from(price), 1),
            Summed::Powers(base) => (0, (0..price).fold(1, |power, _| times(power, base))),
        });
        let mut next = FxHashMap::with_capacity_and_hasher(self.states.len(), Default::default());
        for (number, (state, &(cost, ways))) in self.states.iter().enumerate() {
            if let Some((price, factor)) = removal {
                let removed = std::array::from_fn(|word| state[word] & !through[word]);
                add(&mut next, removed, (cost + price, times(ways, factor)));
            }
            let kept: [u64; W] = std::array::from_fn(|word| state[word] | begun[word]);
            if (0..W).all(|word| kept[word] & ended[word] == 0) {
                add(&mut next, kept, (cost, ways));
            }
            if next.len() > most_states {
                let limit = budget.memory() / 1_000_000;
                return Err(Error::TooLarge(format!("its states pass the memory limit of {limit} MB")));
            } else if number.is_multiple_of(STATES_BETWEEN_LOOKS) && budget.exhausted() {
                return Ok(());
            }
        }
        (self.decided, self.states) = (self.decided + 1, next);
        Ok(())
    }
}

/// Of two ways to a state, the cheaper stands. Equally cheap ones add up.
fn add<const W: usize>(states: &mut FxHashMap<[u64; W], (u64, u64)>, state: [u64; W], (cost, ways): (u64, u64)) {
    match states.entry(state) {
        Entry::Occupied(known) if known.get().0 < cost => {}
        Entry::Occupied(mut known) if known.get().0 == cost => known.get_mut().1 = (known.get().1 + ways) % PRIME,
        entry => _ = entry.insert_entry((cost, ways)),
    }
}
