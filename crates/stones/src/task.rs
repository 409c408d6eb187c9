//! A problem as the search sees it, whether it forbids k in a row or anything else.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use linefree_model::rules::{Equation, ForbiddenSets, Rule};
use linefree_model::stones::{Mirror, Motion, StonesProblem};
use linefree_model::{Cell, Direction, Orbits, Shape};
use linefree_run::{Budget, Error, Result};

#[derive(Clone, Debug)]
pub enum Forbidden {
    /// k in a row, of which more is known: formulas for its windows, a first crystal, and that it is the same however turned.
    Rows(usize),
    /// Only the task of a search for the best board may leave them [unlisted](Task::is_listed).
    Sets(Arc<ForbiddenSets>),
}

#[derive(Clone, Debug)]
pub struct Task {
    pub shape: Shape,
    pub torus: bool,
    pub rule: Forbidden,
    /// One for each rule, if every rule has one, whether or not the copies are listed.
    pub equations: Option<Vec<Equation>>,
    pub empty: Vec<Cell>,
    pub fixed: Vec<Cell>,
    /// The cells that must be alike, if only symmetric boards count.
    pub ties: Option<Arc<Orbits>>,
    /// The symmetries that make them so.
    pub required: Vec<Motion>,
}

impl Task {
    /// The most cells that the forbidden sets may have in all, for walking over them and for holding them.
    pub const MAX_WALKED: f64 = 1e8;
    pub const MAX_HELD: f64 = 6e6;
    /// Where copies grow with the board, no crystal can stand in for the model, so more of it is held.
    pub const MAX_HELD_WITHOUT_CRYSTALS: f64 = 3e7;

    /// The task of a valid problem whose copies can be held.
    pub fn new(problem: &StonesProblem) -> Result<Self> {
        Self::within(problem, Self::MAX_HELD_WITHOUT_CRYSTALS)
    }

    /// The same, but it gives up soon after the budget ends.
    pub fn in_time(problem: &StonesProblem, budget: &Budget) -> Result<Self> {
        Self::until(problem, Self::MAX_HELD_WITHOUT_CRYSTALS, &past_grace(budget))
    }

    /// The same, but if every rule has an equation, it lists their copies only if they are few.
    pub fn listed_if_few(problem: &StonesProblem, budget: &Budget) -> Result<Self> {
        problem.validate()?;
        let rules = problem.listed_rules();
        if equations(&rules).is_none() {
            return Self::in_time(problem, budget);
        }
        let sets = ForbiddenSets::if_few(&rules, &problem.shape, problem.torus, &past_grace(budget))?;
        Ok(Self::with_rule(problem, Forbidden::Sets(Arc::new(sets))))
    }

    /// Refuses rules that grow with the board and have more than `most_entries` cells in all their copies.
    pub fn within(problem: &StonesProblem, most_entries: f64) -> Result<Self> {
        Self::until(problem, most_entries, &|| false)
    }

    fn until(problem: &StonesProblem, most_entries: f64, is_stopped: &dyn Fn() -> bool) -> Result<Self> {
        problem.validate()?;
        let (shape, torus) = (&problem.shape, problem.torus);
        let rule = match problem.row_length() {
            Some(k) => Forbidden::Rows(k),
            None => match ForbiddenSets::until(&problem.listed_rules(), shape, torus, most_entries, is_stopped) {
                Err(_) if is_stopped() => return Err(Error::Stopped("not all forbidden copies are found yet".into())),
                sets => Forbidden::Sets(Arc::new(sets?)),
            },
        };
        Ok(Self::with_rule(problem, rule))
    }

    fn with_rule(problem: &StonesProblem, rule: Forbidden) -> Self {
        let StonesProblem { shape, torus, empty, fixed, .. } = problem.clone();
        let (equations, ties) = (equations(&problem.listed_rules()), problem.ties().map(Arc::new));
        let mirrors = problem.symmetry.map(|symmetry| symmetry.generators(&shape)).unwrap_or_default();
        let required = mirrors.iter().map(|mirror| Motion::of_mirror(mirror, &shape)).collect();
        Self { shape, torus, rule, equations, empty, fixed, ties, required }
    }

    pub fn without_givens(&self) -> Self {
        Self { empty: vec![], fixed: vec![], ..self.clone() }
    }

    /// The same rule on another full board, without any sets that belong to this one. `None` past `most_entries`.
    pub fn on(&self, sides: &[usize], torus: bool, most_entries: f64) -> Option<Self> {
        let shape = Shape::new(sides).ok()?;
        let rule = match &self.rule {
            Forbidden::Rows(k) => Forbidden::Rows(*k),
            Forbidden::Sets(sets) => {
                // Copies that grow are wanted elsewhere only for lemmas, and the checker has to find those again.
                let on = if sets.has_fixed_size() { ForbiddenSets::on } else { ForbiddenSets::quickly_on };
                Forbidden::Sets(Arc::new(on(sets, &shape, torus, most_entries).ok()?))
            }
        };
        let mut equations = self.equations.clone();
        equations.iter_mut().for_each(|all| all.retain(|equation| !matches!(equation, Equation::Formula(_))));
        Some(Self { shape, torus, rule, equations, empty: vec![], fixed: vec![], ties: None, required: vec![] })
            .filter(|task| task.entries() <= most_entries)
    }

    pub fn row_length(&self) -> Option<usize> {
        if let Forbidden::Rows(k) = self.rule { Some(k) } else { None }
    }

    pub fn sets(&self) -> Option<&Arc<ForbiddenSets>> {
        if let Forbidden::Sets(sets) = &self.rule { Some(sets) } else { None }
    }

    /// Whether the forbidden sets can be walked. If not, a grid shows none of them, and only the `equations` tell the rule.
    pub fn is_listed(&self) -> bool {
        self.sets().is_none_or(|sets| sets.is_complete())
    }

    /// Whether the forbidden sets are windows, which are walked direction by direction and named so in proofs.
    pub fn has_windows(&self) -> bool {
        self.row_length().is_some()
    }

    /// Whether good boards keep most stones. Then the linear bound is strong, and searches among kept stones are no use.
    pub fn keeps_most_stones(&self) -> bool {
        self.has_windows()
    }

    /// Whether a lemma or a crystal may leave out axes, and lay the others along any of the board's.
    pub fn has_interchangeable_axes(&self) -> bool {
        self.has_windows()
    }

    /// Whether boxes laid side by side give a full box about the bound that any disjoint sets give.
    pub fn packs_in_blocks(&self) -> bool {
        self.has_windows() && !self.torus
    }

    /// Whether [`likely_states`](Self::likely_states) is close enough to refuse a sweep untried.
    pub fn has_predictable_states(&self) -> bool {
        self.has_windows() && self.is_full()
    }

    /// What the rule's sets are called in messages.
    pub fn noun(&self) -> &'static str {
        if self.has_windows() { "windows" } else { "forbidden copies" }
    }

    /// Whether nothing about the cells was decided beforehand.
    pub fn is_full(&self) -> bool {
        self.empty.is_empty() && self.fixed.is_empty()
    }

    /// Whether nothing forbidden fits on the board.
    pub fn is_void(&self) -> bool {
        self.sets().map_or_else(|| self.live_axes().is_empty(), |sets| sets.is_empty())
    }

    /// Whether a shifted copy of something forbidden is forbidden too.
    pub fn is_shiftable(&self) -> bool {
        self.ties.is_none() && self.sets().is_none_or(|sets| sets.is_shiftable())
    }

    /// Whether a valid crystal gives a valid board.
    pub fn has_crystals(&self) -> bool {
        self.ties.is_none() && self.sets().is_none_or(|sets| sets.has_fixed_size())
    }

    pub fn most_held(&self) -> f64 {
        if self.has_crystals() { Self::MAX_HELD } else { Self::MAX_HELD_WITHOUT_CRYSTALS }
    }

    /// Whether the rule forbids the image of all that it forbids, under a mirror of the box.
    pub fn is_kept_by(&self, mirror: &Mirror) -> bool {
        self.sets().is_none_or(|sets| sets.maps_into(sets, mirror))
    }

    /// The directions of the windows that fit.
    pub fn directions(&self) -> Vec<Direction> {
        let rows = self.row_length().and_then(|k| StonesProblem::new(self.shape.clone(), k).ok());
        rows.map_or(vec![], |rows| rows.with_torus(self.torus).directions())
    }

    /// For each axis, the most cells that a forbidden set spans along it.
    pub fn reach(&self) -> Vec<usize> {
        let sides = self.shape.sides();
        match &self.rule {
            Forbidden::Rows(k) => sides.iter().map(|side| if self.torus || side >= k { *k } else { 1 }).collect(),
            Forbidden::Sets(sets) if sets.has_fixed_size() => sets.reach(),
            Forbidden::Sets(_) => sides.into(),
        }
    }

    /// The axes along which some forbidden set extends.
    pub fn live_axes(&self) -> Vec<usize> {
        self.reach().into_iter().enumerate().filter(|(_, reach)| *reach > 1).map(|(axis, _)| axis).collect()
    }

    /// The axes of the board that a crystal has: for rows only the live ones, and for other rules all.
    pub fn crystal_axes(&self) -> Vec<usize> {
        if self.has_interchangeable_axes() { self.live_axes() } else { (0..self.shape.dimensions()).collect() }
    }

    /// How many cells the forbidden sets have in all, counting each cell once more for itself.
    pub fn entries(&self) -> f64 {
        let sides = self.shape.sides().iter().map(|&side| side as f64);
        let volume: f64 = sides.clone().product();
        match &self.rule {
            Forbidden::Rows(k) => {
                let moving = |side: f64| if self.torus { side } else { (side - *k as f64 + 1.0).max(0.0) };
                volume + (sides.map(|side| side + 2.0 * moving(side)).product::<f64>() - volume) / 2.0 * *k as f64
            }
            Forbidden::Sets(sets) => volume + sets.entries,
        }
    }

    /// About how many states the front of a full board's sweep has.
    pub fn likely_states(&self) -> f64 {
        let reach = self.reach();
        let mut axes: Vec<(usize, usize)> =
            self.live_axes().iter().map(|&axis| (self.shape.sides()[axis], reach[axis])).collect();
        axes.sort_unstable();
        let (length, reach) = axes.pop().map_or((1.0, 1.0), |(side, reach)| (side as f64, reach as f64));
        let lines = axes.iter().map(|axis| axis.0 as f64).product::<f64>() * if self.torus { 2.0 } else { 1.0 };
        // Fitted to measurements. Each line that crosses the front has a run of some length: for short k most runs
        // doom a cell and merge, and for longer k the diagonals add to them. Other rules remember most cells in reach.
        match (self.row_length(), reach.min(length - reach + 2.0).max(2.0)) {
            (Some(2), _) => (1.2 + 0.4 / axes.len().max(1) as f64).powf(lines),
            (Some(3), runs) => runs.powf(lines),
            (Some(_), runs) => runs.powf(1.4 * (lines - 1.4)),
            (None, _) => 1.55_f64.powf(lines * (reach - 1.0) / if self.ties.is_some() { 2.0 } else { 1.0 }),
        }
    }
}

fn equations(rules: &[Rule]) -> Option<Vec<Equation>> {
    rules.iter().map(|rule| rule.definition().equation()).collect()
}

/// Says whether to give up listing the copies.
fn past_grace(budget: &Budget) -> impl Fn() -> bool {
    /// Without its copies a problem may have no answer at all, which is worth this much more.
    const GRACE: Duration = Duration::from_millis(150);
    let ended = OnceCell::new();
    move || budget.exhausted() && ended.get_or_init(Instant::now).elapsed() >= GRACE
}
