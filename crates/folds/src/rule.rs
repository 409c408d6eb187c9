//! What the search knows of the rules: their equations, their 0-1 model, or both.

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use linefree_cover::{Cover, Interrupted};
use linefree_model::Orbits;
use linefree_model::rules::{Equation, ForbiddenSets};
use linefree_model::stones::Motion;
use linefree_run::Budget;

use crate::effort::Effort;
use crate::figures::{Arrival, Figures, Threats};
use crate::ground::Ground;

/// The listed copies.
pub struct Model {
    pub cover: Arc<Cover>,
    /// The cells behind each of its variables, unless those are the cells.
    pub ties: Option<Arc<Orbits>>,
    pub sets: Option<Arc<ForbiddenSets>>,
}

pub struct Rule {
    ground: Arc<Ground>,
    pub figures: Option<Arc<Figures>>,
    pub model: Option<Model>,
    /// Some copies, by which symmetries are told.
    samples: Vec<Vec<u32>>,
}

impl Rule {
    const SAMPLES: usize = 24;

    pub fn new(
        ground: &Arc<Ground>,
        equations: Option<&[Equation]>,
        model: Option<Model>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Self {
        let figures = equations.map(|equations| Arc::new(Figures::new(equations, ground)));
        let mut samples = vec![];
        match (&figures, model.as_ref().and_then(|model| model.sets.as_ref())) {
            (_, Some(sets)) => sample_sets(sets, &mut samples, rng),
            (Some(figures), None) => _ = sample_figures(figures, ground, &mut samples, rng, budget),
            (None, None) => {}
        }
        Self { ground: ground.clone(), figures, model, samples }
    }

    /// Whether the motion maps each sample to a copy, or out of the box.
    pub fn seems_kept_by(&self, motion: &Motion) -> bool {
        let (Ground { shape, torus, .. }, budget) = (&*self.ground, Budget::default());
        let image = |&cell: &u32| Some(shape.index(&motion.apply(shape, *torus, &shape.cell(cell as usize))?));
        let mut images = self.samples.iter().filter_map(|copy| copy.iter().map(image).collect::<Option<Vec<usize>>>());
        images.all(|mut copy| {
            copy.sort_unstable();
            match (&self.figures, self.model.as_ref().and_then(|model| model.sets.as_ref())) {
                (Some(figures), _) => {
                    let stones = copy.iter().map(|&cell| cell as u32).collect_vec();
                    figures.forbid(&stones, &mut Effort::new(&budget, usize::MAX)).unwrap_or(false)
                }
                (None, sets) => sets.is_none_or(|sets| sets.need(&copy).is_some_and(|need| need > 0)),
            }
        })
    }
}

/// Each set is as likely as another. It is cut down to the fewest stones that break it.
fn sample_sets(sets: &ForbiddenSets, samples: &mut Vec<Vec<u32>>, rng: &mut Rng) {
    let mut seen = 0;
    _ = sets.try_for_each::<()>(|set| {
        seen += 1;
        let place = if samples.len() < Rule::SAMPLES { samples.len() } else { rng.usize(..seen) };
        if place < Rule::SAMPLES {
            samples.resize(samples.len().max(place + 1), vec![]);
            samples[place] = set.cells[set.need as usize - 1..].to_vec();
        }
        std::ops::ControlFlow::Continue(())
    });
}

/// Random stones are completed. Where copies are rare, more stones are taken.
fn sample_figures(
    figures: &Figures,
    ground: &Ground,
    samples: &mut Vec<Vec<u32>>,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<(), Interrupted> {
    const MAX_TICKS: u64 = 20_000_000;
    let (mut threats, mut effort) = (Threats::default(), Effort::new(budget, budget.memory() / 8));
    let mut count = figures.most_stones() - 1;
    while samples.len() < Rule::SAMPLES && effort.ticks < MAX_TICKS {
        let stones = (0..count.max(1)).map(|_| rng.u32(..ground.cells() as u32)).unique().collect_vec();
        figures.find(Arrival::among(stones[0], &stones[1..]), &mut threats, &mut effort)?;
        effort.spend(20_000 + 50 * count)?;
        match rng.choice(threats.iter().collect_vec()) {
            Some((stones, cells)) => samples.push([stones, &[cells[rng.usize(..cells.len())]]].concat()),
            None => count = (count + 1 + count / 8).min(2 * ground.cells()),
        }
    }
    Ok(())
}
