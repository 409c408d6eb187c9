//! Predicting a count from a random sample of its work.
//!
//! Each class is sampled on its own, and a unit is drawn with a chance in proportion to its terms. The processor and
//! each device predict how long they would take alone, and their speeds are added.

mod sample;
mod stratum;

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use fastrand::Rng;
use linefree_model::queens::QueensProblem;
use linefree_model::{Estimate, Interval, Problem, Shard};
use linefree_run::{Budget, Cancel, Error, Progress, Result, Spending};

use crate::crew::{self, on_each_counter};
use crate::options::{CountOptions, Engine};
use crate::split::Plan;

use sample::Sample;
use stratum::{MIN_SAMPLES, Stratum, neediest, total};

/// The time of the same work varies by about this share from run to run.
const TIMING_NOISE: f64 = 0.1;
const PROGRAM_BYTES: usize = 10_000_000;

/// Predicts the time, the memory and the result of a count of the empty board, or of a shard of it. It
/// samples until the budget's deadline, or for some seconds if there is none.
pub fn estimate(problem: &QueensProblem, options: &CountOptions, budget: &Budget) -> Result<Estimate> {
    options.validate(problem)?;
    if !problem.is_plain() || options.engine == Engine::Backtrack || options.unique || options.checkpoint.is_some() {
        let scope = "the join's count of all solutions of the empty board, without a checkpoint";
        return Err(Error::Invalid(format!("an estimate applies only to {scope}")));
    }
    let (plan, shard) =
        (Plan::new(problem.n, options.split.unwrap_or_default()), options.shard.unwrap_or(Shard::WHOLE));
    let (mut crews, mut random) = (crew::assemble(plan.n, options, budget)?, Rng::with_seed(budget.seed()));
    let sizes: Vec<usize> = crews.iter().map(|crew| crew.counters.len()).collect();
    let classes: Vec<_> =
        plan.classes.iter().filter_map(|class| Stratum::new(&plan, class, shard, &mut random)).collect();
    let state = Mutex::new((vec![classes; crews.len()], random));
    let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
    let (start, time) = (Instant::now(), budget.time_left().unwrap_or(usual_time(plan.n)));
    let failed = Cancel::default();
    let budget = &budget.clone().with_cancel(failed.clone());
    let outcomes = on_each_counter(&mut crews, |crew, _, counter| {
        while !budget.exhausted() {
            let (mut state, began) = (lock(), Instant::now());
            let Some(class) = neediest(&state.0[crew], start.elapsed() >= time) else { break };
            let ((unit, scale), mut share, mut random) =
                (state.0[crew][class].draw(), state.0[crew][class].share, state.1.fork());
            drop(state);
            let sample = plan.terms_to_count(unit).map_or(Ok(Some(Sample::default())), |terms| {
                sample::measure(&terms, &mut share, counter, &mut random, budget).inspect_err(|_| failed.cancel())
            });
            let Some(Sample { boards, seconds, building, bytes }) = sample? else { break };
            // Each counter builds trees once in a run of units, if it gets any of them.
            let builds = (sizes[crew] as f64 * f64::from(shard.parts()) / plan.terms(unit).run as f64).min(1.0);
            let seconds = (seconds + builds * building) * scale;
            let stratum = &mut lock().0[crew][class];
            stratum.take_in(Sample { boards: boards * scale, seconds, building: 0.0, bytes }, began.elapsed());
            stratum.share = share;
            let [done, total] = [start.elapsed().min(time), time].map(|time| time.as_millis() as u64);
            budget.report(Progress::Work { done, total });
        }
        Ok(())
    });
    outcomes?.into_iter().collect::<Result<()>>()?;
    let by_crew = &lock().0;
    if by_crew.iter().flatten().any(|stratum| stratum.samples.len() < MIN_SAMPLES) {
        return Err(Error::Stopped("there were too few samples for an estimate; allow more time".into()));
    }
    let counts = by_crew.iter().map(|strata| total(strata, 0.0, |sample| sample.boards));
    let solutions =
        counts.min_by(|a, b| (a.high - a.estimate).total_cmp(&(b.high - b.estimate))).expect("someone counts");
    let crews = || by_crew.iter().zip(sizes.iter().copied());
    let alone = crews().map(|(strata, size)| total(strata, TIMING_NOISE, |sample| sample.seconds / size as f64));
    let samples = |strata: &[Stratum]| strata.iter().flat_map(|stratum| stratum.samples.clone()).collect::<Vec<_>>();
    let bytes =
        crews().map(|(strata, size)| size * samples(strata).iter().fold(0, |most, sample| sample.bytes.max(most)));
    let (memory, taken) =
        (PROGRAM_BYTES + bytes.sum::<usize>(), crews().map(|(strata, _)| samples(strata).len() as u64));
    let (problem, seconds) = (Problem::Queens(problem.clone()), together(&alone.collect::<Vec<_>>()));
    Ok(Estimate::new(problem, options.shard, solutions, seconds, sizes.iter().sum(), memory as u64, taken.sum()))
}

/// How long sampling lasts when the budget has no deadline. Large boards have long samples.
fn usual_time(n: usize) -> Duration {
    Duration::from_secs(match n {
        ..23 => 5,
        23..26 => 15,
        26.. => 45,
    })
}

/// The time of crews that share the work, from that of each alone.
fn together(alone: &[Interval]) -> Interval {
    let shared = |end: fn(&Interval) -> f64| alone.iter().map(|time| end(time).recip()).sum::<f64>().recip();
    Interval { estimate: shared(|time| time.estimate), low: shared(|time| time.low), high: shared(|time| time.high) }
}
