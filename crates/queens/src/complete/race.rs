//! Backtracking on all threads, of which the first shares its time with the repair and the SAT solver.
//!
//! No simple test tells which boards those two would settle sooner.

use std::ops::ControlFlow;

use linefree_model::queens::{Placement, QueensProblem};
use linefree_run::engine::{Standings, Steady};
use linefree_run::meter::Turn;
use linefree_run::notebook::Notes;
use linefree_run::{Budget, Cancel, Result, Scheduler};

use super::repair::Repair;
use super::sat::Sat;
use super::search::{Tables, Task};
use super::team::{TICKS_A_SLICE, Team};

/// The repair settles at once a board with room to spare, or else never, so it gets little.
const REPAIR_PERCENT: u64 = 4;
const TICKS_A_REPAIR_STEP: u64 = 50;

/// Learning pays on region puzzles, whose rules are local, and seldom on the others.
const SAT_PERCENT_IF_LOCAL: u64 = 100;
const SAT_PERCENT: u64 = 12;
const TICKS_A_CONFLICT: u64 = 32_000;
/// The SAT solver saves up its turns for a run of this length, so it is not even built for an easy board.
const LEAST_CONFLICTS: u64 = 500;

/// The SAT solver, and the repair if it applies.
pub(super) struct Rivals<'a> {
    pub repair: Option<Repair<'a>>,
}

struct Race {
    over: Cancel,
    /// A rival's solution, or that there is none.
    answer: Option<Option<Placement>>,
}

impl Standings for Race {
    fn is_settled(&self) -> bool {
        self.answer.is_some() || self.over.is_cancelled()
    }
}

/// A solution, or that there is none, unless the budget ends first. The notes keep the backtracking alone.
pub(super) fn race(
    problem: &QueensProblem,
    tables: &Tables,
    rivals: Option<Rivals>,
    notes: &Notes,
    budget: &Budget,
) -> Result<Option<Option<Placement>>> {
    let (mut team, cover) = (Team::new(tables, Task::whole(vec![], vec![]), budget).with_notes(notes)?, &tables.cover);
    team.guided = true;
    let mut race = Race { over: team.over.clone(), answer: None };
    let lead = |slice: &mut dyn FnMut() -> bool| {
        let Some(Rivals { repair }) = rivals else { return Team::to_the_end(slice) };
        let mut scheduler = Scheduler::default();
        scheduler.add(Steady(100, |turn: Turn, _: &mut Race| {
            (0..turn.ticks.div_ceil(TICKS_A_SLICE)).all(|_| slice());
            Ok(())
        }));
        scheduler.add_some(repair.map(|mut repair| {
            Steady(REPAIR_PERCENT, move |turn: Turn, race: &mut Race| {
                race.answer = repair.run(turn.ticks / TICKS_A_REPAIR_STEP).map(Some);
                Ok(())
            })
        }));
        let (mut sat, mut conflicts) = (None, 0);
        let percent = if problem.forbids_touching() { SAT_PERCENT_IF_LOCAL } else { SAT_PERCENT };
        scheduler.add(Steady(percent, move |turn: Turn, race: &mut Race| {
            conflicts += turn.ticks / TICKS_A_CONFLICT;
            if conflicts >= LEAST_CONFLICTS {
                let sat = sat.get_or_insert_with(|| Sat::new(cover, budget.clone().with_cancel(race.over.clone())));
                let answer = sat.run(std::mem::take(&mut conflicts));
                race.answer = answer.map(|queens| Some(cover.placement(problem, &queens?)));
            }
            Ok(())
        }));
        scheduler.run(&mut race, budget)
    };
    let keep = |kept: &mut Option<Vec<u32>>, queens: &[u32]| {
        *kept = Some(queens.to_vec());
        ControlFlow::Break(())
    };
    Ok(match team.run(keep, lead)?.into_iter().flatten().next() {
        None if !team.is_complete() => race.answer,
        found => Some(found.map(|queens| cover.placement(problem, &queens))),
    })
}
