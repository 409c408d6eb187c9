//! Crystal cells: the best on a given torus, all of those, or the sparsest over all periods.

use std::sync::Arc;
use std::time::Duration;

use linefree_cover::Trust;
use linefree_cover::lp::MAX_CELLS;
use linefree_model::Shape;
use linefree_model::stones::{Crystal, CrystalCell, DensityBound, Lattice, StonesAnswer, StonesProblem};
use linefree_run::meter::Turn;
use linefree_run::{Budget, Error, Progress, Result, Spending, Threads};

use super::bound::{BoardProver, Bound, Bounds, Ladder, Library, apply_lemmas};
use super::covering::Covering;
use super::crystal::{CrystalSearch, density};
use super::grid::Grid;
use super::instance::MAX_K;
use super::list::compact;
use super::optima::Optima;
use super::options::{ListOptions, SolveOptions};
use super::solve::{answer, search};
use super::task::Task;

/// The choices of [`cell`] and [`cells`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CellOptions {
    /// The number of axes.
    pub dimensions: usize,
    /// The length of a forbidden row.
    pub k: usize,
    /// The torus to solve. Without one, periods are searched, sheared ones included.
    pub period: Option<Shape>,
    /// For [`cells`]: the most time for proving the optimum, within the budget.
    pub proof_time: Option<Duration>,
    /// As in [`SolveOptions`].
    pub max_cases: usize,
}

impl CellOptions {
    /// The most cells of a given period.
    pub(super) const MAX_PERIOD: usize = 1_000_000;

    /// A search over all periods.
    pub fn new(dimensions: usize, k: usize) -> Self {
        Self { dimensions, k, period: None, proof_time: None, max_cases: SolveOptions::default().max_cases }
    }

    fn torus(&self, period: &Shape) -> Result<StonesProblem> {
        if period.dimensions() != self.dimensions {
            return Err(Error::Invalid(format!("a period of {period} does not have {} dimensions", self.dimensions)));
        }
        if period.volume().is_none_or(|volume| volume > Self::MAX_PERIOD) {
            return Err(Error::TooLarge(format!(
                "a period of {period} is too large: the limit is {} cells",
                Self::MAX_PERIOD
            )));
        }
        Lattice::rectangular(period)?;
        let mut torus = StonesProblem::new(period.clone(), self.k)?;
        torus.torus = true;
        Ok(torus)
    }
}

/// The sparsest crystal cell that could be found, checked, with a bound for its period and one for every period.
///
/// It returns as soon as it has a proof, and otherwise when the budget ends, so give the budget a time limit.
///
/// ```
/// # use linefree_stones as stones;
/// # use linefree_run::Budget;
/// # use linefree_stones::CellOptions;
/// let cell = stones::cell(&CellOptions::new(2, 5), &Budget::default())?;
/// assert_eq!((cell.removed, cell.size, cell.sparsest), (1, 5, true));
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn cell(options: &CellOptions, budget: &Budget) -> Result<CrystalCell> {
    let Some(period) = &options.period else { return budget.watching_threads(|budget| sparsest(options, budget)) };
    let solving = SolveOptions { max_cases: options.max_cases, ..SolveOptions::default() };
    let torus = options.torus(period)?;
    let findings = search(&Task::new(&torus)?, &solving, false, budget)?;
    of_torus(answer(&torus, findings.outcome)?, least_density(findings.library))
}

/// The iterator of [`cells`]. If the budget ends first, its last item is [`Error::Stopped`].
pub struct Cells {
    optima: Optima,
    density_bound: DensityBound,
}

/// Every optimal cell of the given period, lazily. It fails with [`Error::Stopped`] if the optimum is not proved in time.
///
/// ```
/// # use linefree_stones as stones;
/// # use linefree_run::Budget;
/// # use linefree_stones::CellOptions;
/// let mut options = CellOptions::new(2, 5);
/// options.period = Some("5x5".parse()?);
/// assert_eq!(stones::cells(&options, &Budget::default())?.count(), 10);
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn cells(options: &CellOptions, budget: &Budget) -> Result<Cells> {
    let period =
        options.period.as_ref().ok_or_else(|| Error::Invalid("listing every optimal cell needs a period".into()))?;
    let listing = ListOptions { proof_time: options.proof_time, ..ListOptions::default() };
    let (optima, library) = Optima::new(&options.torus(period)?, &listing, budget)?;
    let DensityBound { shape, certificate } = least_density(library);
    Ok(Cells { optima, density_bound: DensityBound { shape, certificate: compact(Some(&certificate)) } })
}

impl Iterator for Cells {
    type Item = Result<CrystalCell>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.optima.next()?.and_then(|optimum| of_torus(optimum.answer, self.density_bound.clone())))
    }
}

fn least_density(library: Option<Library>) -> DensityBound {
    density_bound(&library.expect("a full torus is always searched"), Trust::Checkable)
}

fn densest(library: &Library, trust: Trust) -> &Bound {
    library.densest(trust).expect("a row of k is always a lemma")
}

fn density_bound(library: &Library, trust: Trust) -> DensityBound {
    let (any, checkable) = (densest(library, trust), densest(library, Trust::Checkable));
    let lemma = if any.density() > checkable.density() { any } else { checkable };
    DensityBound { shape: lemma.shape.clone(), certificate: lemma.certificate() }
}

fn of_torus(answer: StonesAnswer, density_bound: DensityBound) -> Result<CrystalCell> {
    let StonesAnswer { problem, cells: Some(cells), certificate: Some(certificate), .. } = answer else {
        unreachable!("a full torus of this size has a listed board");
    };
    let cell = CrystalCell::new(
        problem.row_length().expect("cells are sought for rows"),
        Crystal { lattice: Lattice::rectangular(&problem.shape)?, cells },
        certificate,
        density_bound,
    )?;
    cell.check()?;
    Ok(cell)
}

/// The sparsest cell so far, and the proof for its own lattice.
struct Champion {
    crystal: Crystal,
    torus: Task,
    bounds: Bounds,
    prover: Option<BoardProver>,
}

impl Champion {
    fn new(crystal: Crystal, options: &CellOptions) -> Result<Self> {
        let torus =
            Task { torus: true, ..Task::new(&StonesProblem::new(crystal.lattice.period().clone(), options.k)?)? };
        let small = torus.entries() <= 1e6 && crystal.lattice.size() <= MAX_CELLS;
        let grid = small.then(|| Arc::new(Grid::periodic(crystal.lattice.clone(), &torus)));
        let prover = grid.map(|grid| BoardProver::new(Arc::new(Covering::new(grid)), options.max_cases));
        Ok(Self { bounds: Bounds::zero(&torus.shape), crystal, torus, prover })
    }

    fn offer(&mut self, crystals: Vec<Crystal>, options: &CellOptions) -> Result<()> {
        let rank = |crystal: &Crystal| (density(crystal), crystal.lattice.size());
        let best = crystals.into_iter().reduce(|best, other| if rank(&other) < rank(&best) { other } else { best });
        if let Some(best) = best.filter(|best| rank(best) < rank(&self.crystal)) {
            *self = Self::new(best, options)?;
        }
        Ok(())
    }
}

fn sparsest(options: &CellOptions, budget: &Budget) -> Result<CrystalCell> {
    let (k, axes) = (options.k, options.dimensions);
    if !(1..=Shape::MAX_DIMENSIONS).contains(&axes)
        || !(2..=MAX_K).contains(&k)
        || options.max_cases > SolveOptions::MOST_CASES
    {
        let (dimensions, cases) = (Shape::MAX_DIMENSIONS, SolveOptions::MOST_CASES);
        return Err(Error::Invalid(format!(
            "a crystal has 1 to {dimensions} dimensions, k from 2 to {MAX_K}, and at most {cases} cases in its proof"
        )));
    }
    // The endless grid, as far as any lemma can tell.
    let grid = Task::new(&StonesProblem::new(Shape::new(vec![100 * k; axes])?, k)?)?;
    let ((mut search, first), mut library) = (CrystalSearch::new(&grid, 1.0, budget.seed()), Library::new(&grid));
    let mut ladder = Ladder::new(&grid, &library, options.max_cases);
    let mut champion = Champion::new(first, options)?;
    for turn in Turn::growing(budget) {
        if density(&champion.crystal) <= densest(&library, Trust::Any).density() {
            break;
        }
        champion.offer(search.advance(turn), options)?;
        ladder.climb(turn.percent(25), &mut library);
        ladder.sweep_strips(turn.percent(10), &mut library);
        let Champion { crystal, torus, bounds, prover } = &mut champion;
        apply_lemmas(&library, torus, bounds);
        if let Some(holes) =
            prover.as_mut().and_then(|prover| prover.advance(turn.percent(25), bounds, crystal.cells.len() as u64))
        {
            crystal.cells = holes.iter().map(|&hole| torus.shape.cell(hole as usize)).collect();
        }
        budget.report(Progress::Bounds { best: crystal.cells.len() as u64, bound: bounds.best.value });
    }
    apply_lemmas(&library, &champion.torus, &mut champion.bounds);
    let cell =
        CrystalCell::new(k, champion.crystal, champion.bounds.certificate(), density_bound(&library, Trust::Any))?;
    cell.check()?;
    Ok(cell)
}
