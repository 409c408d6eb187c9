//! A bound that came from a sweep or from a search on bit sets.

use std::sync::Arc;

use linefree_cover::Cover;
use linefree_cover::frontier_dp::{Diagram, Sweep, Tally};
use linefree_cover::keep::{self, CLIQUES, DOLLS};
use linefree_cover::transfer::{Summed, transfer};
use linefree_model::cover::Outline;
use linefree_model::{Searched, Standing};
use linefree_run::meter::{MILLION, Turn};
use linefree_run::{Budget, Error, Result, Spending};
use linefree_stones::covering::Covering;
use linefree_stones::strip::Strip;
use linefree_stones::symmetries;
use linefree_stones::task::Task;

use super::super::cases::{CaseSearch, Grown, cells, covering};
use super::super::claim::Finding;
use super::twice::{Objection, stopped, twice};

pub const TRANSFER: &str = "a plain transfer matrix";
/// The most cells of a board that is swept cell by cell.
pub const MAX_SWEPT: usize = 1 << 18;
/// The ticks in which a tree may verify the bound after all.
const TRIAL: u64 = 1000 * MILLION;

pub fn compute(claim: &Searched, budget: &Budget) -> Result<Finding> {
    match CaseSearch::new(claim, budget).and_then(|mut search| search.work(&[vec![]], Turn { budget, ticks: TRIAL })) {
        Ok(Grown::Cases(Outline::Closed)) => return Ok(Finding::Stands(Standing::Verified)),
        Ok(Grown::Better(cells)) => return Ok(Finding::Better(cells)),
        _ => {}
    }
    let (first, second) = match &*claim.method {
        CLIQUES => (CLIQUES, DOLLS),
        DOLLS => (DOLLS, CLIQUES),
        _ => {
            return twice(
                &[("the sweep", &|budget| swept(claim, budget)), (TRANSFER, &|budget| transferred(claim, budget))],
                budget,
            );
        }
    };
    let by = |name: &str, budget: &Budget| {
        let covering = covering(claim, MAX_SWEPT, budget)?;
        let symmetries = symmetries::all(&covering.grid);
        let board =
            below(&covering.cover, name, |variable| covering.grid.ring(variable), symmetries, claim.bound, budget)?;
        Ok(board.map(|variables| Finding::Better(cells(&covering, &variables))))
    };
    twice(&[(first, &|budget| by(first, budget)), (second, &|budget| by(second, budget))], budget)
}

/// A solution that costs less than `bound`, if the search on bit sets of this name finds one.
pub fn below(
    cover: &Arc<Cover>,
    name: &str,
    rank: impl Fn(u32) -> usize,
    symmetries: Vec<Vec<u32>>,
    bound: u64,
    budget: &Budget,
) -> Result<Option<Vec<u32>>> {
    let search = keep::searches(cover, rank, || symmetries).into_iter().find(|search| search.name() == name);
    let mut search = search.ok_or_else(|| Error::TooLarge(format!("it takes up to {} cells", keep::MAX_CELLS)))?;
    for turn in Turn::growing(budget) {
        match search.advance(turn, bound) {
            _ if search.bound() >= bound => return Ok(None),
            None => {}
            board => return Ok(board),
        }
    }
    stopped()
}

fn swept(claim: &Searched, budget: &Budget) -> Objection {
    let (task, memory) = (Task::new(&claim.problem)?, budget.memory());
    let too_wide = || match budget.exhausted() {
        true => stopped(),
        false => Err(Error::TooLarge(format!("its states pass the memory limit of {} MB", memory / 1_000_000))),
    };
    let mut whole_turn = Turn { budget, ticks: u64::MAX }.meter();
    if let Some(mut strip) = Strip::new(&task) {
        loop {
            match strip.advance(&mut whole_turn, memory) {
                Ok(Some(board)) => return Ok(objection(claim, board.removed)),
                Ok(None) if budget.exhausted() => return stopped(),
                Ok(None) => {}
                Err(()) => break,
            }
        }
    }
    let covering = covering(claim, MAX_SWEPT, budget)?;
    let Some(mut sweep) = covering.plan().map(|plan| <dyn Sweep>::new(plan, Tally::Fewest)) else { return too_wide() };
    for turn in Turn::growing(budget) {
        if sweep.advance(turn, memory).is_err() {
            return too_wide();
        } else if sweep.result().is_none() {
            budget.report(sweep.progress());
            continue;
        }
        let Some(objection) = objection(claim, sweep.fewest().last().copied().unwrap_or(0)) else { return Ok(None) };
        drop(sweep);
        let boards = covering.plan().and_then(|plan| <dyn Diagram>::new(plan).advance(&mut whole_turn, memory).ok()?);
        let board = boards.and_then(|mut boards| boards.next());
        return Ok(Some(board.map_or(objection, |variables| Finding::Better(cells(&covering, &variables)))));
    }
    stopped()
}

fn transferred(claim: &Searched, budget: &Budget) -> Objection {
    Ok(objection(claim, transfer_backwards(&covering(claim, MAX_SWEPT, budget)?, Summed::Cheapest, budget)?.0))
}

/// In the opposite order to the sweep's, and within the memory of a replay unless more is given.
pub fn transfer_backwards(covering: &Covering, summed: Summed, budget: &Budget) -> Result<(u64, u64)> {
    const MEMORY: usize = 500_000_000;
    let clauses = covering.clauses().ok_or_else(|| Error::TooLarge("the rules make too many clauses".into()))?;
    let order: Vec<usize> = covering.order().into_iter().rev().collect();
    let budget = budget.clone().with_memory(budget.stated_memory().unwrap_or(MEMORY));
    transfer(&clauses, &order, &covering.removable(), summed, &budget)
}

fn objection(Searched { problem, bound, .. }: &Searched, fewest: u64) -> Option<Finding> {
    (fewest < *bound).then(|| {
        Finding::False(format!("the bound of {bound} for {problem} is false: it is enough to remove {fewest}"))
    })
}
