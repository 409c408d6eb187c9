//! One search as many dives on all threads. It can stop after any dive and go on later.

use linefree_run::bits::BitSet;
use linefree_run::engine::Forecast;
use linefree_run::meter::Turn;
use linefree_run::pool::{Pool, Stock, Taken};

use super::conflicts::{Conflicts, MAX_CELLS};
use super::dive::{Dive, Node, extend};
use crate::client::{Client, Evidence};

/// About what taking a node and building its graph costs.
const TICKS_A_DIVE: u64 = 3000;

/// What all dives of a search know. The fields are those of a [`Dive`].
#[derive(Clone, Copy)]
pub struct Aim<const W: usize> {
    pub dolls: Option<[u32; MAX_CELLS + 1]>,
    pub best: (u32, Option<BitSet<W>>),
    pub enough: u32,
    pub spent: u64,
}

impl<const W: usize> Aim<W> {
    pub const ANY: Self = Self { dolls: None, best: (0, None), enough: u32::MAX, spent: 0 };
}

/// Works for one turn. Whenever a search is over, `next` may put the root of another in the stock.
pub fn work<const W: usize>(
    pool: &Pool<Node<W>, Aim<W>>,
    conflicts: &Conflicts<W>,
    turn: Turn,
    next: impl Fn(&mut Stock<Node<W>, Aim<W>>) + Sync,
) {
    let pick = |stock: &mut Stock<Node<W>, Aim<W>>| {
        if stock.notes.best.0 >= stock.notes.enough {
            stock.open.clear();
        }
        if stock.is_finished() {
            next(stock);
        }
        Some((stock.open.pop()?, stock.notes))
    };
    turn.on_each_thread(|_, meter| {
        let mut graphs = vec![[BitSet::EMPTY; MAX_CELLS]; conflicts.variables.len() + 2];
        while meter.running() {
            let (node, Aim { dolls, best, enough, .. }) = match pool.take(pick) {
                Taken::Work(work) => work,
                Taken::Waited(ticks) => {
                    meter.spend(ticks);
                    continue;
                }
                Taken::Finished => return,
            };
            let mut dive = Dive { dolls, best, enough, spent: TICKS_A_DIVE, ..Dive::new(conflicts) };
            graphs[0] = conflicts.graph(node.kept, node.candidates);
            extend(&mut dive, node, &mut graphs);
            meter.spend(dive.spent as usize);
            pool.hand_back(|Stock { open, notes: aim, .. }| {
                open.extend(dive.left_over.into_iter().rev());
                aim.spent += dive.spent;
                if dive.best.0 > aim.best.0 {
                    aim.best = dive.best;
                }
            });
        }
    });
}

/// Random paths down the tree, each of which gives an estimate of all its ticks.
#[derive(Default)]
pub struct Probes {
    pub paths: u32,
    ticks: f64,
}

impl Probes {
    pub fn add(&mut self, ticks: f64) {
        self.paths += 1;
        self.ticks += ticks;
    }

    pub fn forecast<const W: usize>(&self, pool: &Pool<Node<W>, Aim<W>>) -> Forecast {
        Forecast::Ticks((self.ticks / f64::from(self.paths.max(1))).max(pool.stock().notes.spent as f64))
    }
}

/// Takes the client's solution as the one to beat if it is better, and says whether it was.
pub fn raise_aim<const W: usize>(pool: &Pool<Node<W>, Aim<W>>, conflicts: &Conflicts<W>, client: &dyn Client) -> bool {
    let given = conflicts.cost_of_all().saturating_sub(client.ceiling()) as u32;
    let is_better = given > pool.stock().notes.best.0;
    if is_better {
        pool.stock().notes.best = (given, None);
    }
    is_better
}

/// If the search of this name is over, gives the client its bound and its solution.
pub fn offer_optimum<const W: usize>(
    pool: &Pool<Node<W>, Aim<W>>,
    conflicts: &Conflicts<W>,
    name: &'static str,
    client: &mut dyn Client,
) {
    let stock = pool.stock();
    if stock.is_finished() {
        let (worth, kept) = stock.notes.best;
        let optimum = conflicts.cost_of_all() - u64::from(worth);
        client.offer_bound(optimum, Evidence::Search(name));
        // An earlier run may have been given a solution that this one has yet to find.
        if let Some(kept) = kept.or((worth == 0).then_some(BitSet::EMPTY)).filter(|_| optimum < client.ceiling()) {
            client.offer_optimal(&conflicts.removed(kept));
        }
    }
}
