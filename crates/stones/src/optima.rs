//! Every optimal board, each as a result of its own.

use linefree_model::Count;
use linefree_model::stones::{StonesAnswer, StonesOptimum, StonesProblem};
use linefree_run::notebook::Notes;
use linefree_run::{Budget, Result};

use super::bound::Library;
use super::list::Lister;
use super::options::ListOptions;
use super::solve::tidied;
use super::task::Task;

/// The iterator of [`optima`]. If the budget ends first, its last item is [`Error::Stopped`](linefree_run::Error::Stopped).
pub struct Optima {
    problem: StonesProblem,
    lister: Lister,
}

/// Proves the optimum, and then yields every board that reaches it, lazily. An unsolvable problem has none.
///
/// It fails with [`Error::Stopped`](linefree_run::Error::Stopped) if the optimum is not proved in time.
///
/// ```
/// # use linefree_stones as stones;
/// # use linefree_model::stones::StonesProblem;
/// # use linefree_run::Budget;
/// # use linefree_stones::ListOptions;
/// let problem = StonesProblem::new("6x7".parse()?, 5)?;
/// let boards = stones::optima(&problem, &ListOptions::default(), &Budget::default())?;
/// assert_eq!(boards.collect::<Result<Vec<_>, _>>()?.len(), 6);
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn optima(problem: &StonesProblem, options: &ListOptions, budget: &Budget) -> Result<Optima> {
    Ok(Optima::new(problem, options, budget)?.0)
}

/// How many boards [`optima`] would yield. If the budget ends after the optimum is proved, the count is partial.
pub fn count_optima(problem: &StonesProblem, options: &ListOptions, budget: &Budget) -> Result<Count> {
    Lister::count(problem, options, budget)
}

impl Optima {
    /// Also gives the lemmas that the proof came upon.
    pub(super) fn new(
        problem: &StonesProblem,
        options: &ListOptions,
        budget: &Budget,
    ) -> Result<(Self, Option<Library>)> {
        let problem = tidied(problem);
        let (lister, library) =
            Lister::new(&Task::in_time(&problem, budget)?, Some(&problem), options, &Notes::default(), budget)?;
        Ok((Self { problem, lister }, library))
    }
}

impl Iterator for Optima {
    type Item = Result<StonesOptimum>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lister.next_checked(|cells, certificate, class_size| {
            let optimum = StonesOptimum::new(StonesAnswer::new(self.problem.clone(), cells, certificate), class_size);
            optimum.check().map(|_| optimum)
        })
    }
}
