//! Boards from above and bounds from below take turns until they meet.

use linefree_run::meter::{MILLION, Turn};
use linefree_run::{Budget, Progress, Result, Spending};

use super::board::Boards;
use super::bound::Proofs;
use super::options::Method;
use super::progress_notes::ProgressNotes;
use super::task::Task;

/// The percent of a turn for the boards, for the lemmas, and for the proof of the board itself.
struct Shares {
    boards: u64,
    lemmas: u64,
    proof: u64,
}

impl Shares {
    const USUAL: Self = Self { boards: 60, lemmas: 60, proof: 100 };
    /// A proof that will end finds the optimal board too, and needs no lemma.
    const PROOF_IN_SIGHT: Self = Self { boards: 5, lemmas: 2, proof: 100 };
    const PROOF_OUT_OF_REACH: Self = Self { boards: 100, lemmas: 25, proof: 5 };
    /// A proof is in sight if it is forecast to take at most this many times the run so far, and out of reach past the second.
    const HORIZONS: (f64, f64) = (100.0, 5000.0);

    /// Forecasts are rough, so a proof is given up for lack of time only if it needs this many times the limit.
    const DOUBT: f64 = 3.0;

    /// With rows, a tree that will not end still raises the bound, so it is never given up.
    fn of(forecast: Option<f64>, now: u64, limit: f64, task: &Task) -> Self {
        match forecast.map(|ticks| ticks / now as f64) {
            Some(runs) if runs <= Self::HORIZONS.0.min(Self::DOUBT * limit / now as f64) => Self::PROOF_IN_SIGHT,
            Some(runs) if runs > Self::HORIZONS.1 && !task.keeps_most_stones() => Self::PROOF_OUT_OF_REACH,
            _ => Self::USUAL,
        }
    }
}

/// When an engine last helped, in ticks since the start.
#[derive(Default)]
struct Credit(u64);

impl Credit {
    /// In a long run, an engine that has not helped for most of it gets less and less of its share.
    fn share(&self, percent: u64, now: u64) -> u64 {
        let idle = now / (self.0 + 2000 * MILLION);
        (percent * 2 / idle.max(2)).max(percent / 12)
    }
}

pub fn take_turns(
    boards: &mut Boards,
    proofs: &mut Proofs,
    task: &Task,
    method: Method,
    notes: &mut ProgressNotes,
    budget: &Budget,
) -> Result<()> {
    let (mut now, mut of_boards, mut of_lemmas) = (0, Credit::default(), Credit::default());
    // The optimum, once a proof has come upon it. A crystal may never reach it.
    let mut optimum = u64::MAX;
    // In whole seconds, so that the same command takes the same turns.
    let limit = budget.time_left().map_or(f64::INFINITY, |left| left.as_secs_f64().ceil() * 1e9);
    for turn in Turn::growing(budget) {
        let finishing = std::time::Duration::from_secs_f64(boards.best.finishing_time(task));
        let budget = &budget
            .time_left()
            .map_or(budget.clone(), |left| budget.clone().with_time_limit(left.saturating_sub(finishing)));
        let (turn, best) = (Turn { budget, ..turn }, boards.best.removed);
        now += turn.ticks;
        let shares = Shares::of(proofs.forecast(best).map(|ticks| ticks / turn.threads() as f64), now, limit, task);
        // Where nothing else can close the gap, a better board is what a long run is for.
        let of_search = if shares.proof < 100 { shares.boards } else { of_boards.share(shares.boards, now) };
        boards.advance(turn.percent(of_search), proofs.bounds.best.value);
        let (ceiling, bound) = (boards.best.removed.min(optimum), proofs.bounds.best.value);
        if boards.best.removed < best {
            of_boards = Credit(now);
        }
        if bound < ceiling && !budget.exhausted() {
            proofs.advance_lemmas(turn.percent(of_lemmas.share(shares.lemmas, now)), ceiling);
        }
        if proofs.bounds.best.value > bound {
            of_lemmas = Credit(now);
        }
        if proofs.bounds.best.value < ceiling
            && !budget.exhausted()
            && let Some(optimal) = proofs.advance_board(turn.percent(shares.proof), ceiling)
        {
            optimum = optimal.removed;
            if method != Method::Crystal {
                boards.offer(optimal);
            }
        }
        notes.save(Some(&boards.best), &proofs.bounds, false)?;
        budget.report(Progress::Bounds { best: boards.best.removed, bound: proofs.bounds.best.value });
        let goal = if boards.is_chosen() { boards.best.removed.min(optimum) } else { boards.best.removed };
        if budget.exhausted() || goal == proofs.bounds.best.value && !proofs.certify(turn) {
            break;
        }
    }
    notes.save(Some(&boards.best), &proofs.bounds, true)
}
