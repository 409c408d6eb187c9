//! Filling a colour's table on a device.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use linefree_run::{Budget, Result};

use super::opencl::Argument::{Global, Local, Word};
use super::opencl::{Memory, Queue, Stage};
use super::pacer::Pacer;
use super::ranks::Ranks;
use super::route::Route;
use crate::layout::{Layout, ShapePairs, packed};

const NODE_BYTES: usize = 16;
const PLACEMENT_BYTES: usize = 8;
const RANK_BYTES: usize = 2 * 256 * size_of::<u32>();
/// The ranks, the kernels' own local variables, and some to spare for the driver.
const FIXED_LOCAL_BYTES: usize = RANK_BYTES + 256;
/// Larger work-groups share one tally among more threads, so that more of them fit a multiprocessor.
const SEARCH_THREADS: [usize; 3] = [256, 128, 64];
/// A group has no more tasks than this that lead anywhere.
const PLACE_THREADS: usize = 128;

/// As in the kernels.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Group {
    route: Route,
    columns: u32,
    start: u32,
}

/// As in the kernels.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Job {
    route: Route,
    start: u32,
    placements: u32,
    factors: u32,
    adding: u32,
}

/// The factors of a colour, in the rows that some term needs.
#[derive(Default)]
pub(super) struct Table {
    pub memory: Memory,
    /// Where each row starts.
    pub starts: Vec<Option<u32>>,
}

/// A first set of rows, and each needed second set with the start of their row of the table.
type Rows = (u32, Vec<(u32, u32)>);

#[derive(Default)]
pub(super) struct Scratch {
    groups: Memory,
    counts: Memory,
    placements: Memory,
    jobs: Memory,
    ranks: Memory,
    wanted: Memory,
}

pub(super) struct Fill<'a> {
    pub queue: &'a Queue,
    pub pacer: &'a mut Pacer,
    pub scratch: &'a mut Scratch,
    /// The most that the listed placements take, unless one group needs more.
    pub bytes: usize,
    pub budget: &'a Budget,
}

impl Fill<'_> {
    pub fn table(&mut self, layout: &Layout, colour: usize, table: &mut Table) -> Result<Option<()>> {
        let (factors, mut end) = (&layout.colours[colour], 0);
        let width = factors.columns.count();
        let start = |needed: bool| {
            end += usize::from(needed) * width;
            needed.then(|| (end - width) as u32)
        };
        table.starts = layout.needed(colour).into_iter().map(start).collect();
        self.queue.reserve(&mut table.memory, 4 * end)?;
        let mut rows: Vec<Rows> = vec![];
        for part in &factors.rows.parts {
            for (first, &set) in part.sets[0].iter().enumerate() {
                let held = |(second, &set): (usize, &u32)| Some((set, table.starts[part.shape(first, second)]?));
                rows.push((set, part.sets[1].iter().enumerate().filter_map(held).collect()));
            }
        }
        rows.retain(|(_, seconds)| !seconds.is_empty());
        let parts = factors
            .columns
            .parts
            .iter()
            .filter(|part| !rows.is_empty() && part.sets.iter().all(|sets| !sets.is_empty()));
        parts.map(|columns| self.part(layout.terms.n, &rows, columns, &table.memory)).collect()
    }

    fn part(&mut self, n: usize, rows: &[Rows], columns: &ShapePairs, table: &Memory) -> Result<Option<()>> {
        let queens = columns.sets.each_ref().map(|sets| sets[0].count_ones());
        let mut groups = vec![];
        for &(first, _) in rows {
            let route = Route::new(n, first, columns.parity).returning();
            groups.extend(columns.sets[0].iter().map(|&set| Group { route, columns: packed(set), start: 0 }));
        }
        self.queue.write(&mut self.scratch.groups, &groups)?;
        self.queue.reserve(&mut self.scratch.counts, 4 * groups.len())?;
        self.queue.reserve(&mut self.scratch.placements, 0)?;
        let Some(()) = self.place(0..groups.len(), queens[0], false)? else { return Ok(None) };
        let counts: Vec<u32> = self.queue.read(&self.scratch.counts, groups.len())?;

        let batches = batches(&mut groups, &counts, self.bytes / PLACEMENT_BYTES);
        self.queue.write(&mut self.scratch.groups, &groups)?;
        let width = (n + columns.parity) / 2;
        let (all, ranks) = ((1 << width) - 1, Ranks::new(width, width as u32 - queens[1]));
        let wanted: Vec<u16> = columns.sets[1].iter().map(|&set| ranks.of(all ^ packed(set))).collect();
        self.queue.write(&mut self.scratch.ranks, &ranks.by_byte)?;
        self.queue.write(&mut self.scratch.wanted, &wanted)?;
        let (threads, tally_size) = self.work_group(queens[1], ranks.count)?;
        let most_turns = (self.queue.limits.turns * threads) as f64;
        let most_placements = (most_turns / turns_for_a_placement(n, queens, width)).ceil() as u32;
        let routes = |(_, seconds): &Rows| -> Vec<(Route, u32)> {
            seconds.iter().map(|&(set, start)| (Route::new(n, set, 1 - columns.parity), start)).collect()
        };
        let routes: Vec<_> = rows.iter().map(routes).collect();

        for (batch, placements) in batches {
            self.queue.reserve(&mut self.scratch.placements, PLACEMENT_BYTES * placements)?;
            let Some(()) = self.place(batch.clone(), queens[0], true)? else { return Ok(None) };
            // The first jobs of the groups store their factors, and so go before all that add to them.
            let mut jobs = [vec![], vec![]];
            for group in batch {
                let (first, set) = (group / columns.sets[0].len(), group % columns.sets[0].len());
                let (start, column) = (groups[group].start, columns.shape(set, 0) as u32);
                for (part, stretch) in (0..).zip(even_stretches(counts[group], most_placements)) {
                    let (start, placements, adding) =
                        (start + stretch.start, stretch.len() as u32, u32::from(part > 0));
                    let job =
                        |&(route, row): &(Route, u32)| Job { route, start, placements, factors: row + column, adding };
                    jobs[adding as usize].extend(routes[first].iter().map(job));
                }
            }
            for jobs in jobs.iter().filter(|jobs| !jobs.is_empty()) {
                self.queue.write(&mut self.scratch.jobs, jobs)?;
                // A tally that does not fit is made in several passes.
                for least_rank in (0..ranks.count).step_by(tally_size) {
                    let arguments = [
                        Global(&self.scratch.jobs),
                        Global(&self.scratch.placements),
                        Word(queens[1] as usize),
                        Word(all as usize),
                        Global(&self.scratch.ranks),
                        Word(least_rank),
                        Word(tally_size),
                        Global(&self.scratch.wanted),
                        Word(wanted.len()),
                        Global(table),
                        Local(4 * (tally_size + 1)),
                        Local(RANK_BYTES),
                        Local(stack_bytes(queens[1], threads)),
                    ];
                    let kind = (Stage::Search, queens[1]);
                    let Some(()) = self.pacer.run(self.queue, kind, 0..jobs.len(), threads, &arguments, self.budget)?
                    else {
                        return Ok(None);
                    };
                }
            }
        }
        Ok(Some(()))
    }

    fn place(&mut self, groups: Range<usize>, queens: u32, storing: bool) -> Result<Option<()>> {
        let room = self.queue.limits.local_bytes.saturating_sub(FIXED_LOCAL_BYTES) / stack_bytes(queens, 1);
        let threads = PLACE_THREADS.min(self.queue.limits.threads).min(room).max(1);
        let arguments = [
            Global(&self.scratch.groups),
            Word(queens as usize),
            Word(storing.into()),
            Global(&self.scratch.counts),
            Global(&self.scratch.placements),
            Local(stack_bytes(queens, threads)),
        ];
        self.pacer.run(self.queue, (Stage::Place, queens), groups, threads, &arguments, self.budget)
    }

    /// The threads of a work-group and the size of its tally: as few passes as can be, and then as many threads.
    fn work_group(&self, queens: u32, ranks: usize) -> Result<(usize, usize)> {
        let limits = self.queue.limits;
        let passes = |threads: usize| {
            let room = limits.local_bytes.checked_sub(FIXED_LOCAL_BYTES + stack_bytes(queens, threads))? / 4;
            (room > 0).then(|| (threads, ranks.div_ceil(room)))
        };
        let choices = SEARCH_THREADS.into_iter().filter_map(|threads| passes(threads.min(limits.threads)));
        let Some((threads, passes)) = choices.min_by_key(|&(_, passes)| passes) else {
            return Err(self
                .queue
                .lacks_memory(format_args!("its work-groups have only {} bytes", limits.local_bytes)));
        };
        Ok((threads, ranks.div_ceil(passes)))
    }
}

/// Cuts so many placements into as few stretches of at most `most` as can be, but at least one.
fn even_stretches(placements: u32, most: u32) -> impl Iterator<Item = Range<u32>> {
    let parts = placements.div_ceil(most).max(1);
    let edge = move |part: u32| (u64::from(placements) * u64::from(part) / u64::from(parts)) as u32;
    (0..parts).map(move |part| edge(part)..edge(part + 1))
}

/// Roughly the turns that completing a placement of the first quarter takes, on `width` columns.
fn turns_for_a_placement(n: usize, [first, second]: [u32; 2], width: usize) -> f64 {
    let peaceful_pair = (1.0 - 2.7 / n as f64).max(0.5);
    let (mut nodes, mut turns) = (1.0, 1.0);
    for placed in 0..second {
        nodes *= (width as f64 - f64::from(placed)) * peaceful_pair.powf((first + placed).into());
        turns += nodes;
    }
    turns
}

fn stack_bytes(queens: u32, threads: usize) -> usize {
    NODE_BYTES * queens.max(1) as usize * threads
}

/// Runs of groups whose placements are listed together, each with the number of these. Sets where each group starts.
fn batches(groups: &mut [Group], counts: &[u32], most: usize) -> Vec<(Range<usize>, usize)> {
    let mut batches: Vec<(Range<usize>, usize)> = vec![];
    for (number, (group, &count)) in groups.iter_mut().zip(counts).enumerate() {
        match batches.last_mut() {
            Some((batch, placements)) if *placements + count as usize <= most => {
                (group.start, batch.end) = (*placements as u32, number + 1);
                *placements += count as usize;
            }
            _ => batches.push((number..number + 1, count as usize)),
        }
    }
    batches
}
