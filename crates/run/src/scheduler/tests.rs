use super::*;

/// The ticks that each engine was given.
#[derive(Default)]
struct Spent([u64; 4]);

impl Standings for Spent {
    fn is_settled(&self) -> bool {
        self.0[0] > 10 * MILLION
    }

    fn may_give_up_proof(&self) -> bool {
        true
    }
}

struct Dummy(usize, Share, Forecast);

impl Engine<Spent> for Dummy {
    fn share(&self, spent: &Spent) -> Option<Share> {
        (!spent.is_settled()).then_some(self.1)
    }

    fn forecast(&self, _: &Spent) -> Forecast {
        self.2
    }

    fn advance(&mut self, turn: Turn, spent: &mut Spent) -> Result<()> {
        spent.0[self.0] += turn.ticks;
        Ok(())
    }
}

/// The percent of one turn for an engine that finds, and for three that prove.
fn percents(forecasts: [Forecast; 3]) -> [u64; 4] {
    let (mut scheduler, mut spent) = (Scheduler::default(), Spent::default());
    scheduler.add(Dummy(0, Share::Finding(100), Forecast::Never));
    (1..).zip(forecasts).for_each(|(number, forecast)| scheduler.add(Dummy(number, Share::Proving(100), forecast)));
    scheduler.round(Turn { budget: &Budget::default(), ticks: MILLION }, &mut spent).unwrap();
    spent.0.map(|ticks| 100 * ticks / MILLION)
}

#[test]
fn forecasts_decide_the_shares() {
    use Forecast::*;
    assert_eq!(percents([NotYet, Ticks(1e6), Never]), [60, 50, 50, 100]);
    assert_eq!(percents([Ticks(2e7), Ticks(1e7), Ticks(1e12)]), [5, 8, 100, 1]);
    assert_eq!(percents([Ticks(2e9), Ticks(1e9), Ticks(1e9)]), [60, 8, 100, 8]);
    assert_eq!(percents([Ticks(1e15), Ticks(f64::INFINITY), Ticks(f64::INFINITY)]), [100, 5, 0, 0]);
}

#[test]
fn an_engine_that_finds_the_job_too_large_drops_out_and_other_errors_end_the_search() {
    let run = |error: fn(String) -> Error| {
        let (mut scheduler, mut spent) = (Scheduler::default(), Spent::default());
        scheduler.add(crate::engine::Steady(100, |_: Turn, spent: &mut Spent| {
            spent.0[1] += 1;
            Err(error("no".into()))
        }));
        scheduler.add(Dummy(0, Share::Steady(100), Forecast::Never));
        let outcome = scheduler.run(&mut spent, &Budget::default());
        (outcome.is_ok(), scheduler.refusal.is_some(), spent.is_settled(), spent.0[1])
    };
    assert_eq!(run(Error::TooLarge), (true, true, true, 1));
    assert_eq!(run(Error::Stopped), (false, false, false, 1));
}
