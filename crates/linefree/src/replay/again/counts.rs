//! A count of boards.

use std::time::Duration;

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
use super::twice::{Objection, recomputed, stopped, twice};
use crate::queens::{self, CountOptions, Engine, Split};

pub fn compute(claim: &Count, budget: &Budget) -> Result<Finding> {
    match &claim.problem {
        Problem::Queens(problem) => of_queens(claim, problem, budget),
        Problem::Stones(problem) => of_stones(claim, problem, budget),
        _ => Ok(Finding::unchecked("no method counts this")),
    }
}

/// The count, if all the work that was asked for is done: the board's, or that of a shard.
pub fn whole(count: &Count) -> Option<&BigUint> {
    (count.value().is_some() || count.shard_finished).then(|| count.so_far())
}

/// A partial count claims only that there are at least so many. It is counted for ever longer, until so many are found.
fn at_least(claim: &Count, count: &dyn Fn(&Budget) -> Result<Count>, budget: &Budget) -> Result<Finding> {
    let mut limit = Duration::from_millis(250);
    while !budget.exhausted() {
        match count(&budget.clone().with_time_limit(limit)) {
            Ok(again) if again.removed == claim.removed && again.so_far() >= claim.so_far() => {
                return Ok(recomputed("the usual count, which finds at least so many".into()));
            }
            Ok(again)
                if whole(&again).is_some() || again.removed.is_some_and(|removed| claim.removed != Some(removed)) =>
            {
                if let Some(objection) = compare(claim, again)? {
                    return Ok(objection);
                }
            }
            Ok(_) | Err(Error::Stopped(_)) => {}
            Err(error) => return Err(error),
        }
        limit = limit.saturating_mul(4);
    }
    stopped()
}

fn compare(claim: &Count, again: Count) -> Objection {
    let claimed = claim.so_far();
    let objection = match (whole(&again), again.removed) {
        (_, Some(removed)) if claim.removed != Some(removed) => format!("an optimal board removes {removed}"),
        (None, _) => return stopped(),
        (_, None) if claim.removed.is_some() => "there is no optimum to count the boards of".into(),
        (Some(found), _) if found != claimed && whole(claim).is_none() => {
            format!("counting again gives {found} in all, so no part has {claimed}")
        }
        (Some(found), _) if found != claimed => format!("counting again gives {found}, not {claimed}"),
        _ if claim.by_size != again.by_size => "counting again gives other counts by size".into(),
        _ => return Ok(None),
    };
    Ok(Some(Finding::False(objection)))
}

fn of_queens(claim: &Count, problem: &QueensProblem, budget: &Budget) -> Result<Finding> {
    let mut options = CountOptions::default().with_unique(claim.unique);
    if let Some(shard) = claim.shard.filter(|_| claim.value().is_none()) {
        // The first release wrote no split.
        let split = claim.split.map_or(Ok(Split::First), |number| number.to_string().parse())?;
        options = options.with_shard(shard).with_split(split);
    }
    let counted =
        |engine: Engine, budget: &Budget| queens::count(problem, &options.clone().with_engine(engine), budget);
    let by = |engine: Engine, budget: &Budget| compare(claim, counted(engine, budget)?);
    if whole(claim).is_none() {
        return at_least(claim, &|budget| counted(Engine::Auto, budget), budget);
    } else if options.shard.is_some() {
        return twice(&[("the join", &|budget| by(Engine::Join, budget))], budget);
    }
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

/// That just so many boards remove no more than `at_most` stones.
pub fn of_boards_within(problem: &StonesProblem, at_most: u64, boards: u64, budget: &Budget) -> Result<Finding> {
    let optima = count_optima(problem, &ListOptions::default(), budget)?;
    let found = if optima.removed == Some(at_most) {
        optima.value().cloned()
    } else {
        let (all, least_kept) = (count_by_size(problem, budget)?, problem.kept(at_most).unwrap_or(0));
        all.value().map(|_| all.by_size.iter().skip(least_kept as usize).sum())
    };
    match found {
        None => stopped(),
        Some(found) if found == boards.into() => Ok(recomputed("the usual count".into())),
        Some(found) => Ok(Finding::False(format!("counting again gives {found}, not {boards}"))),
    }
}

fn of_stones(claim: &Count, problem: &StonesProblem, budget: &Budget) -> Result<Finding> {
    let counted = |budget: &Budget| {
        let options = ListOptions::default().with_unique(claim.unique);
        match claim.removed {
            None if !claim.unique && claim.by_size.is_empty() => count(problem, budget),
            None if !claim.unique => count_by_size(problem, budget),
            _ => count_optima(problem, &options, budget),
        }
    };
    if whole(claim).is_none() {
        return at_least(claim, &counted, budget);
    }
    let usual = |budget: &Budget| compare(claim, counted(budget)?);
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
