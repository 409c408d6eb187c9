//! Crystal cells: the best on a given torus, all of those, or the sparsest over all periods.

use std::time::Duration;

use linefree_cover::Trust;
use linefree_model::Shape;
use linefree_model::rules::Rule;
use linefree_model::stones::{Crystal, CrystalCell, DensityBound, Lattice, Rules, StonesAnswer, StonesProblem};
use linefree_run::{Budget, Error, Result, Threads, options};

use super::bound::Library;
use super::instance::MAX_PERIOD;
use super::known::Known;
use super::list::compact;
use super::optima::Optima;
use super::options::{ListOptions, SolveOptions};
use super::search::search_from;
use super::solve::answer;
use super::sparsest::{density_bound, sparsest};
use super::task::Task;

options! {
    /// The choices of [`cell`] and [`cells`].
    pub struct CellOptions {
        /// The number of axes.
        pub dimensions: usize = 2,
        /// The length of a forbidden row.
        pub k: usize = StonesProblem::DEFAULT_K,
        /// Rules of fixed size, in place of k in a row.
        pub avoid: Vec<Rule>,
        /// Solve this torus, and search no other period.
        #[flag(value = "SIZE")]
        pub period: Option<Shape>,
        /// The most cases in a certificate, of about 1 kB each; past it, a bound rests on search.
        #[flag(value = "N")]
        pub max_cases: usize = SolveOptions::default().max_cases,
        /// For [`cells`]: the most time for proving the optimum, within the budget.
        pub proof_time: Option<Duration>,
    }
}

impl CellOptions {
    /// A search over all periods, sheared ones included.
    pub fn new(dimensions: usize, k: usize) -> Self {
        Self { dimensions, k, ..Self::default() }
    }

    fn rules(&self) -> Rules {
        if self.avoid.is_empty() { Rules::InARow(self.k) } else { Rules::Listed(self.avoid.clone()) }
    }

    fn torus(&self, period: &Shape) -> Result<StonesProblem> {
        if period.dimensions() != self.dimensions {
            return Err(Error::Invalid(format!("a period of {period} does not have {} dimensions", self.dimensions)));
        }
        if period.volume().is_none_or(|volume| volume > MAX_PERIOD) {
            return Err(Error::TooLarge(format!(
                "a period of {period} is too large: the limit is {} cells",
                MAX_PERIOD
            )));
        }
        Lattice::rectangular(period)?;
        StonesProblem::endless(self.dimensions, self.rules())?;
        Ok(StonesProblem::full(period.clone(), self.rules()).with_torus(true))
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
    let Some(period) = &options.period else {
        return budget
            .watching_threads(|budget| sparsest(options.dimensions, options.rules(), options.max_cases, budget));
    };
    let solving = SolveOptions { max_cases: options.max_cases, ..SolveOptions::default() };
    let torus = options.torus(period)?;
    let task = Task::new(&torus)?;
    let findings = search_from(Known::gather(&torus, &solving, budget)?, &task, &solving, false, budget)?;
    of_torus(answer(&torus, findings.outcome)?, least_density(findings.library, options))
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
/// let options = CellOptions::new(2, 5).with_period("5x5".parse()?);
/// assert_eq!(stones::cells(&options, &Budget::default())?.count(), 10);
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn cells(options: &CellOptions, budget: &Budget) -> Result<Cells> {
    let period =
        options.period.as_ref().ok_or_else(|| Error::Invalid("listing every optimal cell needs a period".into()))?;
    let listing = ListOptions { proof_time: options.proof_time, ..ListOptions::default() };
    let (optima, library) = Optima::new(&options.torus(period)?, &listing, budget)?;
    let DensityBound { shape, certificate } = least_density(library, options);
    Ok(Cells { optima, density_bound: DensityBound { shape, certificate: compact(Some(&certificate)) } })
}

impl Iterator for Cells {
    type Item = Result<CrystalCell>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.optima.next()?.and_then(|optimum| of_torus(optimum.answer, self.density_bound.clone())))
    }
}

fn least_density(library: Option<Library>, options: &CellOptions) -> DensityBound {
    density_bound(&library.expect("a full torus is always searched"), options.dimensions, Trust::Checkable)
}

fn of_torus(answer: StonesAnswer, density_bound: DensityBound) -> Result<CrystalCell> {
    let StonesAnswer { problem, cells: Some(cells), certificate: Some(certificate), .. } = answer else {
        unreachable!("a full torus of this size has a listed board");
    };
    let cell = CrystalCell::new(
        problem.rules.clone(),
        Crystal { lattice: Lattice::rectangular(&problem.shape)?, cells },
        certificate,
        density_bound,
    )?;
    cell.check()?;
    Ok(cell)
}
