//! A run of local search on the folded 0-1 model. What comes out is unfolded and, if it is good, searched on unfolded.

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use linefree_cover::{Cooling, Cover, Interrupted, LocalSearch, Watch};
use linefree_model::Orbits;
use linefree_run::meter::Meter;

use crate::ground::{Given, Ground, Vector};
use crate::groups::Group;
use crate::recipe::{Board, Method};
use crate::rule::Model;

pub struct DenseWalk {
    search: LocalSearch,
    cooling: Option<Cooling>,
    /// What its variables stand for, while it is folded.
    orbits: Option<Orbits>,
    planned: u64,
    left: u64,
    pub best: Board,
}

impl DenseWalk {
    const TICKS_A_FOLDED_ENTRY: usize = 60;
    /// The shortest run takes so many ticks for each entry of the model.
    const LEAST_EFFORT: u64 = 100;
    /// The temperatures at which a board melts, and at which it only loosens.
    const MELTING: f32 = 0.19;
    const LOOSENING: f32 = 0.15;

    pub fn folded(
        model: &Model,
        group: Group,
        method: Method,
        ticks: u64,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Self, Interrupted> {
        let orbits = orbits_of_variables(model, group.orbits);
        let cover = match orbits.sizes.len() == model.cover.variables() {
            true => model.cover.clone(),
            false => Arc::new(model.cover.folded(&orbits, &mut Watch::new(meter.budget))?),
        };
        let hot = (method == Method::Annealing).then_some(Self::MELTING);
        let walk = Self::new(model, cover, &[], hot, ticks, rng, meter)?;
        Ok(Self { orbits: Some(orbits), best: Board { stones: vec![], generators: group.generators, method }, ..walk })
    }

    /// From a board that is slid by a cell or two. Where it has left the edge bare, there are stones.
    pub fn slid(
        model: &Model,
        ground: &Ground,
        stones: &[u32],
        ticks: u64,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Self, Interrupted> {
        let far = if model.ties.is_some() { 0 } else { rng.i64(0..=2) };
        let shift: Vector = std::array::from_fn(|_| rng.i64(-far..=far));
        let holes = (0..ground.cells() as u32).filter(|cell| stones.binary_search(cell).is_err());
        let holes = holes.filter_map(|hole| ground.moved(hole, &shift, 1)).map(|hole| variable_of(model, hole));
        let holes = holes.filter(|&hole| is_in_a_row(model, hole)).sorted().dedup().collect_vec();
        Self::new(model, model.cover.clone(), &holes, rng.bool().then_some(Self::LOOSENING), ticks, rng, meter)
    }

    fn new(
        model: &Model,
        cover: Arc<Cover>,
        holes: &[u32],
        hot: Option<f32>,
        ticks: u64,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Self, Interrupted> {
        let entries = model.cover.rows.entries();
        let ticks = ticks.max(Self::least_ticks(model));
        meter.spend(Self::TICKS_A_FOLDED_ENTRY * entries + 1000);
        let cooling = hot.map(|hot| Cooling { hot, penalty: 0.65 + 0.3 * rng.f32(), ticks, spent: 0 });
        let search = LocalSearch::watched(cover, holes, rng.u64(..), &mut Watch::new(meter.budget))?;
        let best = Board { stones: vec![], generators: vec![], method: Method::Weights };
        Ok(Self { search, cooling, orbits: None, planned: ticks, left: ticks, best })
    }

    /// About the ticks of a whole run that was planned with so many.
    pub fn ticks(model: &Model, planned: u64) -> u64 {
        planned.max(Self::least_ticks(model)) + (Self::TICKS_A_FOLDED_ENTRY * model.cover.rows.entries()) as u64
    }

    fn least_ticks(model: &Model) -> u64 {
        Self::LEAST_EFFORT * model.cover.rows.entries() as u64 + 1000
    }

    /// Goes on for the rest of a turn, or to the `ceiling` of stones, and says whether the run is over.
    pub fn advance(
        &mut self,
        model: &Model,
        ground: &Ground,
        (record, ceiling): (usize, usize),
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool, Interrupted> {
        let stones = ground.given.iter().filter(|&&given| given != Given::Empty).count();
        let (floor, before) = (stones.saturating_sub(ceiling) as u64, meter.left());
        let is_over = match &mut self.cooling {
            Some(cooling) => self.search.anneal(cooling, floor, meter),
            None => {
                meter.within(self.left, |meter| self.search.run(floor, meter));
                self.left = self.left.saturating_sub(before - meter.left());
                self.left == 0 || self.search.best_cost() <= floor
            }
        };
        let best = self.search.best();
        let mut holes = self.orbits.as_ref().map_or_else(|| best.to_vec(), |orbits| orbits.unfolded(best));
        holes.retain(|&hole| is_in_a_row(model, hole));
        let mut is_hole = vec![false; model.cover.variables()];
        holes.iter().for_each(|&hole| is_hole[hole as usize] = true);
        let stays =
            |&cell: &u32| ground.given[cell as usize] != Given::Empty && !is_hole[variable_of(model, cell) as usize];
        self.best.stones = (0..ground.cells() as u32).filter(stays).collect();

        let is_good = self.best.stones.len() + stones.saturating_sub(record) / 100 + 2 >= record;
        if !is_over || !is_good || self.orbits.is_none() && self.cooling.is_none() {
            return Ok(is_over);
        }
        meter.spend(20 * model.cover.rows.entries());
        self.search = LocalSearch::watched(model.cover.clone(), &holes, rng.u64(..), &mut Watch::new(meter.budget))?;
        (self.cooling, self.orbits, self.left) = (None, None, self.planned / 4 + 1);
        Ok(false)
    }
}

fn variable_of(model: &Model, cell: u32) -> u32 {
    model.ties.as_ref().map_or(cell, |ties| ties.orbit_of[cell as usize])
}

fn is_in_a_row(model: &Model, variable: u32) -> bool {
    !model.cover.through.get(variable as usize).is_empty()
}

/// The orbits of cells are made of whole ties, since the group has what the ground requires.
fn orbits_of_variables(model: &Model, of_cells: Orbits) -> Orbits {
    let Some(ties) = &model.ties else { return of_cells };
    let orbit_of = ties.firsts.iter().map(|&cell| of_cells.orbit_of[cell as usize]).collect_vec();
    let mut sizes = vec![0; of_cells.sizes.len()];
    orbit_of.iter().for_each(|&orbit| sizes[orbit as usize] += 1);
    Orbits { orbit_of, sizes, firsts: of_cells.firsts.iter().map(|&cell| variable_of(model, cell)).collect() }
}
