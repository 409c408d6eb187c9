//! One thread's search, in batches where the cover allows it.

use linefree_run::meter::Meter;

use super::decision::Decision;
use super::explore::Explorer;
use super::lanes::Batch;

pub struct Stepper {
    pub explorer: Explorer,
    batch: Option<Box<dyn Batch>>,
}

impl Stepper {
    pub fn new(decision: &Decision) -> Self {
        let batch = (!decision.recorded).then(|| <dyn Batch>::new(&decision.cover)).flatten();
        Self { explorer: Explorer::new(vec![]), batch }
    }

    /// Settles or splits nodes from the top of the explorer's stack. Returns a solution, if one is below the target.
    pub fn step(&mut self, decision: &Decision, meter: &mut Meter) -> Option<Vec<u32>> {
        match &mut self.batch {
            Some(batch) => batch.step(decision, &mut self.explorer.stack, meter),
            None => self.explorer.step(decision, meter),
        }
    }
}
