//! Tabu search among boards that keep more stones than the best so far, and so have conflicts.
//!
//! A step swaps a kept variable that is in a conflict for the outside one that leaves the fewest. What has just gone may
//! not come back for a few steps. A board with no conflict is *found*, and so is one that has none without one of its
//! variables. This is several times as quick as a walk among valid boards alone.

use std::collections::VecDeque;

use fastrand::Rng;
use linefree_cover::Interrupted;

use crate::conflicts::{Conflicts, Revealed};
use crate::effort::Effort;
use crate::fold::Fold;
use crate::pick::{BARRED, CONFLICT, MAX_HANDICAP, Picker};

/// No one style suits all rules, so each run draws its own.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// In conflicts.
    pub temperature: f32,
    /// The conflicts that the stones of the largest orbit are worth.
    pub greed: f32,
    /// A variable that went stays out for 2 to so many steps.
    pub tenure: u64,
    /// What each conflict that a variable usually has counts against it.
    pub prudence: f32,
}

pub struct Tabu {
    conflicts: Box<dyn Conflicts>,
    picker: Picker,
    /// For each variable, what its few stones and its usual conflicts count against it. It is [`BARRED`] if it cannot be kept or must be.
    handicaps: Vec<u16>,
    /// The most stones of a variable.
    pub grain: usize,
    style: Style,
    /// For each variable, its mean conflicts over the long run.
    usual: Vec<f32>,
    /// The variables that are out, each with the step at which it may come back.
    resting: VecDeque<(u64, u32)>,
    pub steps: u64,
    newest: u32,
    stones: usize,
    /// The stones that it tries to keep.
    pub target: usize,
    broken: Vec<u16>,
    suspects: Vec<usize>,
}

/// A valid board: the kept variables, perhaps without one.
#[derive(Clone, Copy)]
pub struct Found {
    pub stones: usize,
    without: Option<u32>,
}

impl Tabu {
    /// A step weighs at most so many variables for eviction.
    const SUSPECTS: usize = 8;
    const STEPS_A_KICK: u32 = 1000;
    const STEPS_A_LOOK: u64 = 32;

    /// With the pinned variables kept. `None` if they have a conflict.
    pub fn new(conflicts: Box<dyn Conflicts>, effort: &mut Effort) -> Result<Option<Self>, Interrupted> {
        let fold = conflicts.fold();
        let grain = (0..fold.variables() as u32).map(|variable| fold.cells(variable).len()).max().unwrap_or(1);
        let mut tabu = Self {
            picker: Picker::new(fold.width()),
            handicaps: vec![0; fold.variables()],
            grain,
            style: Style { temperature: 0.0, greed: 0.0, tenure: 2, prudence: 0.0 },
            usual: vec![0.0; fold.variables()],
            resting: VecDeque::new(),
            steps: 0,
            newest: Fold::NONE,
            stones: 0,
            target: 0,
            broken: vec![],
            suspects: vec![],
            conflicts,
        };
        for variable in tabu.fold().pinned.clone() {
            tabu.handicaps[variable as usize] = BARRED;
            tabu.add(variable, effort)?;
        }
        tabu.conflicts.broken(&mut tabu.broken);
        Ok(tabu.broken.iter().all(|&broken| broken == 0).then_some(tabu))
    }

    pub fn fold(&self) -> &Fold {
        self.conflicts.fold()
    }

    pub fn kept(&self) -> usize {
        self.conflicts.kept().len()
    }

    pub fn bytes(&self) -> usize {
        self.conflicts.bytes()
    }

    pub fn set_style(&mut self, style: Style, rng: &mut Rng, effort: &mut Effort) -> Result<(), Interrupted> {
        self.style = style;
        self.resting.clear();
        self.picker.heat(style.temperature, rng);
        self.set_handicaps();
        effort.spend(10_000 + 5 * self.handicaps.len())
    }

    fn set_handicaps(&mut self) {
        let (fold, Style { greed, prudence, .. }) = (self.conflicts.fold(), self.style);
        for ((variable, handicap), usual) in (0..).zip(&mut self.handicaps).zip(&self.usual) {
            let lack = 1.0 - fold.cells(variable).len() as f32 / self.grain as f32;
            if *handicap != BARRED {
                *handicap = (((greed * lack + prudence * usual) * f32::from(CONFLICT)) as u16).min(MAX_HANDICAP);
            }
        }
        self.picker.handicaps[..self.handicaps.len()].copy_from_slice(&self.handicaps);
        let out = self.resting.iter().map(|resting| &resting.1);
        self.conflicts.kept().iter().chain(out).for_each(|&variable| self.picker.handicaps[variable as usize] = BARRED);
    }

    /// A variable that usually has many conflicts bars many others too, once it is kept.
    fn learn(&mut self) {
        const LOOKS_REMEMBERED: u64 = 1000;
        let looks = self.steps / Self::STEPS_A_LOOK;
        let rate = 1.0 / looks.min(LOOKS_REMEMBERED) as f32;
        for (usual, &count) in self.usual.iter_mut().zip(self.conflicts.counts()) {
            *usual += rate * (f32::from(count) - *usual);
        }
        if looks.is_multiple_of(16) {
            self.set_handicaps();
        }
    }

    /// Keeps the pinned variables, and those whose first cells are among these `stones`, which are in reading order.
    pub fn go_to(&mut self, stones: &[u32], effort: &mut Effort) -> Result<(), Interrupted> {
        for (_, variable) in self.resting.drain(..) {
            self.picker.handicaps[variable as usize] = self.handicaps[variable as usize];
        }
        for variable in self.conflicts.kept().to_vec() {
            if self.is_movable(variable) && stones.binary_search(&self.fold().cells(variable)[0]).is_err() {
                self.remove(variable, effort)?;
                self.picker.handicaps[variable as usize] = self.handicaps[variable as usize];
            }
        }
        for &stone in stones {
            let variable = self.fold().variable_of[stone as usize];
            let is_out = self.picker.handicaps.get(variable as usize).is_some_and(|&handicap| handicap != BARRED);
            if is_out
                && self.fold().cells(variable)[0] == stone
                && self.conflicts.reveal(variable, effort)? != Revealed::Void
            {
                self.add(variable, effort)?;
            }
        }
        self.newest = Fold::NONE;
        self.conflicts.broken(&mut self.broken);
        effort.spend(10 * stones.len())
    }

    fn is_movable(&self, variable: u32) -> bool {
        self.handicaps[variable as usize] != BARRED
    }

    fn size(&self, variable: u32) -> usize {
        self.fold().cells(variable).len()
    }

    fn add(&mut self, variable: u32, effort: &mut Effort) -> Result<(), Interrupted> {
        self.stones += self.size(variable);
        self.picker.handicaps[variable as usize] = BARRED;
        self.newest = variable;
        self.conflicts.add(variable, effort)
    }

    fn remove(&mut self, variable: u32, effort: &mut Effort) -> Result<(), Interrupted> {
        self.stones -= self.size(variable);
        self.conflicts.remove(variable, effort)
    }

    /// The valid board at hand, if there is one with so many stones.
    #[inline]
    pub fn found(&self, least: usize) -> Option<Found> {
        let most = self.broken.iter().copied().max().unwrap_or(0);
        if most == 0 || self.stones < least {
            return (self.stones >= least).then_some(Found { stones: self.stones, without: None });
        }
        let kept = self.conflicts.kept();
        // The newest is the last to be blamed, since without it the board is an old one.
        let blamed = (0..kept.len()).filter(|&place| self.broken[place] == most && self.is_movable(kept[place]));
        let mut blamed = blamed.take(Self::SUSPECTS).filter(|&place| self.stones - self.size(kept[place]) >= least);
        let variable = kept[blamed.find(|&place| self.conflicts.is_to_blame(place))?];
        Some(Found { stones: self.stones - self.size(variable), without: Some(variable) })
    }

    /// The stones of the board that was just found, in reading order.
    pub fn board(&self, found: Found) -> Vec<u32> {
        let kept = self.conflicts.kept().iter().filter(|&&variable| Some(variable) != found.without);
        let mut stones: Vec<u32> = kept.flat_map(|&variable| self.fold().cells(variable)).copied().collect();
        stones.sort_unstable();
        stones
    }

    pub fn step(&mut self, rng: &mut Rng, effort: &mut Effort) -> Result<(), Interrupted> {
        self.steps += 1;
        if self.steps.is_multiple_of(Self::STEPS_A_LOOK) {
            self.learn();
        }
        let (now, picker, handicaps) = (self.steps, &mut self.picker, &self.handicaps);
        self.resting.retain(|&(until, variable)| {
            if until <= now {
                picker.handicaps[variable as usize] = handicaps[variable as usize];
            }
            until > now
        });
        self.suspect(rng);
        let kept = self.conflicts.kept();
        let is_spare = |&&place: &&usize| self.stones - self.size(kept[place]) >= self.target;
        if self.stones < self.target || self.broken.iter().all(|&broken| broken == 0) {
            self.suspects.clear();
            if let Some((_, variable)) = self.best_move(rng, effort)? {
                self.add(variable, effort)?;
            } else if let Some(&variable) = rng.choice(self.conflicts.kept()).filter(|&&kept| self.is_movable(kept)) {
                self.evict(variable, rng, effort)?;
            }
        } else if let Some(&place) = self.suspects.iter().filter(is_spare).max_by_key(|&&place| self.broken[place]) {
            self.evict(kept[place], rng, effort)?;
        } else if !self.suspects.is_empty() {
            match self.best_move(rng, effort)? {
                Some((Some(going), coming)) => {
                    self.evict(going, rng, effort)?;
                    self.add(coming, effort)?;
                }
                _ => self.evict(self.conflicts.kept()[self.suspects[0]], rng, effort)?,
            }
        } else {
            // Only the newest has a conflict, and that is with pinned variables.
            self.evict(self.newest, rng, effort)?;
        }
        self.conflicts.broken(&mut self.broken);
        effort.spend(80 + 3 * self.broken.len())
    }

    fn evict(&mut self, variable: u32, rng: &mut Rng, effort: &mut Effort) -> Result<(), Interrupted> {
        self.resting.push_back((self.steps + 1 + rng.u64(2..=self.style.tenure), variable));
        self.newest = Fold::NONE;
        self.remove(variable, effort)
    }

    /// Chooses the places of the kept variables that may go.
    fn suspect(&mut self, rng: &mut Rng) {
        let (kept, is_kick) = (self.conflicts.kept(), rng.u32(..Self::STEPS_A_KICK) == 0);
        self.suspects.clear();
        for (place, (&broken, &variable)) in self.broken.iter().zip(kept).enumerate() {
            if (broken > 0 || is_kick) && variable != self.newest && self.handicaps[variable as usize] != BARRED {
                self.suspects.push(place);
            }
        }
        while self.suspects.len() > if is_kick { 1 } else { Self::SUSPECTS } {
            self.suspects.swap_remove(rng.usize(..self.suspects.len()));
        }
    }

    /// The suspect that goes, if there are any, and the variable that comes.
    fn best_move(&mut self, rng: &mut Rng, effort: &mut Effort) -> Result<Option<(Option<u32>, u32)>, Interrupted> {
        loop {
            let mut best = (i32::MAX, BARRED, None);
            if self.suspects.is_empty() {
                best.1 = self.picker.least(self.conflicts.counts(), None, rng);
                self.picker.prefer();
            }
            for &place in &self.suspects {
                let variable = self.conflicts.kept()[place];
                let (counts, shares) = self.conflicts.counts_and_shares(place, effort)?;
                let key = self.picker.least(counts, Some(shares), rng);
                let relief =
                    i32::from(self.broken[place]) * i32::from(CONFLICT) + i32::from(self.handicaps[variable as usize]);
                if i32::from(key) - relief < best.0 {
                    best = (i32::from(key) - relief, key, Some(variable));
                    self.picker.prefer();
                }
            }
            effort.spend((1 + self.suspects.len()) * (15 + self.handicaps.len() / 24))?;
            let (_, key @ ..BARRED, going) = best else { return Ok(None) };
            let coming = self.picker.with_key(key, rng);
            match self.conflicts.reveal(coming, effort)? {
                Revealed::Nothing => return Ok(Some((going, coming))),
                Revealed::MoreConflicts => {}
                Revealed::Void => {
                    self.handicaps[coming as usize] = BARRED;
                    self.picker.handicaps[coming as usize] = BARRED;
                }
            }
        }
    }
}
