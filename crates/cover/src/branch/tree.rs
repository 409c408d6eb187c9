//! One branch and bound on many threads, which can stop after any node and go on later.
//!
//! Each thread searches depth first, and hands its oldest open node to the pool whenever another is idle.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use linefree_model::cover::Path;
use linefree_run::meter::Turn;
use linefree_run::pool::{Pool, Taken};

use super::decision::{Decision, Node};
use super::explore::Record;
use super::stepper::Stepper;

pub enum Outcome {
    /// No node is left. A recorded tree is given, in order.
    Exhausted(Vec<Record>),
    Board(Vec<u32>),
    /// The record or the open nodes outgrew their limit.
    TooLarge,
}

pub struct CaseTree {
    pub decision: Decision,
    pub open: Vec<Node>,
    records: Vec<(Path, Record)>,
    most_records: usize,
    /// The ticks spent so far, on all threads.
    pub spent: u64,
}

impl CaseTree {
    pub fn new(decision: Decision, open: Vec<Node>, most_cases: usize) -> Self {
        Self { open, decision, records: vec![], most_records: most_cases.saturating_mul(2), spent: 0 }
    }

    /// `memory` is the bytes that the nodes in hand may take.
    pub fn advance(&mut self, turn: Turn, memory: usize) -> Option<Outcome> {
        let decision = &self.decision;
        let pool = Pool::new(std::mem::take(&mut self.open), ());
        let (over, recorded) = (AtomicBool::new(false), AtomicUsize::new(self.records.len()));
        let deepest = memory / turn.budget.threads() / decision.node_bytes();
        // A handful of neighbours fills a batch.
        let handful = |open: &mut Vec<Node>| open.split_off(open.len().saturating_sub(16).max(open.len() / 2));
        let ends = turn.on_each_thread(|_, meter| {
            let (mut stepper, mut outcome) = (Stepper::new(decision), None);
            while meter.running() && !over.load(Relaxed) {
                match pool.take(|stock| Some(handful(&mut stock.open)).filter(|nodes| !nodes.is_empty())) {
                    Taken::Work(nodes) => stepper.explorer.stack = nodes,
                    Taken::Waited(ticks) => {
                        meter.spend(ticks);
                        continue;
                    }
                    Taken::Finished => break,
                }
                while !stepper.explorer.stack.is_empty() && meter.running() && !over.load(Relaxed) {
                    outcome = stepper.step(decision, meter).map(Outcome::Board);
                    if recorded.fetch_add(usize::from(decision.recorded), Relaxed) > self.most_records
                        || stepper.explorer.stack.len() > deepest
                    {
                        outcome = outcome.or(Some(Outcome::TooLarge));
                    }
                    if outcome.is_some() {
                        over.store(true, Relaxed);
                    } else if stepper.explorer.stack.len() > 8 && pool.is_hungry() {
                        pool.give([stepper.explorer.stack.remove(0)]);
                    }
                }
                pool.hand_back(|stock| stock.open.append(&mut stepper.explorer.stack));
            }
            (stepper.explorer.records, outcome, turn.ticks - meter.left())
        });
        self.open = std::mem::take(&mut pool.stock().open);
        let mut outcomes = Vec::new();
        for (records, outcome, spent) in ends {
            self.spent += spent;
            self.records.extend(records);
            outcomes.extend(outcome);
        }
        if outcomes.is_empty() && self.open.is_empty() {
            self.records.sort_by(|a, b| a.0.cmp(&b.0));
            return Some(Outcome::Exhausted(self.records.drain(..).map(|(_, record)| record).collect()));
        }
        outcomes.into_iter().max_by_key(|outcome| matches!(outcome, Outcome::Board(_)))
    }
}
