//! Many stones on one line of a torus.
//!
//! Seen from one of its stones, a line is a *cycle*: the multiples of a step. Unless the sides are prime, two stones
//! may lie on several, so each cell is first told the cycles that it lies on. Those are a few on average.

use std::collections::HashSet;
use std::iter::successors;

use num_integer::Integer;

use super::{Observer, Searched, Stop, ticks_a_pair};
use crate::Malformed;
use crate::rules::family::{Ground, ORIGIN, Point};

const MAX_CELLS: usize = 1 << 24;

pub(super) fn search(ground: &Ground, points: &[Point], k: usize, observer: &mut dyn Observer) -> Searched {
    if points.len() < k {
        return Ok(());
    }
    let cycles = Cycles::new(ground, observer)?;
    // For each cycle, the stone from which it was last seen, and the others that it then held.
    let mut tallies = vec![(0, 0); cycles.count];
    for (first, from) in points.iter().enumerate() {
        observer.spend((points.len() - first) * 2 * ticks_a_pair(ground.shape.dimensions()))?;
        let cycles_to = |other: usize| cycles.through(ground.position_round(from, &points[other]));
        for cycle in (first + 1..points.len()).flat_map(cycles_to) {
            let (seen_from, others) = tallies[cycle];
            tallies[cycle] = (first, if seen_from == first { others + 1 } else { 1 });
            if tallies[cycle].1 + 1 == k {
                let others = (first + 1..points.len()).filter(|&other| cycles_to(other).any(|own| own == cycle));
                observer.found(&Vec::from_iter(others.chain([first])), k - 1)?;
            }
        }
    }
    Ok(())
}

/// Whether all these points lie on one line. They do if the group that their differences generate is cyclic, and
/// so has no more members than the least common multiple of their orders.
pub(super) fn holds(ground: &Ground, points: &[Point]) -> bool {
    let steps = || points.iter().map(|point| ground.point_at(ground.position_round(&points[0], point)));
    let order = |step: Point| ground.sides().zip(step).fold(1, |order, (side, by)| order.lcm(&(side / side.gcd(&by))));
    let most = steps().fold(1, |multiple, step| order(step).lcm(&multiple)) as usize;
    let (mut members, mut group) = (vec![0], HashSet::from([0]));
    for step in steps() {
        // The group so far is moved back by the step, again and again, until it comes round to itself.
        let size = members.len();
        loop {
            let moved = |member: usize| ground.position_round(&step, &ground.point_at(member));
            let last = members.len() - size;
            if group.contains(&moved(members[last])) {
                break;
            } else if members.len() + size > most.min(MAX_CELLS) {
                return false;
            }
            for number in last..last + size {
                members.push(moved(members[number]));
            }
            group.extend(&members[last + size..]);
        }
    }
    true
}

/// Every cycle once.
pub(super) struct Cycles {
    count: usize,
    /// Each cell but 0 with each of its cycles, sorted.
    pairs: Vec<(u32, u32)>,
    /// Where the pairs of each cell start.
    starts: Vec<u32>,
}

impl Cycles {
    pub fn new(ground: &Ground, observer: &mut dyn Observer) -> Result<Self, Stop> {
        let too_large = || Stop::Limit(Malformed::too_large(format!("the limit of a torus is {MAX_CELLS} cells")));
        let cells = ground.shape.volume().filter(|&cells| cells <= MAX_CELLS).ok_or_else(too_large)?;
        let (mut count, mut pairs, mut is_taken) = (0, vec![], vec![false; cells]);
        for step in 1..cells {
            if is_taken[step] {
                continue;
            }
            let back = ground.point_at(ground.position_round(&ground.point_at(step), &ORIGIN));
            let next =
                |&cell: &usize| Some(ground.position_round(&back, &ground.point_at(cell))).filter(|&next| next != 0);
            let cycle: Vec<usize> = successors(Some(step), next).collect();
            observer.spend(cycle.len() * 200)?;
            for (multiple, &cell) in (1..).zip(&cycle) {
                is_taken[cell] |= (cycle.len() + 1).gcd(&multiple) == 1;
                pairs.push((cell as u32, count));
            }
            count += 1;
        }
        pairs.sort_unstable();
        let start = |cell: usize| pairs.partition_point(|pair| (pair.0 as usize) < cell) as u32;
        Ok(Self { count: count as usize, starts: (0..=cells).map(start).collect(), pairs })
    }

    pub fn through(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.pairs[self.starts[cell] as usize..self.starts[cell + 1] as usize].iter().map(|pair| pair.1 as usize)
    }
}
