//! A bound that came from a prover with no cases: it is run again, and then the prover that confirms it.

use std::sync::Arc;

use linefree_model::cover::Outline;
use linefree_model::{Cell, Searched, Standing};
use linefree_run::engine::Standings;
use linefree_run::meter::{MILLION, Turn};
use linefree_run::notebook::Notes;
use linefree_run::{Budget, Error, Result, Scheduler};
use linefree_stones::provers::{PROVERS, Prover, Proving, Purpose, Setup};
use linefree_stones::task::Task;

use super::super::cases::{CaseSearch, Grown, covering};
use super::super::claim::Finding;
use super::twice::{Objection, spare_time, stopped, twice};

/// The most cells of a board that is swept cell by cell.
pub const MAX_SWEPT: usize = 1 << 18;
/// The ticks in which a tree may verify the bound after all.
const TRIAL: u64 = 1000 * MILLION;

/// What a short search with a tree finds, if it ends.
pub fn by_trial(claim: &Searched, budget: &Budget) -> Option<Finding> {
    let trial = Turn { budget: &budget.clone().with_time_limit(spare_time(budget)), ticks: TRIAL };
    match CaseSearch::new(claim, trial.budget).and_then(|mut search| search.work(&[vec![]], trial)) {
        Ok(Grown::Cases(Outline::Closed)) => Some(Finding::Stands(Standing::Verified)),
        Ok(Grown::Better(cells)) => Some(Finding::Better(cells)),
        _ => None,
    }
}

pub fn compute(claim: &Searched, budget: &Budget) -> Result<Finding> {
    if let Some(finding) = by_trial(claim, budget) {
        return Ok(finding);
    }
    let first = Prover::named(&claim.method);
    let second = first.and_then(|first| Prover::named(first.confirmed_by?));
    let Some((first, second)) = first.zip(second) else { return Ok(Finding::unchecked("no method computes this")) };
    twice(
        &[
            (first.title, &|budget| run(first.name, claim, budget)),
            (second.title, &|budget| run(second.name, claim, budget)),
        ],
        budget,
    )
}

/// Runs the provers of this name, each alone, until one can take the board.
fn run(name: &str, claim: &Searched, budget: &Budget) -> Objection {
    let task = &Task::new(&claim.problem)?;
    let covering = covering(claim, MAX_SWEPT, budget).map(Arc::new);
    let (notes, _) = Notes::open("bound", &(claim, name), None, budget)?;
    let mut refusal = None;
    for prover in PROVERS.iter().filter(|prover| prover.name == name) {
        let mut proving = Proving::new(&task.shape, covering.as_ref().ok().cloned());
        proving.ceiling = claim.bound;
        let mut scheduler = Scheduler::default();
        match (prover.start)(
            &Setup { task, purpose: Purpose::Replay, most_cases: 0, notes: notes.clone() },
            &mut proving,
        ) {
            Ok(engine) => scheduler.extend([engine]),
            Err(cause) => scheduler.refusal = Some(cause),
        }
        proving.notes = notes.clone();
        scheduler.run(&mut proving, budget)?;
        if proving.optimum.is_some() || proving.is_settled() {
            return Ok(objection(claim, proving));
        } else if budget.exhausted() {
            return stopped();
        }
        refusal = scheduler.refusal;
    }
    Err(covering.err().or(refusal).unwrap_or_else(|| Error::Invalid("it does not suit this board".into())))
}

fn objection(claim @ Searched { problem, bound, .. }: &Searched, proving: Proving) -> Option<Finding> {
    let fewest = proving.optimum.filter(|fewest| fewest < bound)?;
    // A long strip's board is a crystal, and has too many cells to list.
    let cells =
        proving.optimal.filter(|board| board.crop.is_none()).and_then(|board| board.written(&problem.shape).cells);
    Some(refuted(claim, fewest, cells))
}

/// That a board removes `fewest`, which is below the bound. Its `cells` may be too many to list.
pub fn refuted(Searched { problem, bound, .. }: &Searched, fewest: u64, cells: Option<Vec<Cell>>) -> Finding {
    cells.map_or_else(
        || Finding::False(format!("the bound of {bound} for {problem} is false: it is enough to remove {fewest}")),
        Finding::Better,
    )
}
