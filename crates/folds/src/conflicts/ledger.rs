//! Conflicts of any size. Each threat of the kept stones is an *entry*, which lasts as long as its variables are kept.
//!
//! A threat shows only copies with one stone outside the kept ones. Those with several stones of one outside orbit are
//! sought when that orbit is about to be added, and become entries too.

use std::sync::Arc;

use itertools::Itertools;
use linefree_cover::Interrupted;
use rustc_hash::FxHashSet;

use super::tally::Tally;
use super::{Conflicts, Revealed};
use crate::effort::Effort;
use crate::figures::{Arrival, Figures, Threats};
use crate::fold::Fold;

pub struct Ledger {
    fold: Fold,
    figures: Arc<Figures>,
    threats: Threats,
    /// Where there is one, it has the threats, and the entries are only those that were revealed.
    tally: Option<Tally>,
    kept: Vec<u32>,
    /// For each kept variable.
    accounts: Vec<Account>,
    /// For each variable, its place among the kept, or [`Fold::NONE`].
    places: Vec<u32>,
    counts: Vec<u16>,
    /// Each entry is its number of variables or 0 if it has lapsed, its length, its variables, and those that it bars.
    entries: Vec<u32>,
    lapsed: usize,
    /// Among the kept variables, each in rising order.
    conflicts: FxHashSet<Vec<u32>>,
    /// It goes up with each variable that is added or removed.
    clock: u64,
    /// For each variable, when it was last revealed.
    revealed_at: Vec<u64>,
    spare_rows: Vec<Vec<u16>>,
}

struct Account {
    added_at: u64,
    /// Where its entries start. Some may have lapsed.
    entries: Vec<u32>,
    /// Empty unless they were asked for since the kept variables last changed.
    shares: Vec<u16>,
}

/// The variables of a live entry, and those that it bars.
#[inline]
fn entry(entries: &[u32], start: u32) -> Option<(&[u32], &[u32])> {
    let [members, length] = [0, 1].map(|word| entries[start as usize + word] as usize);
    (members > 0).then(|| entries[start as usize + 2..][..length].split_at(members))
}

impl Ledger {
    pub fn new(fold: Fold, figures: &Arc<Figures>) -> Self {
        Self {
            figures: figures.clone(),
            threats: Threats::default(),
            tally: Tally::new(&fold, figures),
            kept: vec![],
            accounts: vec![],
            places: vec![Fold::NONE; fold.variables()],
            counts: vec![0; fold.width()],
            entries: vec![],
            lapsed: 0,
            conflicts: FxHashSet::default(),
            clock: 1,
            revealed_at: vec![0; fold.variables()],
            spare_rows: vec![],
            fold,
        }
    }

    fn stones_of<'a>(&self, variables: impl Iterator<Item = &'a u32>) -> Vec<u32> {
        variables.flat_map(|&variable| self.fold.cells(variable)).copied().collect()
    }

    fn members(&self, stones: &[u32], members: &mut Vec<u32>) {
        members.clear();
        for variable in stones.iter().map(|&stone| self.fold.variable_of[stone as usize]) {
            if !members.contains(&variable) {
                members.push(variable);
            }
        }
    }

    fn enter(&mut self, members: &[u32], barred: &[u32]) {
        let start = self.entries.len() as u32;
        self.entries.extend([members.len() as u32, (members.len() + barred.len()) as u32]);
        for &member in members {
            self.entries.push(member);
            self.accounts[self.places[member as usize] as usize].entries.push(start);
        }
        for &variable in barred {
            self.entries.push(variable);
            self.counts[variable as usize] = self.counts[variable as usize].wrapping_add(1);
        }
    }

    /// Enters the threats of the newest variable, whose stones are the first.
    fn enter_threats(&mut self, stones: &[u32], leaders: usize, effort: &mut Effort) -> Result<(), Interrupted> {
        let (mut threats, mut members, mut barred) = (std::mem::take(&mut self.threats), vec![], vec![]);
        for leader in 0..leaders {
            self.figures.find(Arrival::among(stones[leader], &stones[leader + 1..]), &mut threats, effort)?;
            for (stones, cells) in threats.iter() {
                self.members(stones, &mut members);
                barred.clear();
                for last in cells.iter().map(|&cell| self.fold.variable_of[cell as usize]) {
                    let Some(&place) = self.places.get(last as usize) else { continue };
                    if place != Fold::NONE {
                        self.conflicts.insert(members.iter().copied().chain([last]).sorted().dedup().collect());
                    }
                    if place == Fold::NONE || !members.contains(&last) {
                        barred.push(last);
                    }
                }
                self.enter(&members, &barred);
                effort.spend(30 + 3 * cells.len())?;
            }
            effort.hold(self.bytes())?;
        }
        self.threats = threats;
        Ok(())
    }

    fn tick(&mut self) {
        self.clock += 1;
        let rows = self.accounts.iter_mut().map(|account| std::mem::take(&mut account.shares));
        self.spare_rows.extend(rows.filter(|row| !row.is_empty()));
    }

    fn drop_lapsed(&mut self) {
        self.accounts.iter_mut().for_each(|account| account.entries.clear());
        let (mut start, mut end) = (0, 0);
        while start < self.entries.len() {
            let next = start + 2 + self.entries[start + 1] as usize;
            if let Some((members, _)) = entry(&self.entries, start as u32) {
                for &member in members {
                    self.accounts[self.places[member as usize] as usize].entries.push(end as u32);
                }
                self.entries.copy_within(start..next, end);
                end += next - start;
            }
            start = next;
        }
        self.entries.truncate(end);
        self.lapsed = 0;
    }
}

impl Conflicts for Ledger {
    fn fold(&self) -> &Fold {
        &self.fold
    }

    fn kept(&self) -> &[u32] {
        &self.kept
    }

    fn add(&mut self, variable: u32, effort: &mut Effort) -> Result<(), Interrupted> {
        let stones = self.stones_of([variable].iter().chain(&self.kept));
        self.tick();
        self.places[variable as usize] = self.kept.len() as u32;
        self.kept.push(variable);
        self.accounts.push(Account { added_at: self.clock, entries: vec![], shares: vec![] });
        let (cells, place) = (self.fold.cells(variable), self.kept.len() - 1);
        let leaders = self.fold.leaders(cells.len());
        effort.spend(200 + 2 * stones.len())?;
        let Some(tally) = &mut self.tally else { return self.enter_threats(&stones, leaders, effort) };
        let variable_of = |&stone: &u32| self.fold.variable_of[stone as usize];
        let places = stones.iter().map(|stone| self.places[variable_of(stone) as usize]).collect_vec();
        tally.open(cells);
        for leader in 0..leaders {
            for copy in tally.add(&stones, &places, leader, effort)? {
                self.conflicts.insert(copy.iter().map(variable_of).sorted().dedup().collect());
            }
        }
        effort.spend(tally.add_shares(place, &mut self.counts))?;
        effort.hold(self.bytes())
    }

    fn remove(&mut self, variable: u32, effort: &mut Effort) -> Result<(), Interrupted> {
        let place = std::mem::replace(&mut self.places[variable as usize], Fold::NONE);
        self.counts_and_shares(place as usize, effort)?;
        for (count, share) in self.counts.iter_mut().zip(&self.accounts[place as usize].shares) {
            *count = count.wrapping_sub(*share);
        }
        self.tally.iter_mut().for_each(|tally| tally.remove(place as usize, self.fold.cells(variable)));
        self.tick();
        self.kept.swap_remove(place as usize);
        self.kept.get(place as usize).inspect(|&&moved| self.places[moved as usize] = place);
        let (account, before) = (self.accounts.swap_remove(place as usize), self.lapsed);
        for &start in &account.entries {
            let Some((members, barred)) = entry(&self.entries, start) else { continue };
            self.lapsed += 2 + members.len() + barred.len();
            self.entries[start as usize] = 0;
        }
        self.conflicts.retain(|conflict| !conflict.contains(&variable));
        let ticks = 100 + 4 * account.entries.len() + (self.lapsed - before) / 2 + self.counts.len() / 32;
        if self.lapsed > self.entries.len() / 2 {
            self.drop_lapsed();
        }
        effort.spend(ticks)
    }

    fn counts(&self) -> &[u16] {
        &self.counts
    }

    fn counts_and_shares(&mut self, place: usize, effort: &mut Effort) -> Result<(&[u16], &[u16]), Interrupted> {
        let Account { entries, shares, .. } = &mut self.accounts[place];
        if shares.is_empty() {
            *shares = self.spare_rows.pop().unwrap_or_default();
            shares.clear();
            shares.resize(self.counts.len(), 0);
            let mut found = 0;
            entries.retain(|&start| self.entries[start as usize] > 0);
            for (_, barred) in entries.iter().filter_map(|&start| entry(&self.entries, start)) {
                barred.iter().for_each(|&barred| shares[barred as usize] = shares[barred as usize].wrapping_add(1));
                found += barred.len();
            }
            found += self.tally.as_mut().map_or(0, |tally| tally.add_shares(place, shares));
            effort.spend(10 * entries.len() + found + shares.len() / 32)?;
        }
        Ok((&self.counts, shares))
    }

    fn reveal(&mut self, variable: u32, effort: &mut Effort) -> Result<Revealed, Interrupted> {
        let (size, since) = (self.fold.cells(variable).len(), self.revealed_at[variable as usize]);
        if since == self.clock || size == 1 {
            return Ok(Revealed::Nothing);
        }
        // Conflicts among the variables that were there the last time are known.
        let is_new = |member: &u32| self.accounts[self.places[*member as usize] as usize].added_at > since;
        let (new, old): (Vec<u32>, Vec<u32>) = self.kept.iter().partition(|member| is_new(member));
        let mut stones = self.stones_of([variable].iter().chain(&new));
        let (recent, mut members, mut found) = (stones.len(), vec![], vec![]);
        stones.extend(self.stones_of(old.iter()));
        for leader in 0..self.fold.leaders(size) {
            // What the orbit does alone is seen first, and soonest.
            for end in [size, stones.len()].into_iter().skip(usize::from(since > 0)) {
                let (others, partners) = (&stones[leader + 1..end], [size, recent].map(|end| end - leader - 1));
                let arrival = Arrival { new: stones[leader], others, partners, seeks_copies: true };
                self.figures.find(arrival, &mut self.threats, effort)?;
                for (stones, cells) in self.threats.iter() {
                    for last in cells.iter().map(|&cell| self.fold.variable_of[cell as usize]) {
                        if last != variable && self.places.get(last as usize).is_none_or(|&place| place == Fold::NONE) {
                            continue;
                        }
                        let own = stones.iter().filter(|&&stone| self.fold.variable_of[stone as usize] == variable);
                        if last == variable || own.count() > 1 {
                            self.members(stones, &mut members);
                            let others = members.iter().copied().chain([last]).filter(|&other| other != variable);
                            found.push(others.sorted().dedup().collect_vec());
                        }
                    }
                }
                effort.spend(100 + 2 * self.threats.all_cells().len() + 60 * found.len())?;
                if found.iter().any(Vec::is_empty) {
                    return Ok(Revealed::Void);
                }
            }
        }
        self.revealed_at[variable as usize] = self.clock;
        let found = found.into_iter().filter(|members| members.iter().any(is_new)).sorted().dedup().collect_vec();
        for members in &found {
            self.enter(members, &[variable]);
            for &member in members {
                let shares = &mut self.accounts[self.places[member as usize] as usize].shares;
                shares.get_mut(variable as usize).into_iter().for_each(|share| *share = share.wrapping_add(1));
            }
        }
        Ok(if found.is_empty() { Revealed::Nothing } else { Revealed::MoreConflicts })
    }

    fn broken(&self, broken: &mut Vec<u16>) {
        broken.clear();
        broken.resize(self.kept.len(), 0);
        for place in self.conflicts.iter().flatten().map(|&member| self.places[member as usize] as usize) {
            broken[place] = broken[place].saturating_add(1);
        }
    }

    fn is_to_blame(&self, place: usize) -> bool {
        self.conflicts.iter().all(|conflict| conflict.contains(&self.kept[place]))
    }

    fn bytes(&self) -> usize {
        // Each word of an entry may have one in an account, and a list that grows may take twice its length.
        let of_threats = 12 * self.entries.len() + self.tally.as_ref().map_or(0, Tally::bytes);
        self.fold.bytes() + 40 * self.counts.len() + of_threats + 64 * self.conflicts.len()
    }
}
