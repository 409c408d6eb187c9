//! How long a search will take that raises a bound by one at a time, each step dearer than the last by a steady factor.

#[derive(Default)]
pub struct Growth {
    /// Each bound that was proved, with its ticks.
    steps: Vec<(u64, u64)>,
    /// The same for the steps since then that another search finished first.
    overtaken: Vec<(u64, u64)>,
}

impl Growth {
    /// The factor until it has been measured, and the least that is believed, since the first steps are mostly overhead.
    const USUAL: f64 = 4.0;
    const LEAST: f64 = 2.5;

    pub fn record(&mut self, bound: u64, ticks: u64) {
        self.steps.push((bound, ticks.max(1)));
        self.overtaken.clear();
    }

    pub fn has_proved(&self, bound: u64) -> bool {
        self.steps.last().is_some_and(|step| step.0 == bound)
    }

    pub fn abandon(&mut self, bound: u64, ticks: u64) {
        self.overtaken.push((bound, ticks));
    }

    /// The ticks for the step to `ceiling`. `running` is the bound that is being proved, with its ticks so far.
    pub fn forecast(&self, running: Option<(u64, u64)>, ceiling: u64) -> f64 {
        let factor = match self.steps[..] {
            [.., (low, cheap), _, (high, dear)] if high > low => {
                (dear as f64 / cheap as f64).powf(1.0 / (high - low) as f64).max(Self::LEAST)
            }
            _ => Self::USUAL,
        };
        // An unfinished step is taken to be half done.
        let unfinished = self.overtaken.iter().copied().chain(running).map(|(bound, ticks)| (bound, 2 * ticks));
        let known = unfinished.chain(self.steps.last().copied());
        known
            .map(|(bound, ticks)| ticks as f64 * factor.powi(ceiling.saturating_sub(bound).min(1000) as i32))
            .fold(0.0, f64::max)
    }
}
