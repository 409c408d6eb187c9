//! The search over all periods: ever sparser crystals from above, and ever denser lemmas from below.

use std::sync::Arc;

use linefree_cover::Trust;
use linefree_cover::lp::MAX_CELLS;
use linefree_model::Shape;
use linefree_model::stones::{Crystal, CrystalCell, DensityBound, Rules, StonesProblem};
use linefree_run::engine::{Standings, Steady};
use linefree_run::meter::Turn;
use linefree_run::notebook::{Notes, fingerprint};
use linefree_run::{Budget, Error, Progress, Result, Scheduler, Spending};

use crate::bound::{Bounds, Library, apply_lemmas};
use crate::covering::Covering;
use crate::crystal::{CrystalSearch, density};
use crate::engines::{Ladder, StripLemmas};
use crate::grid::Grid;
use crate::instance::MAX_K;
use crate::options::SolveOptions;
use crate::provers::{self, Proving, Purpose, Setup};
use crate::task::Task;

/// The fact that has the sparsest cell so far.
const BEST: &str = "crystal";

pub fn sparsest(axes: usize, rules: Rules, most_cases: usize, budget: &Budget) -> Result<CrystalCell> {
    let (most_axes, cases) = (Shape::MAX_DIMENSIONS, SolveOptions::MOST_CASES);
    let range = format!(
        "a crystal has 1 to {most_axes} dimensions, k from 2 to {MAX_K}, and at most {cases} cases in its proof"
    );
    let k = if let Rules::InARow(k) = rules { Some(k) } else { None };
    if axes == 0 || k.is_some_and(|k| k < 2) {
        return Err(Error::Invalid(range));
    } else if axes > most_axes || k.is_some_and(|k| k > MAX_K) || most_cases > cases {
        return Err(Error::TooLarge(range));
    }
    let grid = Task::new(&StonesProblem::endless(axes, rules.clone())?)?;
    let ((mut search, first), library) = (CrystalSearch::new(&grid, 1.0, budget.seed()), Library::new(&grid));
    let (notes, _) = match &rules {
        Rules::InARow(k) => Notes::open("cell", &(axes, k), None, budget)?,
        Rules::Listed(listed) => Notes::open("cell", &(axes, listed), None, budget)?,
    };
    let first = match notes.fact::<Crystal>(BEST)? {
        Some(noted) => checked(noted, axes, &rules, &library).map_err(|fault| notes.blame(BEST, fault))?,
        None => first,
    };
    let mut ladder = Ladder::new(&grid, &library, most_cases, &notes);
    let mut strips = StripLemmas::new(&grid, &library, &notes);
    let mut densities =
        Densities { champion: Champion::new(first, &rules, most_cases, &notes)?, library, notes: notes.clone() };

    let mut scheduler = Scheduler::default();
    scheduler.add(Steady(100, |turn: Turn, Densities { champion, .. }: &mut Densities| {
        let rank = |crystal: &Crystal| (density(crystal), crystal.lattice.size());
        let best = search
            .advance(turn)
            .into_iter()
            .reduce(|best, other| if rank(&other) < rank(&best) { other } else { best });
        if let Some(best) = best.filter(|best| rank(best) < rank(&champion.crystal)) {
            *champion = Champion::new(best, &rules, most_cases, &notes)?;
        }
        Ok(())
    }));
    scheduler.add(Steady(25, |turn: Turn, densities: &mut Densities| ladder.climb(turn, &mut densities.library)));
    scheduler.add(Steady(10, |turn: Turn, densities: &mut Densities| {
        strips.iter_mut().try_for_each(|strips| strips.sweep(turn, &mut densities.library))
    }));
    scheduler.add(Steady(25, |turn: Turn, Densities { champion, library, .. }: &mut Densities| {
        champion.prove(turn, library)
    }));
    let searched = scheduler.run(&mut densities, budget);
    notes.set_fact(BEST, &densities.champion.crystal);
    notes.close(densities.is_settled());
    searched?;

    let Densities { champion: Champion { crystal, torus, mut proving, .. }, library, .. } = densities;
    apply_lemmas(&library, &torus, &mut proving.bounds);
    let cell = CrystalCell::new(
        rules.clone(),
        crystal,
        proving.bounds.certificate(),
        density_bound(&library, axes, Trust::Any),
    )?;
    cell.check()?;
    Ok(cell)
}

/// Refuses a crystal that breaks the rules.
fn checked(crystal: Crystal, axes: usize, rules: &Rules, library: &Library) -> Result<Crystal> {
    let period = crystal.lattice.period();
    if period.dimensions() != axes {
        return Err(Error::Invalid(format!("its period is {period}")));
    }
    let bound = Bounds::zero(period).certificate();
    CrystalCell::new(rules.clone(), crystal.clone(), bound, density_bound(library, axes, Trust::Checkable))?.check()?;
    Ok(crystal)
}

struct Densities {
    champion: Champion,
    library: Library,
    notes: Notes,
}

impl Standings for Densities {
    fn is_settled(&self) -> bool {
        density(&self.champion.crystal) <= self.library.densest(Trust::Any).map_or(0.0, |lemma| lemma.density())
    }

    fn after_round(&mut self, budget: &Budget) -> Result<()> {
        let Champion { crystal, proving, .. } = &self.champion;
        if self.notes.are_due() {
            self.notes.set_fact(BEST, crystal);
            self.notes.save();
        }
        budget.report(Progress::Bounds { best: crystal.cells.len() as u64, bound: proving.bounds.best.value });
        Ok(())
    }
}

/// The sparsest cell so far, and the proof for its own lattice.
struct Champion {
    crystal: Crystal,
    torus: Task,
    proving: Proving,
    provers: Scheduler<'static, Proving>,
}

impl Champion {
    fn new(crystal: Crystal, rules: &Rules, most_cases: usize, notes: &Notes) -> Result<Self> {
        let torus = Task::new(&StonesProblem::full(crystal.lattice.period().clone(), rules.clone()).with_torus(true))?;
        let is_small = torus.entries() <= 1e6 && crystal.lattice.size() <= MAX_CELLS;
        // A certificate can lay windows on a sheared period, but no copies. With no grid, only the lemmas bound it.
        let grid = (is_small && torus.has_windows()).then(|| Arc::new(Grid::periodic(crystal.lattice.clone(), &torus)));
        let mut proving = Proving::new(&torus.shape, grid.map(|grid| Arc::new(Covering::new(grid))));
        proving.ceiling = crystal.cells.len() as u64;
        let mut provers = Scheduler::default();
        provers.extend(provers::start_all(
            &Setup { task: &torus, purpose: Purpose::Part, most_cases, notes: notes.of(fingerprint(&crystal.lattice)) },
            &mut proving,
        ));
        Ok(Self { crystal, torus, proving, provers })
    }

    fn prove(&mut self, turn: Turn, library: &Library) -> Result<()> {
        apply_lemmas(library, &self.torus, &mut self.proving.bounds);
        self.provers.round(turn, &mut self.proving)?;
        if let Some(cells) = self.proving.optimal.take().and_then(|board| board.written(&self.torus.shape).cells) {
            self.crystal.cells = cells;
        }
        Ok(())
    }
}

/// With no lemma yet, it is that of one cell, which need lose nothing.
pub fn density_bound(library: &Library, axes: usize, trust: Trust) -> DensityBound {
    let nothing = Bounds::zero(&Shape::new(vec![1; axes]).expect("the crystal has these axes")).best;
    let [any, checkable] = [trust, Trust::Checkable].map(|trust| library.densest(trust).unwrap_or(&nothing));
    let lemma = if any.density() > checkable.density() { any } else { checkable };
    DensityBound { shape: lemma.shape.clone(), certificate: lemma.certificate() }
}
