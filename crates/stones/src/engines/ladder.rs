//! Lemmas: solving ever larger boxes that fit in the board. A box that is being solved is a *rung*.

use std::sync::Arc;

use linefree_cover::LocalSearch;
use linefree_model::Shape;
use linefree_model::stones::Mirror;
use linefree_run::engine::{Engine, Share, Steady};
use linefree_run::meter::Turn;
use linefree_run::notebook::Notes;
use linefree_run::{Result, Scheduler};

use super::rungs::{Rungs, covering_of_box};
use super::solving::Solving;
use crate::bound::{Bounds, Library, apply_lemmas};
use crate::covering::Covering;
use crate::footprint::side_entries;
use crate::provers::{self, Proving, Purpose, Setup};
use crate::symmetries::MAX_IMAGES;
use crate::task::Task;

pub struct Ladder {
    task: Task,
    most_cases: usize,
    /// Where the provers of the boxes keep their states, by their shapes.
    notes: Notes,
    rungs: Rungs,
    open: Vec<Rung>,
    /// The ticks that setting up rungs has taken beyond the turns so far.
    debt: u64,
}

impl Engine<Solving<'_>> for Ladder {
    fn share(&self, solving: &Solving) -> Option<Share> {
        let has_work = !self.open.is_empty() || !self.rungs.waiting.is_empty();
        solving.bounding(60).filter(|_| has_work || self.task.is_listed())
    }

    fn advance(&mut self, turn: Turn, solving: &mut Solving) -> Result<()> {
        self.climb(turn, &mut solving.library)
    }
}

impl Ladder {
    /// The most boxes that are worked on side by side.
    const MAX_OPEN: usize = 32;
    /// Where boxes cannot be turned they are many, and the small ones are solved in far less than a turn.
    const MAX_ROUNDS: u64 = 8;

    /// Whether small boxes can tell anything new. Of a large board, they tell less than counting its slices does.
    pub fn suits(task: &Task) -> bool {
        let is_counted = task.equations.iter().flatten().any(|equation| equation.flat_capacity().is_some());
        task.sets().is_none_or(|sets| sets.has_shiftable_rule()) && (task.is_listed() || !is_counted)
    }

    pub fn new(task: &Task, library: &Library, most_cases: usize, notes: &Notes) -> Self {
        Self {
            task: task.without_givens(),
            most_cases,
            notes: notes.clone(),
            rungs: Rungs::new(task, library.turns),
            open: vec![],
            debt: 0,
        }
    }

    pub fn climb(&mut self, turn: Turn, library: &mut Library) -> Result<()> {
        let rounds = if self.task.has_interchangeable_axes() { 1 } else { Self::MAX_ROUNDS };
        (0..rounds).try_for_each(|_| self.climb_once(Turn { ticks: turn.ticks / rounds, ..turn }, library))
    }

    fn climb_once(&mut self, turn: Turn, library: &mut Library) -> Result<()> {
        let most_entries = side_entries(usize::MAX, &turn.budget.clone().with_threads(1)) as f64;
        let has_room = |open: &[Rung]| {
            open.len() < Self::MAX_OPEN && open.iter().map(|rung| rung.task.entries()).sum::<f64>() < most_entries
        };
        self.debt = self.debt.saturating_sub(turn.ticks);
        while self.debt == 0 && has_room(&self.open) && !self.rungs.waiting.is_empty() && !turn.budget.exhausted() {
            let sides = self.rungs.waiting.remove(0);
            self.debt = ticks_to_set_up(&sides);
            match covering_of_box(&self.task, &sides) {
                Some(covering) if covering.cover.rows.len() == 0 => self.rungs.unlock(&sides),
                Some(covering) => self.open.push(self.rung(covering, turn.budget.seed())),
                None => {}
            }
        }
        let turn = Turn { ticks: turn.ticks / self.open.len().max(1) as u64, ..turn };
        for mut rung in std::mem::take(&mut self.open) {
            if !turn.budget.exhausted() && rung.advance(turn, library)? {
                self.rungs.unlock(rung.task.shape.sides());
            } else {
                self.open.push(rung);
            }
        }
        Ok(())
    }

    fn rung(&self, covering: Arc<Covering>, seed: u64) -> Rung {
        /// The percent of its turn for finding the board that ends the proof.
        const SEARCH_PERCENT: u64 = 15;

        let task = covering.grid.task.clone();
        let mut search = LocalSearch::new(covering.cover.clone(), &[], seed);
        let mut scheduler = Scheduler::default();
        scheduler.add(Steady(SEARCH_PERCENT, move |turn: Turn, proving: &mut Proving| {
            search.run(proving.bounds.best.value, &mut turn.meter());
            proving.ceiling = search.best_cost();
            Ok(())
        }));
        let notes = self.notes.of(&task.shape);
        let setup = Setup { task: &task, purpose: Purpose::Part, most_cases: self.most_cases, notes };
        let mut proving = Proving::new(&task.shape, Some(covering));
        scheduler.extend(provers::start_all(&setup, &mut proving));
        Rung { task, proving, scheduler }
    }
}

/// Only the mirrors of a box with many dimensions take time to speak of.
fn ticks_to_set_up(sides: &[usize]) -> u64 {
    const TICKS_AN_IMAGE: usize = 100;
    let Some(shape) = Shape::new(sides).ok().filter(|shape| shape.dimensions() > 4) else { return 0 };
    let cells: usize = sides.iter().product();
    (Mirror::all(&shape).take(MAX_IMAGES / cells).count() * (cells + 50) * TICKS_AN_IMAGE) as u64
}

struct Rung {
    task: Task,
    proving: Proving,
    scheduler: Scheduler<'static, Proving>,
}

impl Rung {
    /// Works for one turn, and says whether the box is solved.
    fn advance(&mut self, turn: Turn, library: &mut Library) -> Result<bool> {
        let mut packed = Bounds::zero(&self.task.shape);
        apply_lemmas(library, &self.task, &mut packed);
        self.proving.bounds = packed.clone();
        self.scheduler.round(turn, &mut self.proving)?;
        let Bounds { checkable, best } = self.proving.bounds.clone();
        for (after, before) in [(checkable, packed.checkable), (best, packed.best)] {
            if after.value > before.value {
                library.offer(after);
            }
        }
        Ok(self.proving.optimal.is_some() || self.scheduler.is_idle(&self.proving))
    }
}
