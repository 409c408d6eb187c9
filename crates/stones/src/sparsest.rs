//! The search over all periods: ever sparser crystals from above, and ever denser lemmas from below.

use std::sync::Arc;

use linefree_cover::Trust;
use linefree_cover::lp::MAX_CELLS;
use linefree_model::Shape;
use linefree_model::stones::{Crystal, CrystalCell, DensityBound, StonesProblem};
use linefree_run::engine::{Standings, Steady};
use linefree_run::meter::Turn;
use linefree_run::notebook::{Notes, fingerprint};
use linefree_run::{Budget, Error, Progress, Result, Scheduler, Spending};

use crate::bound::{Bound, Bounds, Library, apply_lemmas};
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

pub fn sparsest(axes: usize, k: usize, most_cases: usize, budget: &Budget) -> Result<CrystalCell> {
    let (most_axes, cases) = (Shape::MAX_DIMENSIONS, SolveOptions::MOST_CASES);
    let range = format!(
        "a crystal has 1 to {most_axes} dimensions, k from 2 to {MAX_K}, and at most {cases} cases in its proof"
    );
    if axes == 0 || k < 2 {
        return Err(Error::Invalid(range));
    } else if axes > most_axes || k > MAX_K || most_cases > cases {
        return Err(Error::TooLarge(range));
    }
    // The endless grid, as far as any lemma can tell.
    let grid = Task::new(&StonesProblem::new(Shape::new(vec![100 * k; axes])?, k)?)?;
    let ((mut search, first), library) = (CrystalSearch::new(&grid, 1.0, budget.seed()), Library::new(&grid));
    let (notes, _) = Notes::open("cell", &(axes, k), None, budget)?;
    let first = match notes.fact::<Crystal>(BEST)? {
        Some(noted) => checked(noted, axes, k, &library).map_err(|fault| notes.blame(BEST, fault))?,
        None => first,
    };
    let mut ladder = Ladder::new(&grid, &library, most_cases, &notes);
    let mut strips = StripLemmas::new(&grid, &library, &notes);
    let mut densities =
        Densities { champion: Champion::new(first, k, most_cases, &notes)?, library, notes: notes.clone() };

    let mut scheduler = Scheduler::default();
    scheduler.add(Steady(100, |turn: Turn, Densities { champion, .. }: &mut Densities| {
        let rank = |crystal: &Crystal| (density(crystal), crystal.lattice.size());
        let best = search
            .advance(turn)
            .into_iter()
            .reduce(|best, other| if rank(&other) < rank(&best) { other } else { best });
        if let Some(best) = best.filter(|best| rank(best) < rank(&champion.crystal)) {
            *champion = Champion::new(best, k, most_cases, &notes)?;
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
    let cell = CrystalCell::new(k, crystal, proving.bounds.certificate(), density_bound(&library, Trust::Any))?;
    cell.check()?;
    Ok(cell)
}

/// Refuses a crystal that leaves a row.
fn checked(crystal: Crystal, axes: usize, k: usize, library: &Library) -> Result<Crystal> {
    let period = crystal.lattice.period();
    if period.dimensions() != axes {
        return Err(Error::Invalid(format!("its period is {period}")));
    }
    let bound = Bounds::zero(period).certificate();
    CrystalCell::new(k, crystal.clone(), bound, density_bound(library, Trust::Checkable))?.check()?;
    Ok(crystal)
}

struct Densities {
    champion: Champion,
    library: Library,
    notes: Notes,
}

impl Standings for Densities {
    fn is_settled(&self) -> bool {
        density(&self.champion.crystal) <= densest(&self.library, Trust::Any).density()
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
    fn new(crystal: Crystal, k: usize, most_cases: usize, notes: &Notes) -> Result<Self> {
        let torus = Task::new(&StonesProblem::new(crystal.lattice.period().clone(), k)?.with_torus(true))?;
        let is_small = torus.entries() <= 1e6 && crystal.lattice.size() <= MAX_CELLS;
        let grid = is_small.then(|| Arc::new(Grid::periodic(crystal.lattice.clone(), &torus)));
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

fn densest(library: &Library, trust: Trust) -> &Bound {
    library.densest(trust).expect("a row of k is always a lemma")
}

pub fn density_bound(library: &Library, trust: Trust) -> DensityBound {
    let (any, checkable) = (densest(library, trust), densest(library, Trust::Checkable));
    let lemma = if any.density() > checkable.density() { any } else { checkable };
    DensityBound { shape: lemma.shape.clone(), certificate: lemma.certificate() }
}
