//! One search on several threads.
//!
//! When a thread waits for work, a busy one gives up its untried branches nearest the root. For a checkpoint, all threads give
//! up all that they have for a moment, since only then is it known what is left.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use linefree_run::meter::MILLION;
use linefree_run::notebook::{Notes, fingerprint};
use linefree_run::pool::{Pool, Taken};
use linefree_run::threads::side_by_side;
use linefree_run::{Budget, Cancel, Error, Result};

use super::search::{Pause, Search, Tables, Task};

/// The work between two looks at the pool and the clock, and about its ticks.
pub(super) const SLICE: u64 = 10_000;
pub(super) const TICKS_A_SLICE: u64 = MILLION;

/// The fact that has the fingerprint of the free squares, the solutions that were counted, and the subtrees that are left.
const SUBTREES: &str = "subtrees";

/// What `visit` says of a solution: whether it counts, unless the search is to end.
pub(super) type Visit = ControlFlow<(), bool>;

pub(super) struct Team<'a> {
    tables: &'a Tables,
    budget: &'a Budget,
    /// Whether one solution is all that is wanted.
    pub guided: bool,
    pool: Pool<Task, Done>,
    notes: Notes,
    is_gathering: AtomicBool,
    /// Raised when the search is over, for whatever reason.
    pub over: Cancel,
}

#[derive(Default)]
struct Done {
    /// Of the tree, taking sister branches as equal.
    share: f64,
    counted: u128,
}

struct Member<'a, T> {
    search: Search<'a>,
    busy: bool,
    has_broken_off: bool,
    tally: T,
}

impl<'a> Team<'a> {
    pub fn new(tables: &'a Tables, task: Task, budget: &'a Budget) -> Self {
        let (pool, notes, over) = (Pool::new(vec![task], Done::default()), Notes::default(), Cancel::default());
        Self { tables, budget, guided: false, pool, notes, is_gathering: false.into(), over }
    }

    /// Keeps its place in these notes, and goes on from what they hold.
    pub fn with_notes(mut self, notes: &Notes) -> Result<Self> {
        let squares = &self.tables.cover.squares;
        let noted = notes.fact::<(String, u128, Vec<Task>)>(SUBTREES)?;
        if let Some((_, counted, open)) = noted.filter(|(cover, ..)| *cover == fingerprint(squares)) {
            let mut named = open.iter().flat_map(|task| task.queens.iter().chain(&task.barred));
            if named.any(|&square| square as usize >= squares.len()) {
                return Err(notes.blame(SUBTREES, "it names a square that there is not"));
            }
            let share = 1.0 - open.iter().map(|task| task.share).sum::<f64>();
            self.pool = Pool::new(open, Done { share, counted });
        }
        Ok(Self { notes: notes.clone(), ..self })
    }

    /// Whether the whole tree was searched.
    pub fn is_complete(&self) -> bool {
        self.pool.stock().is_finished()
    }

    /// The share of the tree that was searched, taking sister branches as equal.
    pub fn finished(&self) -> f64 {
        self.pool.stock().notes.share
    }

    /// The solutions that count, those of earlier runs included.
    pub fn counted(&self) -> u128 {
        self.pool.stock().notes.counted
    }

    /// Shows each solution to `visit`, with its thread's tally, until that breaks off. The calling thread
    /// runs `lead`, which is given a call that does one slice of its work, and is false once the search is over.
    pub fn run<T: Default + Send>(
        &self,
        visit: impl Fn(&mut T, &[u32]) -> Visit + Sync,
        lead: impl FnOnce(&mut dyn FnMut() -> bool) -> Result<()>,
    ) -> Result<Vec<T>> {
        let search = || Search::new(self.tables, self.guided, self.budget.seed());
        let member = || Member { search: search(), busy: false, has_broken_off: false, tally: T::default() };
        let help = || {
            let mut helper = member();
            while self.slice(&mut helper, &visit) {}
            self.leave(helper)
        };
        let mut first = member();
        // Most searches are over before threads would pay.
        if !(0..4).all(|_| self.slice(&mut first, &visit)) {
            let tally = self.leave(first);
            self.note();
            return Ok(vec![tally]);
        }
        let lead = || {
            let outcome = lead(&mut || {
                if self.notes.are_due() {
                    self.gather(&mut first);
                }
                self.slice(&mut first, &visit)
            });
            self.over.cancel();
            self.pool.wake();
            outcome
        };
        let (led, mut tallies) = side_by_side(lead, (1..self.budget.threads()).map(|_| help)).map_err(Error::Thread)?;
        led?;
        tallies.push(self.leave(first));
        self.note();
        Ok(tallies)
    }

    fn gather<T>(&self, leader: &mut Member<T>) {
        self.is_gathering.store(true, Relaxed);
        self.hand_back(leader);
        while !self.pool.stock().is_at_rest() && !self.over.is_cancelled() {
            thread::yield_now();
        }
        self.note();
        self.notes.save();
        self.is_gathering.store(false, Relaxed);
        self.pool.wake();
    }

    /// One that has broken off stays busy, since the solution that it has in hand is in no subtree.
    fn hand_back<T>(&self, member: &mut Member<T>) {
        if member.busy && !member.has_broken_off {
            self.pool.hand_back(|stock| stock.open.extend(member.search.unfinished()));
            member.busy = false;
        }
    }

    fn leave<T>(&self, mut member: Member<T>) -> T {
        if self.budget.exhausted() && self.notes.outlast_call() {
            self.hand_back(&mut member);
        }
        member.tally
    }

    fn note(&self) {
        let stock = self.pool.stock();
        if self.notes.are_kept() && stock.is_at_rest() {
            let squares = fingerprint(&self.tables.cover.squares);
            self.notes.set_fact(SUBTREES, &(squares, stock.notes.counted, &stock.open));
        }
    }

    /// The lead of a search that has nothing else to do.
    pub fn to_the_end(slice: &mut dyn FnMut() -> bool) -> Result<()> {
        while slice() {}
        Ok(())
    }

    /// Does a slice of work or of waiting. False when the search is over.
    fn slice<T>(&self, member: &mut Member<T>, visit: &impl Fn(&mut T, &[u32]) -> Visit) -> bool {
        let Member { search, busy, has_broken_off, tally } = member;
        let (limit, mut counted) = (search.work + SLICE, 0);
        while search.work < limit && !self.over.is_cancelled() {
            if !*busy {
                match self.pool.take(|stock| stock.open.pop_if(|_| !self.is_gathering.load(Relaxed))) {
                    Taken::Work(task) => search.start(task),
                    Taken::Waited(_) => break,
                    Taken::Finished => {
                        self.over.cancel();
                        break;
                    }
                }
                *busy = true;
            }
            match search.run(limit) {
                Pause::Solution => {
                    let visit = visit(tally, &search.queens);
                    counted += u128::from(visit == Visit::Continue(true));
                    *has_broken_off = visit.is_break();
                    if *has_broken_off || self.budget_ends(search) {
                        self.over.cancel();
                    }
                }
                Pause::Idle => {
                    self.pool.hand_back(|stock| stock.notes.counted += std::mem::take(&mut counted));
                    *busy = false;
                }
                Pause::Spent => {}
            }
        }
        let mut stock = self.pool.stock();
        stock.notes.share += std::mem::take(&mut search.finished);
        stock.notes.counted += counted;
        drop(stock);
        if self.is_gathering.load(Relaxed) {
            self.hand_back(member);
        } else if *busy && self.pool.is_hungry() {
            self.pool.give(search.split());
        }
        if self.budget.exhausted() {
            self.over.cancel();
        }
        !self.over.is_cancelled()
    }

    /// A visit may take long on a large board, so the clock is read after some of them too.
    fn budget_ends(&self, search: &Search) -> bool {
        search.work.is_multiple_of(17) && self.budget.exhausted()
    }
}
