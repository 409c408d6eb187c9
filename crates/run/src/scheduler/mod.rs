//! Sharing time among the engines of one search.
//!
//! In each *round* every engine has a turn, in the order of the list. Three things decide its length:
//!
//! - the outlook: with a proof in sight, little goes to anything else;
//! - a race among the engines that forecast their end, in which the soonest gets most;
//! - in a long run, whether finding, or bounding, has helped lately.

use crate::engine::{Engine, Forecast, Share, Standings};
use crate::meter::{MILLION, Turn};
use crate::{Budget, Error, Result};

pub struct Scheduler<'a, S> {
    engines: Vec<Box<dyn Engine<S> + 'a>>,
    /// The ticks of all rounds so far, and of the time limit.
    now: u64,
    limit: f64,
    /// The values of `now` when the best solution and the bound last improved.
    found_at: u64,
    bounded_at: u64,
    /// Why an engine last dropped out.
    pub refusal: Option<Error>,
}

impl<S> Default for Scheduler<'_, S> {
    fn default() -> Self {
        Self { engines: vec![], now: 0, limit: f64::INFINITY, found_at: 0, bounded_at: 0, refusal: None }
    }
}

impl<'a, S> Extend<Box<dyn Engine<S> + 'a>> for Scheduler<'a, S> {
    fn extend<I: IntoIterator<Item = Box<dyn Engine<S> + 'a>>>(&mut self, engines: I) {
        self.engines.extend(engines);
    }
}

impl<'a, S: Standings> Scheduler<'a, S> {
    pub fn add(&mut self, engine: impl Engine<S> + 'a) {
        self.engines.push(Box::new(engine));
    }

    /// For an engine that may not suit the problem.
    pub fn add_some(&mut self, engine: Option<impl Engine<S> + 'a>) {
        engine.into_iter().for_each(|engine| self.add(engine));
    }

    /// Whether no engine asks for time.
    pub fn is_idle(&self, standings: &S) -> bool {
        self.engines.iter().all(|engine| engine.share(standings).is_none())
    }

    /// Runs rounds until no engine asks for time, or the budget ends.
    pub fn run(&mut self, standings: &mut S, budget: &Budget) -> Result<()> {
        // In whole seconds, so that the same command takes the same turns.
        self.limit = budget.time_left().map_or(f64::INFINITY, |left| left.as_secs_f64().ceil() * 1e9);
        for turn in Turn::growing(budget) {
            let budget = &match budget.time_left() {
                Some(left) => budget.clone().with_time_limit(left.saturating_sub(standings.time_to_finish())),
                None => budget.clone(),
            };
            self.round(Turn { budget, ..turn }, standings)?;
            if budget.exhausted() || self.is_idle(standings) {
                break;
            }
        }
        if !standings.is_settled() {
            self.engines.iter_mut().for_each(|engine| engine.pause());
        }
        Ok(())
    }

    /// One round, for a search that is itself part of an engine.
    pub fn round(&mut self, turn: Turn, standings: &mut S) -> Result<()> {
        self.now += turn.ticks;
        let outlook = self.outlook(turn, standings);
        let finding = if outlook.finding == 100 { 100 } else { self.fading(outlook.finding, self.found_at) };
        let bounding = self.fading(outlook.bounding, self.bounded_at);
        let (mut race, mut dropped) = (None, vec![]);
        for number in (0..self.engines.len()).take_while(|_| !turn.budget.exhausted()) {
            let Some(share) = self.engines[number].share(standings) else { continue };
            let own_turn = match share {
                Share::Finding(percent) => turn.percent(finding).percent(percent),
                Share::Bounding(percent) => turn.percent(bounding).percent(percent),
                Share::Steady(percent) => turn.percent(percent),
                Share::Proving(percent) => {
                    let race = race.get_or_insert_with(|| race_shares(&self.forecasts(standings)));
                    turn.percent(outlook.proving).percent(percent).percent(race[number])
                }
            };
            let before = standings.score();
            match self.engines[number].advance(own_turn, standings) {
                Err(refusal @ Error::TooLarge(_)) => {
                    self.refusal = Some(refusal);
                    dropped.push(number);
                }
                outcome => outcome?,
            }
            standings.after_turn();
            match share {
                Share::Finding(_) if standings.score().best != before.best => self.found_at = self.now,
                Share::Bounding(_) if standings.score().bound != before.bound => self.bounded_at = self.now,
                _ => {}
            }
        }
        dropped.into_iter().rev().for_each(|number| drop(self.engines.remove(number)));
        standings.after_round(turn.budget)
    }

    /// For each engine that is proving, its forecast.
    fn forecasts(&self, standings: &S) -> Vec<Option<Forecast>> {
        let is_proving = |engine: &dyn Engine<S>| matches!(engine.share(standings), Some(Share::Proving(_)));
        self.engines.iter().map(|engine| is_proving(&**engine).then(|| engine.forecast(standings))).collect()
    }

    fn outlook(&self, turn: Turn, standings: &S) -> Outlook {
        /// A proof is in sight if it is forecast to take at most this many times the run so far.
        const IN_SIGHT: f64 = 100.0;
        const OUT_OF_REACH: f64 = 5000.0;
        /// Forecasts are rough, so a proof is out of sight for lack of time only if it needs this many times the limit.
        const DOUBT: f64 = 3.0;

        let all_ticks: Option<Vec<f64>> = self.forecasts(standings).into_iter().flatten().map(ticks_of).collect();
        let usual = if standings.doubts_proof() { Outlook::DOUBTFUL } else { Outlook::USUAL };
        let Some(soonest) = all_ticks.and_then(|ticks| ticks.into_iter().reduce(f64::min)) else {
            return usual;
        };
        let (ticks, now) = (soonest / turn.threads() as f64, self.now as f64);
        if ticks <= (IN_SIGHT * now).min(DOUBT * self.limit) {
            Outlook::IN_SIGHT
        } else if ticks > OUT_OF_REACH * now && standings.may_give_up_proof() && !standings.doubts_proof() {
            Outlook::OUT_OF_REACH
        } else {
            usual
        }
    }

    /// What has not helped for most of a long run gets less and less of its percent.
    fn fading(&self, percent: u64, helped_at: u64) -> u64 {
        let idle = self.now / (helped_at + 2000 * MILLION);
        (percent * 2 / idle.max(2)).max(percent / 12)
    }
}

/// The percent of a turn for each kind of work.
struct Outlook {
    finding: u64,
    bounding: u64,
    proving: u64,
}

impl Outlook {
    const USUAL: Self = Self { finding: 60, bounding: 60, proving: 100 };
    /// A proof that will end finds the optimum too, and needs no other bound.
    const IN_SIGHT: Self = Self { finding: 5, bounding: 2, proving: 100 };
    /// Nothing else can close the gap, so a better solution is what a long run is for.
    const OUT_OF_REACH: Self = Self { finding: 100, bounding: 25, proving: 5 };
    /// Then even the bounds seldom gain from a search.
    const DOUBTFUL: Self = Self { finding: 100, bounding: 6, proving: 3 };
}

fn ticks_of(forecast: Forecast) -> Option<f64> {
    if let Forecast::Ticks(ticks) = forecast { Some(ticks) } else { None }
}

/// The percent of its own share that each engine gets. Until all that race can tell their end, they get the same.
fn race_shares(forecasts: &[Option<Forecast>]) -> Vec<u64> {
    /// For one that is forecast to end later, in case the forecast is wrong.
    const HEDGE: u64 = 8;
    /// One that is forecast to take this many times as long gets the least.
    const HOPELESS: f64 = 30.0;

    let racers = forecasts.iter().flatten().filter(|forecast| !matches!(forecast, Forecast::Never));
    let is_early = racers.clone().any(|forecast| matches!(forecast, Forecast::NotYet));
    let ticks = forecasts.iter().map(|forecast| forecast.and_then(ticks_of));
    let soonest = ticks.clone().flatten().fold(f64::INFINITY, f64::min);
    let leader = ticks.clone().position(|ticks| ticks == Some(soonest));
    let share = |(number, forecast): (usize, &Option<Forecast>)| match *forecast {
        None | Some(Forecast::Never) => 100,
        Some(Forecast::Ticks(_)) if !is_early && leader == Some(number) => 100,
        Some(Forecast::Ticks(ticks)) if !is_early => {
            if ticks >= HOPELESS * soonest {
                1
            } else {
                HEDGE
            }
        }
        Some(Forecast::Ticks(_) | Forecast::NotYet) => 100 / racers.clone().count() as u64,
    };
    forecasts.iter().enumerate().map(share).collect()
}

#[cfg(test)]
mod tests;
