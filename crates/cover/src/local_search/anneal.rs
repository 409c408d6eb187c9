//! Simulated annealing, which beats the weights where a good solution needs order over long distances.
//!
//! The energy is the cost of the holes plus a penalty for each open row. The penalty is less than a hole costs, so the
//! walk passes freely through solutions with a few rows open, and those with none are recorded as they come.

use std::sync::LazyLock;

use linefree_run::meter::Meter;

use super::LocalSearch;
use crate::watch::{Interrupted, Watch};

/// Samples of the exponential distribution. A step that raises the energy by less than one, times the temperature, is taken.
static EXPONENTIALS: LazyLock<[f32; 1 << 12]> =
    LazyLock::new(|| std::array::from_fn(|rank| -((rank as f32 + 0.5) / (1 << 12) as f32).ln()));

/// A temperature that falls evenly. It and the penalty are in units of the mean cost of a variable.
pub struct Cooling {
    pub hot: f32,
    pub penalty: f32,
    pub ticks: u64,
    pub spent: u64,
}

impl Cooling {
    /// Below this nothing moves any more.
    const COLD: f32 = 0.105;
}

impl LocalSearch {
    /// Goes on for one turn, and says whether the cooling is over. The rows must still have their first weights.
    pub fn anneal(&mut self, cooling: &mut Cooling, floor: u64, meter: &mut Meter) -> bool {
        self.cool(cooling, floor, &mut Watch::new(meter.budget), meter).unwrap_or(false)
    }

    fn cool(
        &mut self,
        cooling: &mut Cooling,
        floor: u64,
        watch: &mut Watch,
        meter: &mut Meter,
    ) -> Result<bool, Interrupted> {
        let (cover, exponentials) = (self.cover.clone(), &*EXPONENTIALS);
        let unit = cover.costs.iter().sum::<u32>() as f32 / cover.variables() as f32;
        let (per_flip, penalty) = (20 + 4 * cover.rows.entries() / cover.variables(), cooling.penalty * unit);
        while cooling.spent < cooling.ticks && self.best_cost > floor && meter.running() {
            let progress = cooling.spent as f32 / cooling.ticks as f32;
            let (temperature, mut flips) = (unit * (cooling.hot + (Cooling::COLD - cooling.hot) * progress), 0);
            for (cell, &cost) in cover.costs.iter().enumerate() {
                let rise = penalty * self.scores[cell] as f32 - cost as f32;
                let (rise, luck) = (if self.is_hole[cell] { rise } else { -rise }, self.rng.u32(..) as usize);
                // A step that is always taken would swing to and fro with the sweeps.
                if rise >= temperature * exponentials[luck % exponentials.len()] || luck >> 29 == 0 {
                    continue;
                }
                flips += 1;
                watch.pass(self.flip_entries)?;
                if self.is_hole[cell] {
                    self.put_back(&cover, cell as u32)
                } else {
                    self.remove_stone(&cover, cell as u32)
                }
                if self.open.items.is_empty() && self.cost < self.best_cost {
                    self.record(&cover, watch)?;
                }
            }
            let ticks = 3 * cover.variables() + flips * per_flip;
            cooling.spent += ticks as u64;
            meter.spend(ticks);
        }
        if cooling.spent < cooling.ticks && self.best_cost > floor {
            return Ok(false);
        }
        self.complete(&cover, watch).map(|()| true)
    }
}
