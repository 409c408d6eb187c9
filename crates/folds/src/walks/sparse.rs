//! A run of the tabu search, whose best boards are *polished*: given a few steps under a subgroup.
//!
//! Many records are a symmetric board and a pair or two. Few of the symmetric boards have room for those, so all are
//! tried as they come.

use std::hash::BuildHasher;

use fastrand::Rng;
use linefree_cover::Interrupted;
use linefree_model::stones::Motion;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Shelf;
use crate::effort::Effort;
use crate::groups::Group;
use crate::recipe::{Board, Method};
use crate::tabu::{Style, Tabu};

/// What a run does besides climbing.
#[derive(Default)]
pub struct Aim {
    /// It keeps no more stones on purpose, and so finds more boards that have so many.
    pub plateau: Option<usize>,
    /// Boards with at least so many stones are polished, under this subgroup.
    pub polish: Option<(usize, Vec<Motion>)>,
    /// It goes back to its latest best board after so many steps.
    pub leash: Option<u64>,
}

pub struct SparseWalk {
    main: (u64, Tabu),
    generators: Vec<Motion>,
    aim: Aim,
    /// The latest best board with the whole group, and the step at which the walk was last there.
    home: Vec<u32>,
    left_at: u64,
    seen: FxHashSet<u64>,
    is_polished: bool,
    polisher: Option<(u64, Tabu)>,
    polishing_steps: u64,
    polishing_ticks: u64,
    pub best: Board,
    pub ticks: u64,
    /// When it last added a variable in every step so far.
    pub filled_at: u64,
    first_step: u64,
}

impl SparseWalk {
    const MOST_SEEN: usize = 1 << 16;

    /// From the orbits of the `start`. `None` if no board has the group.
    pub fn new(
        shelf: &mut Shelf,
        (group, is_trusted): (Group, bool),
        start: &[u32],
        aim: Aim,
        rng: &mut Rng,
        effort: &mut Effort,
    ) -> Result<Option<Self>, Interrupted> {
        let Some((key, mut tabu)) = shelf.take(&group, is_trusted, effort)? else { return Ok(None) };
        tabu.set_style(random_style(rng), rng, effort)?;
        tabu.go_to(start, effort)?;
        tabu.target = 1;
        let (generators, first_step) = (group.generators, tabu.steps);
        let mut walk = Self {
            best: Board { stones: vec![], generators: generators.clone(), method: Method::Tabu },
            left_at: tabu.steps,
            main: (key, tabu),
            generators,
            aim,
            home: vec![],
            seen: FxHashSet::default(),
            is_polished: true,
            polisher: None,
            polishing_steps: 2 << rng.u32(..5),
            polishing_ticks: 0,
            ticks: 0,
            filled_at: 0,
            first_step,
        };
        walk.look(effort)?;
        Ok(Some(walk))
    }

    /// The most stones with the whole group.
    pub fn level(&self) -> usize {
        self.home.len()
    }

    pub fn grain(&self) -> usize {
        self.main.1.grain
    }

    pub fn steps(&self) -> u64 {
        self.main.1.steps - self.first_step
    }

    /// Each kept variable about doubles the steps that the best board takes.
    pub fn enough_steps(&self) -> f32 {
        let tabu = &self.main.1;
        tabu.fold().variables() as f32 * (tabu.kept() as f32).exp2()
    }

    pub fn step(&mut self, shelf: &mut Shelf, rng: &mut Rng, effort: &mut Effort) -> Result<(), Interrupted> {
        let (before, tabu) = (effort.ticks, &mut self.main.1);
        if self.aim.leash.is_some_and(|leash| tabu.steps >= self.left_at + leash) {
            tabu.go_to(&self.home, effort)?;
            self.left_at = tabu.steps;
        }
        tabu.step(rng, effort)?;
        self.look(effort)?;
        if !self.is_polished && 3 * self.polishing_ticks <= self.ticks && self.ticks > self.filled_at {
            self.polish(shelf, rng, effort)?;
        }
        self.ticks += effort.ticks - before;
        Ok(())
    }

    /// Takes note of the board at hand, if there is one that is of use.
    fn look(&mut self, effort: &mut Effort) -> Result<(), Interrupted> {
        let (level, tabu) = (self.home.len(), &mut self.main.1);
        let is_worth_polishing = |stones: usize| self.aim.polish.as_ref().is_some_and(|polish| stones >= polish.0);
        let takes_equals = self.aim.leash.is_some() || is_worth_polishing(level);
        let Some(found) = tabu.found(level + usize::from(!takes_equals)) else { return Ok(()) };
        let board = tabu.board(found);
        effort.spend(100 + 10 * board.len())?;
        if self.seen.len() >= Self::MOST_SEEN {
            self.seen.clear();
        }
        if !self.seen.insert(FxBuildHasher.hash_one(&board)) && board.len() == level {
            return Ok(());
        }
        tabu.target = (board.len() + 1).min(self.aim.plateau.unwrap_or(usize::MAX).max(board.len()));
        self.left_at = tabu.steps;
        self.is_polished = !is_worth_polishing(board.len());
        if board.len() > level && tabu.steps - self.first_step <= tabu.kept() as u64 {
            self.filled_at = self.ticks;
        }
        if board.len() >= self.best.stones.len() {
            self.best.stones.clone_from(&board);
            self.best.generators.clone_from(&self.generators);
        }
        self.home = board;
        Ok(())
    }

    fn polish(&mut self, shelf: &mut Shelf, rng: &mut Rng, effort: &mut Effort) -> Result<(), Interrupted> {
        let (Some((_, subgroup)), before) = (&self.aim.polish, effort.ticks) else { return Ok(()) };
        self.is_polished = true;
        if self.polisher.is_none() {
            let group = Group::new(shelf.ground(), subgroup.clone());
            effort.spend(group.ticks(shelf.ground()))?;
            self.polisher = shelf.take(&group, self.main.1.fold().is_trusted, effort)?;
            self.polisher.iter_mut().try_for_each(|(_, tabu)| tabu.set_style(random_style(rng), rng, effort))?;
        }
        let Some((_, tabu)) = &mut self.polisher else { return Ok(()) };
        tabu.go_to(&self.home, effort)?;
        tabu.target = self.home.len() + 1;
        let mut left = self.polishing_steps;
        while left > 0 {
            tabu.step(rng, effort)?;
            left -= 1;
            let Some(found) = tabu.found(tabu.target) else { continue };
            (tabu.target, left) = (found.stones + 1, self.polishing_steps);
            if found.stones >= self.best.stones.len() {
                self.best = Board { stones: tabu.board(found), generators: subgroup.clone(), method: Method::Tabu };
            }
        }
        self.polishing_ticks += effort.ticks - before;
        Ok(())
    }

    /// Gives its tables back.
    pub fn end(self, shelf: &mut Shelf, memory: usize) {
        self.polisher.into_iter().chain([self.main]).for_each(|search| shelf.put(search, memory));
    }
}

fn random_style(rng: &mut Rng) -> Style {
    let between = |least: f32, most: f32, rng: &mut Rng| least + (most - least) * rng.f32();
    Style {
        temperature: between(0.02, 0.15, rng),
        greed: between(0.5, 3.0, rng),
        prudence: between(0.0, 0.08, rng),
        tenure: rng.u64(2..=4),
    }
}
