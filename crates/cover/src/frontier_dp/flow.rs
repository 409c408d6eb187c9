//! The sweep that keeps only its front: the fewest removals, or the number of boards, for each state.
//!
//! A few cells in a row change only the bits near them, so states that differ in the other bits
//! cannot merge during that stretch. The front is dealt into buckets by those bits. Each bucket
//! fits in the cache and goes through the whole stretch alone, on any thread.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use linefree_model::BigUint;
use linefree_run::meter::{Meter, Turn};
use linefree_run::notebook::{Loader, Resumable, Saver, fingerprint};
use linefree_run::{Budget, Progress, Threads};
use serde::Serialize;

use super::plan::{MAX_BITS, Move, Plan, State, Table, combine, hash};
use crate::words::by_words;

/// What a sweep works out.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Tally {
    Fewest,
    Solutions,
    /// The solutions of each cost.
    ByCost,
}

/// A sweep in progress.
pub trait Sweep: Resumable + Send {
    /// Carries on for one turn. It fails if the front outgrows `memory`.
    fn advance(&mut self, turn: Turn, memory: usize) -> Result<(), OutOfMemory>;
    /// Once every cell is decided: the one number, or for [`Tally::ByCost`] that of each cost from 0.
    fn result(&self) -> Option<Vec<BigUint>>;
    /// For [`Tally::Fewest`]: the fewest removals among the first 1, 2, ... cells, as far as the sweep has come.
    fn fewest(&self) -> &[u64];
    fn progress(&self) -> Progress;
}

pub struct OutOfMemory;

impl dyn Sweep {
    pub fn new(plan: Plan, tally: Tally) -> Box<Self> {
        by_words!(plan.bits, W in [1, 2, 4, MAX_BITS / 64] => Box::new(Flow::<W>::new(plan, tally)))
    }
}

/// States, each with its numbers.
#[derive(Clone, Default)]
struct Bucket<const W: usize> {
    states: Vec<State<W>>,
    values: Vec<u64>,
}

/// Cells that are decided together, and how the states are dealt for them.
struct Stretch<const W: usize> {
    start: usize,
    moves: Vec<Move<W>>,
    written: State<W>,
    buckets: usize,
    /// The words of one number, and of all the numbers of a state.
    width: usize,
    limbs: usize,
}

impl<const W: usize> Stretch<W> {
    const STATES_PER_BUCKET: usize = 3000;

    fn new(plan: &Plan, tally: Tally, start: usize, states: usize, used: State<W>) -> Self {
        let buckets = (states / Self::STATES_PER_BUCKET).clamp(1, 1 << 12);
        let (mut moves, mut written) = (Vec::new(), [0; W]);
        for step in (start..plan.len()).take(6).map(|time| plan.step::<W>(time)) {
            let more = combine(written, step.written(), |a, b| a | b);
            let steady: u32 = combine(used, more, |used, more| used & !more).iter().map(|word| word.count_ones()).sum();
            // Neighbouring bits depend on each other, so it takes several to halve a bucket.
            if !moves.is_empty() && steady < buckets.ilog2() * 5 / 2 {
                break;
            }
            written = more;
            moves.push(step);
        }
        Self::of_moves(plan, tally, start, moves, buckets)
    }

    fn of_moves(plan: &Plan, tally: Tally, start: usize, moves: Vec<Move<W>>, buckets: usize) -> Self {
        let written = moves.iter().fold([0; W], |written, step| combine(written, step.written(), |a, b| a | b));
        let width = if tally == Tally::Fewest { 1 } else { (start + moves.len()) / 64 + 1 };
        let numbers = if tally == Tally::ByCost { plan.cost_of_first(start + moves.len()) + 1 } else { 1 };
        Self { start, moves, written, buckets, width, limbs: width * numbers }
    }

    fn end(&self) -> usize {
        self.start + self.moves.len()
    }

    fn bucket_of(&self, state: State<W>) -> usize {
        let mixed = hash([hash(combine(state, self.written, |state, written| state & !written)).swap_bytes()]);
        (((mixed >> 32) * self.buckets as u64) >> 32) as usize
    }
}

struct Flow<const W: usize> {
    plan: Plan,
    tally: Tally,
    stretch: Stretch<W>,
    waiting: Vec<Bucket<W>>,
    next: Stretch<W>,
    done: Vec<Mutex<Bucket<W>>>,
    /// The states in `waiting` and `done`.
    held: AtomicUsize,
    /// The states at the start of the stretch.
    front: usize,
    fewest: Vec<u64>,
}

impl<const W: usize> Flow<W> {
    fn new(plan: Plan, tally: Tally) -> Self {
        let stretch = Stretch::new(&plan, tally, 0, 1, [0; W]);
        let next = Stretch::new(&plan, tally, stretch.end(), 1, [0; W]);
        let mut values = vec![0; stretch.limbs];
        values[0] = u64::from(tally != Tally::Fewest);
        let waiting = vec![Bucket { states: vec![[0; W]], values }];
        let fewest = vec![u64::MAX; plan.len()];
        Self { plan, tally, stretch, waiting, next, done: vec![Mutex::default()], held: 1.into(), front: 1, fewest }
    }

    fn turn_over(&mut self) {
        self.waiting = self.done.drain(..).filter_map(|bucket| bucket.into_inner().ok()).collect();
        let sample = self.waiting.iter().flat_map(|bucket| bucket.states.iter().take(64));
        let used = sample.fold([0; W], |used, &state| combine(used, state, |a, b| a | b));
        // The front will have grown by the time that these buckets are filled, perhaps as fast as it just did.
        let (now, before) = (*self.held.get_mut(), std::mem::replace(&mut self.front, *self.held.get_mut()));
        let after = Stretch::new(
            &self.plan,
            self.tally,
            self.next.end(),
            now.max(now.saturating_mul(now) / before.max(1)),
            used,
        );
        self.stretch = std::mem::replace(&mut self.next, after);
        self.done.resize_with(self.next.buckets, Mutex::default);
    }

    /// Takes buckets through the stretch. Returns the fewest removals after each of its cells.
    fn carry(
        &self,
        waiting: &Mutex<Vec<Bucket<W>>>,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Vec<u64>, OutOfMemory> {
        let (limbs, mut fewest) = (self.stretch.limbs, vec![u64::MAX; self.stretch.moves.len()]);
        let (mut table, mut values, mut siblings) = (Table::default(), Vec::new(), Vec::new());
        // Vectors grow by doubling, and the allocator keeps some of what was freed.
        let most_states = memory / (14 * (W + self.next.limbs));
        let (lock, mut bucket) = (|| waiting.lock().expect("no thread panics with the lock"), Bucket::default());
        'buckets: while meter.running() {
            let Some(taken) = lock().pop() else { break };
            for (number, (step, fewest)) in self.stretch.moves.iter().zip(&mut fewest).enumerate() {
                let source = if number == 0 { &taken } else { &bucket };
                let size = source.states.len();
                if self.held.load(Relaxed) + 4 * size * meter.budget.threads().min(self.stretch.buckets) > most_states {
                    return Err(OutOfMemory);
                }
                table.reset(size);
                values.clear();
                for (states, parents) in source.states.chunks(1 << 14).zip(source.values.chunks(limbs << 14)) {
                    match self.tally {
                        Tally::Fewest => spread_fewest(step, states, parents, &mut table, &mut values, &mut siblings),
                        Tally::Solutions => spread_counts(step, states, parents, 0, &mut table, &mut values),
                        Tally::ByCost => {
                            let shift = step.cost as usize * self.stretch.width;
                            spread_counts(step, states, parents, shift, &mut table, &mut values);
                        }
                    }
                    if !meter.spend(states.len() * (30 + 2 * limbs) + 200) && meter.budget.exhausted() {
                        lock().push(taken);
                        break 'buckets;
                    }
                }
                std::mem::swap(&mut bucket.states, &mut table.states);
                std::mem::swap(&mut bucket.values, &mut values);
                if self.tally == Tally::Fewest {
                    drop_dominated(&mut bucket, &mut siblings);
                    *fewest = bucket.values.iter().fold(*fewest, |least, &value| least.min(value));
                }
            }
            self.held.fetch_sub(taken.states.len(), Relaxed);
            drop(taken);
            self.deal(&bucket);
        }
        Ok(fewest)
    }

    fn deal(&self, bucket: &Bucket<W>) {
        let (Stretch { limbs, width, .. }, wider) = (&self.stretch, self.next.width);
        self.held.fetch_add(bucket.states.len(), Relaxed);
        let mut order: Vec<u64> =
            bucket.states.iter().zip(0..).map(|(&state, at)| (self.next.bucket_of(state) as u64) << 32 | at).collect();
        order.sort_unstable();
        for run in order.chunk_by(|a, b| a >> 32 == b >> 32) {
            let mut target = self.done[(run[0] >> 32) as usize].lock().expect("no thread panics with the lock");
            for at in run.iter().map(|&entry| entry as u32 as usize) {
                target.states.push(bucket.states[at]);
                for number in bucket.values[at * limbs..][..*limbs].chunks_exact(*width) {
                    target.values.extend(number.iter().chain(&[0][..wider - width]));
                }
                let full = target.states.len() * self.next.limbs;
                target.values.resize(full, 0);
            }
        }
    }
}

/// Also notes each pair of states that one parent reaches by keeping and by removing the stone.
fn spread_fewest<const W: usize>(
    step: &Move<W>,
    states: &[State<W>],
    costs: &[u64],
    table: &mut Table<W>,
    out: &mut Vec<u64>,
    siblings: &mut Vec<(u32, u32)>,
) {
    for (&state, &cost) in states.iter().zip(costs) {
        let mut reach = |child: State<W>, cost: u64| {
            let number = table.find_or_add(child).unwrap_or_else(|| {
                out.push(cost);
                out.len() - 1
            });
            out[number] = out[number].min(cost);
            number as u32
        };
        let removed = step.remove(state).map(|child| reach(child, cost + u64::from(step.cost)));
        siblings.extend(step.keep(state).map(|child| reach(child, cost)).zip(removed));
    }
}

/// Drops each state that costs no less than its sibling with the stone removed, whose future is at least as free.
/// The sibling has fewer doomed cells, or the same and fewer open rows, so some state always survives.
fn drop_dominated<const W: usize>(bucket: &mut Bucket<W>, siblings: &mut Vec<(u32, u32)>) {
    let mut dominated = vec![false; bucket.states.len()];
    for (kept, removed) in siblings.drain(..).map(|(kept, removed)| (kept as usize, removed as usize)) {
        dominated[kept] |= (kept != removed) & (bucket.values[removed] <= bucket.values[kept]);
    }
    let mut left = 0;
    for (at, dominated) in dominated.into_iter().enumerate() {
        (bucket.states[left], bucket.values[left]) = (bucket.states[at], bucket.values[at]);
        left += usize::from(!dominated);
    }
    bucket.states.truncate(left);
    bucket.values.truncate(left);
}

/// A removal moves the counts up by `shift` words. A count after n cells is at most 2^n, and has more than n bits,
/// so no carry is lost or passes from one count into the next.
fn spread_counts<const W: usize>(
    step: &Move<W>,
    states: &[State<W>],
    counts: &[u64],
    shift: usize,
    table: &mut Table<W>,
    out: &mut Vec<u64>,
) {
    let limbs = counts.len() / states.len();
    for (&state, count) in states.iter().zip(counts.chunks_exact(limbs)) {
        for (child, shift) in [(step.remove(state), shift), (step.keep(state), 0)] {
            let Some(child) = child else { continue };
            let Some(known) = table.find_or_add(child) else {
                out.extend(std::iter::repeat_n(0, shift).chain(count[..limbs - shift].iter().copied()));
                continue;
            };
            let mut carry = 0;
            for (limb, &added) in out[known * limbs..][shift..limbs].iter_mut().zip(count) {
                carry += u128::from(*limb) + u128::from(added);
                (*limb, carry) = (carry as u64, carry >> 64);
            }
        }
    }
}

impl<const W: usize> Sweep for Flow<W> {
    fn advance(&mut self, turn: Turn, memory: usize) -> Result<(), OutOfMemory> {
        let mut meter = turn.meter();
        while !self.stretch.moves.is_empty() && meter.running() {
            let budget: Budget = turn.budget.clone().with_threads(turn.threads().min(self.waiting.len()));
            let (waiting, left) = (Mutex::new(std::mem::take(&mut self.waiting)), meter.left());
            let ends = budget.on_each_thread(|_| {
                let mut meter = Turn { ticks: left, ..turn }.meter();
                (self.carry(&waiting, memory, &mut meter), left - meter.left())
            });
            self.waiting = waiting.into_inner().unwrap_or_default();
            meter.spend(ends.iter().map(|end| end.1).max().unwrap_or(0) as usize + 2000);
            for (fewest, _) in ends {
                self.fewest[self.stretch.start..].iter_mut().zip(fewest?).for_each(|(all, one)| *all = one.min(*all));
            }
            if self.waiting.is_empty() {
                self.turn_over();
            }
        }
        Ok(())
    }

    fn result(&self) -> Option<Vec<BigUint>> {
        let numbers = self.waiting.iter().flat_map(|bucket| bucket.values.chunks(self.stretch.width));
        let number = |limbs: &[u64]| {
            BigUint::from_bytes_le(&limbs.iter().flat_map(|limb| limb.to_le_bytes()).collect::<Vec<u8>>())
        };
        self.stretch.moves.is_empty().then(|| numbers.map(number).collect())
    }

    fn fewest(&self) -> &[u64] {
        &self.fewest[..self.stretch.start]
    }

    fn progress(&self) -> Progress {
        Progress::Work { done: self.stretch.start as u64, total: self.plan.len() as u64 }
    }
}

impl<const W: usize> Resumable for Flow<W> {
    fn work(&self) -> String {
        fingerprint(&(self.plan.fingerprint(), self.tally))
    }

    fn save(&mut self, saver: &mut Saver) -> io::Result<()> {
        let Self { stretch, next, .. } = self;
        saver.numbers([stretch.start, stretch.end(), next.end(), stretch.buckets, next.buckets])?;
        saver.numbers([self.front, self.waiting.len()])?;
        saver.list(&self.fewest)?;
        let done = self.done.iter_mut().map(|bucket| &*bucket.get_mut().expect("no thread panics with the lock"));
        self.waiting
            .iter()
            .chain(done)
            .try_for_each(|bucket| saver.list(&bucket.states).and(saver.list(&bucket.values)))
    }

    fn load(&mut self, loader: &mut Loader) -> io::Result<()> {
        let ([start, middle, end, buckets, next_buckets], [front, waiting]) = (loader.numbers()?, loader.numbers()?);
        let fewest = loader.list()?;
        let cells = self.plan.len();
        Loader::require(
            [start, middle, end, cells].is_sorted() && fewest.len() == cells && buckets.min(next_buckets) > 0,
        )?;
        let stretch = |start: usize, end: usize, buckets: usize| {
            let moves = (start..end).map(|time| self.plan.step(time)).collect();
            Stretch::of_moves(&self.plan, self.tally, start, moves, buckets)
        };
        let (stretch, next) = (stretch(start, middle, buckets), stretch(middle, end, next_buckets));
        let mut held = 0;
        let mut bucket = |limbs: usize| -> io::Result<Bucket<W>> {
            let bucket = Bucket { states: loader.list()?, values: loader.list()? };
            held += bucket.states.len();
            Loader::require(bucket.values.len() == limbs * bucket.states.len()).map(|()| bucket)
        };
        let waiting = (0..waiting).map(|_| bucket(stretch.limbs)).collect::<io::Result<_>>()?;
        let done = (0..next_buckets).map(|_| bucket(next.limbs).map(Mutex::new)).collect::<io::Result<_>>()?;
        (self.stretch, self.waiting, self.next, self.done) = (stretch, waiting, next, done);
        (self.held, self.front, self.fewest) = (held.into(), front, fewest);
        Ok(())
    }
}
