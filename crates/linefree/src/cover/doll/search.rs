//! Russian doll search, after Verfaillie, Lemaître and Schiex, and Östergård's use of it for cliques.
//!
//! It finds the most that can be kept of the last cell, then of the last two, and so on. Each of these dolls needs
//! only solutions that keep its first cell, and the smaller dolls bound what the rest of such a solution can add. A
//! second bound covers the candidates by cliques of conflicts, each of which keeps one cell at most.

use std::sync::Mutex;

use super::by_words;
use super::conflicts::{CellSet, Conflicts, Graph, MAX_CELLS, prepare};
use crate::cover::model::Cover;
use crate::run::meter::{Meter, Turn};

pub trait Dolls: Send {
    /// Carries on for one turn, and gives an optimal solution once the last doll is solved.
    fn advance(&mut self, turn: Turn) -> Option<Vec<u32>>;
    /// What the dolls solved so far must cost.
    fn bound(&self) -> u64;
    /// About the ticks that all dolls will have taken.
    fn forecast(&self) -> f64;
}

impl dyn Dolls {
    /// `None` if the cover is too large.
    pub fn new(cover: &Cover) -> Option<Box<Self>> {
        let prepared = prepare(cover)?;
        let forced = cover.cost(&prepared.2);
        Some(by_words!(prepared.1.len(), W => {
            let conflicts = Conflicts::<W>::new(prepared);
            let progress = Progress {
                solved_from: conflicts.variables.len(),
                most: [0; MAX_CELLS + 1],
                best: (0, CellSet::EMPTY),
                open: vec![],
                busy: 0,
                begun: false,
                spent: 0,
                history: vec![],
            };
            Box::new(Search { conflicts, forced, progress: Mutex::new(progress) })
        }))
    }
}

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    kept: CellSet<W>,
    worth: u32,
    candidates: CellSet<W>,
}

struct Progress<const W: usize> {
    solved_from: usize,
    /// For each solved doll, by its first cell, the most that it keeps.
    most: [u32; MAX_CELLS + 1],
    best: (u32, CellSet<W>),
    open: Vec<Node<W>>,
    /// The threads that hold a node.
    busy: usize,
    begun: bool,
    spent: u64,
    /// What had been spent when each doll was solved.
    history: Vec<u64>,
}

struct Search<const W: usize> {
    conflicts: Conflicts<W>,
    forced: u64,
    progress: Mutex<Progress<W>>,
}

impl<const W: usize> Search<W> {
    /// A thread hands back what is left of its node after this many ticks, so that the others find work.
    const QUANTUM: u64 = 300_000;

    fn progress(&self) -> std::sync::MutexGuard<'_, Progress<W>> {
        self.progress.lock().expect("no thread panics with the lock")
    }

    fn work(&self, meter: &mut Meter) {
        let conflicts = &self.conflicts;
        let mut graphs = vec![[CellSet::EMPTY; MAX_CELLS]; conflicts.variables.len() + 1];
        while meter.running() {
            let mut progress = self.progress();
            let Some(first) = progress.solved_from.checked_sub(1) else { return };
            let enough = progress.most[first + 1] + conflicts.costs[first];
            if progress.best.0 == enough {
                progress.open.clear();
            }
            if !std::mem::replace(&mut progress.begun, true) {
                let (kept, rest) = (conflicts.alone[first], conflicts.from(first + 1));
                let candidates = rest.without(conflicts.graph(CellSet::EMPTY, rest)[first]);
                progress.open.push(Node { kept, worth: conflicts.costs[first], candidates });
            }
            let Some(node) = progress.open.pop() else {
                if progress.busy == 0 {
                    let spent = progress.spent;
                    progress.history.push(spent);
                    (progress.most[first], progress.solved_from, progress.begun) = (progress.best.0, first, false);
                } else {
                    drop(progress);
                    std::thread::yield_now();
                    meter.spend(1000);
                }
                continue;
            };
            progress.busy += 1;
            let mut dive =
                Dive { conflicts, most: progress.most, best: progress.best, enough, spent: 0, left_over: vec![] };
            drop(progress);
            graphs[0] = conflicts.graph(node.kept, node.candidates);
            dive.extend(node, &mut graphs);
            meter.spend(dive.spent as usize + 3000);
            let mut progress = self.progress();
            (progress.busy, progress.spent) = (progress.busy - 1, progress.spent + dive.spent + 3000);
            progress.open.extend(dive.left_over.into_iter().rev());
            if dive.best.0 > progress.best.0 {
                progress.best = dive.best;
            }
        }
    }
}

impl<const W: usize> Dolls for Search<W> {
    fn advance(&mut self, turn: Turn) -> Option<Vec<u32>> {
        turn.on_each_thread(|_, meter| self.work(meter));
        let (progress, Conflicts { variables, forced, .. }) = (self.progress(), &self.conflicts);
        let mut removed = forced.clone();
        self.conflicts.from(0).without(progress.best.1).for_each(|cell| removed.push(variables[cell]));
        (progress.solved_from == 0).then_some(removed)
    }

    fn bound(&self) -> u64 {
        let progress = self.progress();
        let all: u32 = self.conflicts.costs[progress.solved_from..].iter().sum();
        self.forced + u64::from(all - progress.most[progress.solved_from])
    }

    fn forecast(&self) -> f64 {
        /// The growth is measured since the time when this many times less had been spent.
        const SPAN: u64 = 30;
        let progress = self.progress();
        let dolls = 1 + progress.history.iter().rev().take_while(|&&spent| spent * SPAN > progress.spent).count();
        progress.spent as f64 * (SPAN as f64).powf(progress.solved_from as f64 / dolls as f64)
    }
}

/// One thread's search below one node.
struct Dive<'a, const W: usize> {
    conflicts: &'a Conflicts<W>,
    most: [u32; MAX_CELLS + 1],
    best: (u32, CellSet<W>),
    /// The most that this doll can keep.
    enough: u32,
    spent: u64,
    /// What it had no time for, deepest first.
    left_over: Vec<Node<W>>,
}

impl<const W: usize> Dive<'_, W> {
    /// `graphs` starts with the graph of this node.
    fn extend(&mut self, mut node: Node<W>, graphs: &mut [Graph<W>]) {
        let conflicts = self.conflicts;
        let [graph, deeper @ ..] = graphs else { return };
        if node.worth > self.best.0 {
            self.best = (node.worth, node.kept);
        }
        let Some(last) = self.last_hope(node, graph) else { return };
        while let Some(cell) = node.candidates.first().filter(|&cell| cell <= last) {
            if node.worth + self.most[cell] <= self.best.0 || self.best.0 == self.enough {
                return;
            } else if self.spent > Search::<W>::QUANTUM {
                return self.left_over.push(node);
            }
            node.candidates = node.candidates.without(conflicts.alone[cell]);
            let (worth, candidates) = (node.worth + conflicts.costs[cell], node.candidates.without(graph[cell]));
            if worth + candidates.first().map_or(0, |next| self.most[next]) > self.best.0 {
                self.spent += conflicts.keep(cell, node.kept, candidates, graph, &mut deeper[0]) as u64;
                self.extend(Node { kept: node.kept.or(conflicts.alone[cell]), worth, candidates }, deeper);
            }
        }
    }

    /// The last cell that can be the next one kept in a better solution: those after it fall into too few cliques.
    fn last_hope(&self, node: Node<W>, graph: &Graph<W>) -> Option<usize> {
        let (mut uncovered, mut room) = (node.candidates, self.best.0 - node.worth);
        loop {
            let leader = uncovered.last()?;
            let (mut joining, mut dearest) = (uncovered, 0);
            while let Some(cell) = joining.last().map(|cell| cell % MAX_CELLS) {
                (uncovered, joining) = (uncovered.without(self.conflicts.alone[cell]), joining.and(graph[cell]));
                dearest = dearest.max(self.conflicts.costs[cell]);
            }
            let Some(left) = room.checked_sub(dearest) else { return Some(leader) };
            room = left;
        }
    }
}
