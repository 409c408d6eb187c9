//! Measuring one unit by a small part of it.
//!
//! A sample is one random slice: a narrow one, or else one thinned to some random rows of white. The count is linear in
//! both, so scaling it back up leaves no bias. The time of each colour is scaled by the rows of its table that were
//! filled.

use std::time::{Duration, Instant};

use fastrand::Rng;
use linefree_run::{Budget, Result};

use crate::counter::{Counter, Effort, Slicing};
use crate::layout::{Layout, RowTerm};
use crate::split::terms::Terms;

/// A shorter sample would not keep a device busy.
const LEAST_TIME: Duration = Duration::from_millis(100);
const GROWTH: f64 = 4.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub boards: f64,
    pub seconds: f64,
    /// The seconds besides for trees that the unit before may have left.
    pub building: f64,
    pub bytes: usize,
}

/// `share` is that of the rows to keep. If it is not known yet, trials find one that takes long enough.
pub(super) fn measure(
    terms: &Terms,
    share: &mut Option<f64>,
    counter: &mut dyn Counter,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Option<Sample>> {
    let slicing @ Slicing { mut parts, crossed, lasting, bytes } = counter.slicing(terms);
    let usual_slices = terms.slices(parts).count() as f64;
    let mut known = *share;
    if let Some(narrowest) = counter.narrowest(terms, slicing) {
        (parts[1], known) = (narrowest, Some(1.0));
    }
    let slices = terms.slices(parts).count();
    let slice = terms.slices(parts).nth(random.usize(..slices)).expect("the slice exists");
    let start = Instant::now();
    let mut layout = Layout::new(&slice, crossed);
    let laying_out = start.elapsed().as_secs_f64();
    let needed = [0, 1].map(|colour| layout.needed(colour).into_iter().filter(|&needed| needed).count() as f64);
    let all_rows = std::mem::take(&mut layout.rows);
    let by_white: Vec<&[RowTerm]> = all_rows.chunk_by(|a, b| a.shapes[0] == b.shapes[0]).collect();
    if by_white.is_empty() {
        return Ok(Some(Sample::default()));
    }

    counter.forget();
    let (mut trial, mut building) = (1.0 / by_white.len() as f64, [0.0; 2]);
    loop {
        let kept = ((known.unwrap_or(trial) * by_white.len() as f64).round() as usize).clamp(1, by_white.len());
        let mut chosen = random.choose_multiple(0..by_white.len(), kept);
        chosen.sort_unstable();
        layout.rows = chosen.into_iter().flat_map(|white| by_white[white]).copied().collect();
        let mut effort = Effort::default();
        let Some(boards) = counter.sum(&layout, &mut effort, budget)? else { return Ok(None) };
        building = [0, 1].map(|colour| building[colour] + effort.building[colour].as_secs_f64());
        if known.is_none() && kept < by_white.len() && effort.finding.iter().sum::<Duration>() < LEAST_TIME {
            trial *= GROWTH;
            continue;
        }
        if known.is_none() {
            *share = Some(trial);
        }
        let finding = |colour: usize| {
            effort.finding[colour].as_secs_f64() * (needed[colour] / effort.rows[colour] as f64).max(1.0)
        };
        let multiplying = effort.multiplying.as_secs_f64() * (needed[0] / effort.multiplied as f64).max(1.0);
        let seconds = laying_out + finding(0) + finding(1) + multiplying;
        let (boards, slices) = (boards as f64 * by_white.len() as f64 / kept as f64, slices as f64);
        // Each slice has trees of its own, and pushes out those of the one before.
        let building_where =
            |lasts: bool| (0..2).filter(|&at| lasting[at] == lasts).map(|at| building[at]).sum::<f64>();
        let (rebuilding, building) = (usual_slices * building_where(false), building_where(true));
        return Ok(Some(Sample { boards: boards * slices, seconds: seconds * slices + rebuilding, building, bytes }));
    }
}
