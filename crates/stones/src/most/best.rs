//! The best board and the best bound so far. To the searches of covers, a cell with no queen is a removed one.

use linefree_cover::{Client, Evidence, Trust};
use linefree_model::queens::{MostBound, MostQueens, MostStatus};
use linefree_model::stones::Mirror;
use linefree_model::{Cell, Report};
use linefree_run::engine::{Score, Standings};
use linefree_run::notebook::Notes;
use linefree_run::{Budget, Error, Progress, Result, Spending};

use super::ANSWER;
use super::grid::AttackGraph;

pub struct Best<'a> {
    grid: &'a AttackGraph,
    budget: &'a Budget,
    pub queens: Vec<usize>,
    /// Their number, or more if only a board above some claim is of interest.
    pub placed: usize,
    pub bound: usize,
    pub certificate: MostBound,
    pub notes: Notes,
}

impl<'a> Best<'a> {
    /// With the bounds that take no search.
    pub fn new(grid: &'a AttackGraph, budget: &'a Budget) -> Self {
        let mut best = Self::to_beat(grid, 0, budget);
        best.offer_certificate(MostBound::Lines);
        best.offer_certificate(MostBound::Blocks);
        best
    }

    pub fn to_beat(grid: &'a AttackGraph, placed: usize, budget: &'a Budget) -> Self {
        Self {
            grid,
            budget,
            queens: vec![],
            placed,
            bound: grid.volume,
            certificate: MostBound::Lines,
            notes: Notes::default(),
        }
    }

    /// Takes the board of an answer that passes the checker, and its bound as far as that is trusted.
    pub fn learn(&mut self, answer: &MostQueens, trust: Trust) -> Result<()> {
        if answer.problem != self.grid.problem {
            return Err(Error::Invalid(format!("this answer is for a box of {}", answer.problem.shape)));
        }
        Report::from(answer.clone()).check().map_err(Error::refuted)?;
        self.offer_board(answer.cells.iter().map(|cell| self.grid.shape().index(cell)).collect());
        self.offer_certificate(answer.certificate.clone());
        if trust == Trust::Any && answer.upper_bound < self.bound {
            (self.bound, self.certificate) = (answer.upper_bound, MostBound::Search);
        }
        Ok(())
    }

    pub fn offer_board(&mut self, queens: Vec<usize>) {
        if queens.len() > self.placed {
            (self.placed, self.queens) = (queens.len(), queens);
            self.announce();
        }
    }

    /// It also replaces an equal bound that rests on a search.
    pub fn offer_certificate(&mut self, certificate: MostBound) {
        if let Ok(Some(bound)) = certificate.verify(&self.grid.problem)
            && (bound < self.bound || bound == self.bound && self.certificate == MostBound::Search)
        {
            (self.bound, self.certificate) = (bound, certificate);
            self.announce();
        }
    }

    fn announce(&self) {
        self.budget.report(Progress::Bounds { best: self.placed as u64, bound: self.bound as u64 });
    }

    pub fn cells(&self) -> Vec<Cell> {
        let mut queens = self.queens.clone();
        queens.sort_unstable();
        queens.into_iter().map(|index| self.grid.shape().cell(index)).collect()
    }

    pub fn so_far(&self) -> MostQueens {
        MostQueens {
            problem: self.grid.problem.clone(),
            status: if self.is_settled() { MostStatus::Optimal } else { MostStatus::Feasible },
            placed: self.placed,
            upper_bound: self.bound,
            cells: self.cells(),
            certificate: self.certificate.clone(),
        }
    }

    pub fn answer(self) -> Result<MostQueens> {
        let answer = self.so_far();
        Report::from(answer.clone()).check()?;
        Ok(answer)
    }
}

impl Standings for Best<'_> {
    fn is_settled(&self) -> bool {
        self.placed >= self.bound
    }

    fn score(&self) -> Score {
        Score { best: self.placed as u64, bound: self.bound as u64 }
    }

    fn after_round(&mut self, _: &Budget) -> Result<()> {
        if self.notes.are_due() {
            self.notes.set_fact(ANSWER, &self.so_far());
            self.notes.save();
        }
        Ok(())
    }
}

impl Client for Best<'_> {
    fn bound(&self, _: Trust) -> u64 {
        self.grid.volume.saturating_sub(self.bound) as u64
    }

    fn ceiling(&self) -> u64 {
        self.grid.volume.saturating_sub(self.placed) as u64
    }

    fn offer_bound(&mut self, empty: u64, _: Evidence) {
        let bound = self.grid.volume - empty as usize;
        if bound < self.bound {
            (self.bound, self.certificate) = (bound, MostBound::Search);
            self.announce();
        }
    }

    fn offer_optimal(&mut self, empty: &[u32]) {
        self.offer_board((0..self.grid.volume).filter(|&cell| !empty.contains(&(cell as u32))).collect());
    }

    fn symmetries(&mut self, _: bool) -> Vec<Vec<u32>> {
        /// The clique search is sound with any subset of the group.
        const MAX_SYMMETRIES: usize = 4096;
        let shape = self.grid.shape();
        Mirror::all(shape).take(MAX_SYMMETRIES).filter_map(|mirror| mirror.images(shape)).collect()
    }
}
