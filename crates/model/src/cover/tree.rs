//! A tree of cases that is checked while a search grows it, so that nothing of it is stored.
//!
//! The claim is that every solution costs at least `bound`. A [`Case`] stands for the cheaper solutions that agree with what
//! it has decided and that are leaders in it (see `leader`). A search cannot make, copy or change a case. It can only hand
//! one back, with a variable to split on or with weights, and only this file marks a case as closed. So whatever a search
//! does, and whichever cases it loses, the root closes only if the claim is true.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::leader::Leader;
use super::outline::{Outline, Path};
use super::rows::Assignment::{self, Kept, Open, Removed};
use super::rows::Rows;

/// The two halves of a case: "removed", then "kept".
struct Fork {
    variable: u32,
    halves: Mutex<[Half; 2]>,
    parent: Place,
}

enum Half {
    Open,
    Closed,
    Split(Arc<Fork>),
}

/// A half of a fork. The parent of the topmost fork has none.
#[derive(Clone, Default)]
struct Place(Weak<Fork>, usize);

impl Fork {
    fn new(variable: u32, parent: Place) -> Arc<Self> {
        Arc::new(Self { variable, halves: Mutex::new([Half::Open, Half::Open]), parent })
    }

    /// The fork whose first half is the root.
    fn top() -> Arc<Self> {
        Self::new(0, Place::default())
    }

    fn halves(&self) -> MutexGuard<'_, [Half; 2]> {
        self.halves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn outline(&self, half: usize) -> Outline {
        let fork = match &self.halves()[half] {
            Half::Open => return Outline::Open,
            Half::Closed => return Outline::Closed,
            Half::Split(fork) => fork.clone(),
        };
        Outline::split(fork.variable, [0, 1].map(|half| fork.outline(half)))
    }
}

impl Place {
    fn split(self, variable: u32) -> [Self; 2] {
        let fork = Fork::new(variable, self);
        let places = [0, 1].map(|half| Self(Arc::downgrade(&fork), half));
        if let (Some(parent), half) = (fork.parent.0.upgrade(), fork.parent.1) {
            parent.halves()[half] = Half::Split(fork);
        }
        places
    }

    /// A fork whose halves are both closed is closed too, and forgotten.
    fn close(mut self) {
        while let Some(fork) = self.0.upgrade() {
            let mut halves = fork.halves();
            halves[self.1] = Half::Closed;
            if !matches!(*halves, [Half::Closed, Half::Closed]) {
                return;
            }
            self = fork.parent.clone();
        }
    }
}

/// An open leaf of a [`Tree`].
pub struct Case {
    tree: u64,
    place: Place,
    assignments: Vec<Assignment>,
    leader: Leader,
}

impl Case {
    /// What is decided of each variable.
    pub fn assignments(&self) -> &[Assignment] {
        &self.assignments
    }

    /// The symmetries that may still narrow this case, by their positions.
    pub fn tied(&self) -> impl Iterator<Item = u32> {
        self.leader.tied.iter().map(|&(symmetry, _)| symmetry)
    }

    /// Goes on with only some of them.
    pub fn retain_symmetries(&mut self, mut wanted: impl FnMut(u32) -> bool) {
        self.leader.tied.retain(|&(symmetry, _)| wanted(symmetry));
    }

    /// The way to it from the root.
    pub fn path(&self) -> Path {
        let (mut path, mut place) = (Path::new(), self.place.clone());
        while let Some(fork) = place.0.upgrade() {
            path.push((fork.variable, place.1 == 1));
            place = fork.parent.clone();
        }
        // The last is the fork above the root.
        path.pop();
        path.reverse();
        path
    }

    fn close(self) -> Option<Self> {
        self.place.close();
        None
    }
}

/// The claim that every solution costs at least some bound, and what is left to show of it.
pub struct Tree {
    /// Tells the cases of this tree from those of any other.
    number: u64,
    rows: Rows,
    given: Vec<Assignment>,
    symmetries: Vec<Vec<u32>>,
    bound: u64,
    top: Arc<Fork>,
}

impl Tree {
    /// The claim for the solutions that agree with `given`. The caller vouches that each symmetry, given as the images of
    /// the variables, maps such solutions to such solutions of the same cost.
    pub fn new(rows: Rows, given: Vec<Assignment>, symmetries: Vec<Vec<u32>>, bound: u64) -> Self {
        static TREES: AtomicU64 = AtomicU64::new(0);
        assert_eq!(given.len(), rows.costs.len());
        Self { number: TREES.fetch_add(1, Ordering::Relaxed), rows, given, symmetries, bound, top: Fork::top() }
    }

    /// Starts afresh from the root. Whatever becomes of the earlier cases is neither heeded nor remembered.
    pub fn restart(&mut self) -> Case {
        self.top = Fork::top();
        let (place, leader) = (Place(Arc::downgrade(&self.top), 0), Leader::new(&self.symmetries));
        Case { tree: self.number, place, assignments: self.given.clone(), leader }
    }

    /// What is claimed.
    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// The symmetries, as images of the variables.
    pub fn symmetries(&self) -> &[Vec<u32>] {
        &self.symmetries
    }

    /// Which cases are closed. It is [`Outline::Closed`] once the claim is proved.
    pub fn outline(&self) -> Outline {
        self.top.outline(0)
    }

    /// What the variables that a case has removed cost.
    #[inline(always)]
    pub fn cost(&self, case: &Case) -> u64 {
        let costs = case.assignments.iter().zip(&self.rows.costs);
        costs.map(|(&assignment, &cost)| if assignment == Removed { cost } else { 0 }).sum::<u32>().into()
    }

    /// The variables on which a symmetry waits before it can narrow a case, each once for every symmetry that does.
    pub fn awaited<'a>(&'a self, case: &'a Case) -> impl Iterator<Item = u32> {
        case.leader.awaited(&self.symmetries)
    }

    fn own(&self, case: &Case) {
        assert_eq!(case.tree, self.number, "this is a case of another tree");
    }

    /// The half that removes the variable, and the half that keeps it. One that is empty is closed at once.
    pub fn split(&self, case: Case, variable: u32) -> [Option<Case>; 2] {
        self.own(&case);
        let Case { tree, place, assignments, leader } = case;
        let [first, second] = place.split(variable);
        let removed = Case { tree, place: first, assignments: assignments.clone(), leader: leader.clone() };
        [(removed, Removed), (Case { tree, place: second, assignments, leader }, Kept)].map(|(mut half, wanted)| {
            let before = std::mem::replace(&mut half.assignments[variable as usize], wanted);
            let is_possible = before == Open || before == wanted;
            if is_possible && half.leader.follow(variable, &self.symmetries, &mut half.assignments) {
                Some(half)
            } else {
                half.close()
            }
        })
    }

    /// Closes the case if the weights, each after the number of its row, prove the bound for it. If not, it decides each
    /// variable whose other value would let them do so. `slacks` is room to work in.
    #[inline(always)]
    pub fn weigh(
        &self,
        mut case: Case,
        denominator: u32,
        weights: &[(u32, u32)],
        slacks: &mut Vec<i64>,
    ) -> Option<Case> {
        self.own(&case);
        let proved = self.rows.weigh(&case.assignments, denominator, weights, slacks);
        // Costs are whole numbers, so a solution below the bound costs at most one less.
        let room = (i128::from(self.bound) - 1) * i128::from(denominator) - proved;
        if room < 0 {
            return case.close();
        }
        let room = i64::try_from(room).unwrap_or(i64::MAX);
        for (assignment, &slack) in case.assignments.iter_mut().zip(&*slacks) {
            let forced = if slack > room {
                Kept
            } else if slack < -room {
                Removed
            } else {
                Open
            };
            *assignment = if *assignment == Open { forced } else { *assignment };
        }
        Some(case)
    }

    /// Closes the case if it has kept too much of a row. If the row needs all the rest, that is removed.
    pub fn force(&self, mut case: Case, row: u32) -> Option<Case> {
        self.own(&case);
        let (variables, need) = self.rows.get(row as usize);
        let left = variables.iter().filter(|&&variable| case.assignments[variable as usize] != Kept).count() as u64;
        if left < need {
            return case.close();
        }
        for &variable in variables.iter().filter(|_| left == need) {
            if case.assignments[variable as usize] == Open {
                case.assignments[variable as usize] = Removed;
            }
        }
        Some(case)
    }

    /// Starts afresh from the case at the end of each path, unless it is empty. The paths must be leaves of one [`Outline`].
    /// The cases beside them stay open. `None` if a path names a variable that there is not.
    pub fn restart_at(&mut self, paths: &[Path]) -> Option<Vec<Case>> {
        let mut sorted: Vec<(&Path, usize)> = paths.iter().zip(0..).collect();
        sorted.sort_unstable();
        let (mut waiting, mut ends) = (vec![(self.restart(), &sorted[..], 0)], BTreeMap::new());
        while let Some((case, paths, depth)) = waiting.pop() {
            let Some(&(first, position)) = paths.first() else { continue };
            let Some(&(variable, _)) = first.get(depth) else {
                ends.insert(position, case);
                continue;
            };
            case.assignments.get(variable as usize)?;
            let (removing, keeping) =
                paths.split_at(paths.partition_point(|path| path.0.get(depth) == Some(&(variable, false))));
            let halves = self.split(case, variable).into_iter().zip([removing, keeping]);
            waiting.extend(halves.filter_map(|(half, paths)| Some((half?, paths, depth + 1))));
        }
        Some(ends.into_values().collect())
    }
}
