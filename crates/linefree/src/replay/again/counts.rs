//! A count of boards.

use linefree_cover::transfer::{PRIME, Summed, times};
use linefree_model::queens::QueensProblem;
use linefree_model::stones::StonesProblem;
use linefree_model::{BigUint, Count, Problem};
use linefree_run::{Budget, Error, Result};
use linefree_stones::grid::Given;
use linefree_stones::provers::{TRANSFER, transfer_backwards};
use linefree_stones::{ListOptions, count, count_by_size, count_optima};

use super::super::cases::covering;
use super::super::claim::{Finding, for_tree};
use super::bounds::MAX_SWEPT;
use super::twice::{Objection, stopped, twice};
use crate::queens::{self, CountOptions, Engine};

pub fn compute(claim: &Count, budget: &Budget) -> Result<Finding> {
    match &claim.problem {
        Problem::Queens(problem) => of_queens(claim, problem, budget),
        Problem::Stones(problem) => of_stones(claim, problem, budget),
        _ => Ok(Finding::unchecked("no method counts this")),
    }
}

fn compare(claim: &Count, again: Count) -> Objection {
    let Some(found) = again.value() else { return stopped() };
    Ok(match claim.so_far() {
        _ if claim.removed != again.removed => Some(format!(
            "an optimal board removes {}",
            again.removed.map_or("nothing that is known".into(), |removed| removed.to_string())
        )),
        claimed if claimed != found => Some(format!("counting again gives {found}, not {claimed}")),
        _ => (claim.by_size != again.by_size).then(|| "counting again gives other counts by size".into()),
    }
    .map(Finding::False))
}

fn of_queens(claim: &Count, problem: &QueensProblem, budget: &Budget) -> Result<Finding> {
    let by = |engine: Engine, budget: &Budget| {
        let options = CountOptions::default().with_unique(claim.unique).with_engine(engine);
        compare(claim, queens::count(problem, &options, budget)?)
    };
    let backtracking = ("backtracking", &|budget: &Budget| by(Engine::Backtrack, budget));
    if problem.is_plain() {
        return twice(&[("the join", &|budget| by(Engine::Join, budget)), (backtracking.0, backtracking.1)], budget);
    }
    let by_sat = |budget: &Budget| compare(claim, linefree_queens::count_by_sat(problem, claim.unique, budget)?);
    if linefree_count::is_counted_by_triples(problem) {
        let by_triples = |budget: &Budget| by(Engine::Auto, budget);
        return twice(&[("the symmetries of the torus", &by_triples), (backtracking.0, backtracking.1)], budget);
    }
    twice(&[(backtracking.0, backtracking.1), ("a SAT solver", &by_sat)], budget)
}

fn of_stones(claim: &Count, problem: &StonesProblem, budget: &Budget) -> Result<Finding> {
    let usual = |budget: &Budget| {
        let options = ListOptions::default().with_unique(claim.unique);
        let again = match claim.removed {
            None if !claim.unique && claim.by_size.is_empty() => count(problem, budget)?,
            None if !claim.unique => count_by_size(problem, budget)?,
            _ => count_optima(problem, &options, budget)?,
        };
        compare(claim, again)
    };
    let name = format!("{TRANSFER} modulo a prime of 61 bits");
    twice(&[("the usual count", &usual), (&name, &|budget| transferred(claim, problem, budget))], budget)
}

/// Counts by size are a polynomial, which is compared at one arbitrary point.
fn transferred(claim: &Count, problem: &StonesProblem, budget: &Budget) -> Objection {
    const POINT: u64 = 0x1234_5678_9abc_def1;
    if claim.unique {
        return Err(Error::Invalid("it does not count classes".into()));
    }
    let covering = covering(&for_tree(problem, 0), MAX_SWEPT, budget)?;
    let residue = |count: &BigUint| (count % PRIME).iter_u64_digits().sum::<u64>();
    let (summed, expected) = match claim.removed {
        Some(removed) => (Summed::Cheapest, (removed, residue(claim.so_far()))),
        None if claim.by_size.is_empty() => (Summed::Powers(1), (0, residue(claim.so_far()))),
        None => {
            let stones = covering.grid.given.iter().filter(|&&given| given != Given::Empty).count();
            let by_kept = (0..=stones).map(|kept| claim.by_size.get(kept).map_or(0, residue));
            (Summed::Powers(POINT), (0, by_kept.fold(0, |sum, count| (times(sum, POINT) + count) % PRIME)))
        }
    };
    let is_solvable = covering.grid.repair(&mut vec![false; covering.grid.variables()]).is_ok();
    let found = if is_solvable { transfer_backwards(&covering, summed, budget)? } else { (0, 0) };
    Ok((found != expected).then(|| Finding::False(format!("{TRANSFER} does not give the count {}", claim.so_far()))))
}
