//! Boards for rules that no crystal serves, from the search among symmetry groups.

use linefree_folds::{FoldSearch, Ground, Model};
use linefree_run::engine::{Engine, Share};
use linefree_run::meter::Turn;
use linefree_run::notebook::Notes;
use linefree_run::{Budget, Result};

use super::solving::Solving;
use crate::board::Draft;
use crate::grid::{Given, Grid};

pub struct Folds {
    /// It starts with its first turn, which an easy problem never comes to.
    search: Option<FoldSearch>,
    notes: Notes,
}

impl Folds {
    const FACT: &str = "folds";

    pub fn new(Solving { instance, notes, .. }: &Solving) -> Option<Self> {
        let is_known = instance.covering.is_some() || instance.task.equations.is_some();
        (is_known && !instance.task.has_crystals()).then(|| Self { search: None, notes: notes.notes.clone() })
    }

    fn start(
        &self,
        grid: &Grid,
        Solving { instance, boards, .. }: &mut Solving,
        budget: &Budget,
    ) -> Result<FoldSearch> {
        let task = instance.task;
        let ground = Ground::new(task.shape.clone(), task.torus, grid.given.clone(), task.required.clone());
        let cover = instance.covering.as_ref().map(|covering| covering.cover.clone());
        let model = cover.map(|cover| Model { cover, ties: task.ties.clone(), sets: task.sets().cloned() });
        let mut search = FoldSearch::new(ground, task.equations.as_deref(), model, boards.rng.u64(..), budget);
        self.notes.fact(Self::FACT)?.into_iter().for_each(|findings| search.restore(findings));
        Ok(search)
    }

    fn note(&self) {
        self.search.iter().for_each(|search| self.notes.set_fact(Self::FACT, &search.findings()));
    }
}

impl Engine<Solving<'_>> for Folds {
    fn share(&self, solving: &Solving) -> Option<Share> {
        solving.finding(100)
    }

    fn advance(&mut self, turn: Turn, solving: &mut Solving) -> Result<()> {
        let (task, grid) = (solving.instance.task, solving.instance.grid.as_deref().expect("only crystals need none"));
        let search = match self.search.take() {
            Some(search) => search,
            None => self.start(grid, solving, turn.budget)?,
        };
        let search = self.search.insert(search);
        let stones = grid.given.len() - task.empty.len();
        let others = |cells: &[usize]| {
            let mut is_other: Vec<bool> = grid.given.iter().map(|&given| given != Given::Empty).collect();
            cells.iter().for_each(|&cell| is_other[cell] = false);
            (0..is_other.len()).filter(move |&cell| is_other[cell])
        };
        if stones - solving.boards.best.removed as usize > search.record() {
            search.learn(others(&solving.boards.best.positions(&task.shape)).map(|cell| cell as u32).collect());
        }
        if let Some(board) = search.advance(turn, stones - solving.floor() as usize) {
            let kept: Vec<usize> = board.stones.iter().map(|&stone| stone as usize).collect();
            solving.boards.offer(Draft::listed(others(&kept)));
        }
        solving.motions = search.motions();
        if self.notes.are_due() {
            self.note();
        }
        Ok(())
    }

    fn pause(&mut self) {
        if self.notes.outlast_call() {
            self.note();
        }
    }
}
