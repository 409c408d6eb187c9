//! The open nodes of one search, shared by all threads. It can stop after any dive and go on later.

use std::sync::Mutex;

use linefree_run::meter::{Meter, Turn};

use super::conflicts::{CellSet, Conflicts, MAX_CELLS};
use super::dive::{Dive, Node, extend};

/// About what taking a node and building its graph costs.
const TICKS_A_DIVE: u64 = 3000;

pub struct Pool<const W: usize> {
    pub open: Vec<Node<W>>,
    /// The threads that hold a node.
    busy: usize,
    pub dolls: Option<[u32; MAX_CELLS + 1]>,
    pub best: (u32, Option<CellSet<W>>),
    pub enough: u32,
    pub spent: u64,
}

impl<const W: usize> Pool<W> {
    pub fn new() -> Self {
        Self { open: vec![], busy: 0, dolls: None, best: (0, None), enough: 0, spent: 0 }
    }

    /// Works for one turn. Whenever a search is over, `next` sets up another, or says that there is none.
    pub fn work(&mut self, conflicts: &Conflicts<W>, turn: Turn, next: impl FnMut(&mut Self) -> bool + Send) {
        let shared = Mutex::new((self, next));
        let lock = || shared.lock().expect("no thread panics with the lock");
        turn.on_each_thread(|_, meter: &mut Meter| {
            let mut graphs = vec![[CellSet::EMPTY; MAX_CELLS]; conflicts.variables.len() + 2];
            while meter.running() {
                let mut guard = lock();
                let (pool, next) = &mut *guard;
                if pool.best.0 >= pool.enough {
                    pool.open.clear();
                }
                let Some(node) = pool.open.pop() else {
                    if pool.busy == 0 && !next(pool) {
                        return;
                    }
                    drop(guard);
                    std::thread::yield_now();
                    meter.spend(1000);
                    continue;
                };
                pool.busy += 1;
                let (dolls, best, enough) = (pool.dolls, pool.best, pool.enough);
                let mut dive =
                    Dive { conflicts, dolls, best, enough, listed: None, spent: TICKS_A_DIVE, left_over: vec![] };
                drop(guard);
                graphs[0] = conflicts.graph(node.kept, node.candidates);
                extend(&mut dive, node, &mut graphs);
                meter.spend(dive.spent as usize);
                let pool = &mut lock().0;
                (pool.busy, pool.spent) = (pool.busy - 1, pool.spent + dive.spent);
                pool.open.extend(dive.left_over.into_iter().rev());
                if dive.best.0 > pool.best.0 {
                    pool.best = dive.best;
                }
            }
        });
    }
}
