//! Conflicts of up to three variables. For each two that have met, a list of the third ones is kept.

use std::sync::Arc;

use itertools::Itertools;
use linefree_cover::{Interrupted, Lists, Watch};

use super::{Conflicts, Revealed};
use crate::effort::Effort;
use crate::figures::{Arrival, Figures, Threats};
use crate::fold::Fold;
use crate::ground::Ground;
use crate::groups::Group;

/// Beyond this, two variables seldom meet twice.
pub const MAX_VARIABLES: usize = 1 << 14;

/// Lists are filled up to whole packs with variables that do not exist, which spares most guesses at their ends.
type Pack = [u16; 4];

pub struct Table {
    /// For each variable, those with which it has a conflict of two.
    rivals: Lists,
    thirds: Thirds,
    kept: Vec<u32>,
    counts: Vec<u16>,
    /// The shares of each kept variable, and then spare rows of zeros.
    shares: Vec<Vec<u16>>,
    lists: Vec<List>,
}

struct Thirds {
    fold: Fold,
    figures: Arc<Figures>,
    /// For each variable that has been kept, its list with each other.
    index: Vec<Vec<List>>,
    indexed: usize,
    packs: Vec<Pack>,
    threats: Threats,
    /// For each variable, the number of the last list that took it in.
    marks: Vec<u32>,
    mark: u32,
    list: Vec<u16>,
}

/// The number of its first pack, which tells how many follow. It is 0 while the list is not known.
type List = u32;

impl Table {
    pub fn new(
        ground: &Ground,
        figures: &Arc<Figures>,
        group: &Group,
        is_trusted: bool,
        effort: &mut Effort,
    ) -> Result<Option<Self>, Interrupted> {
        let (mut threats, mut barred, mut cells) = (Threats::default(), Lists::default(), vec![]);
        let fold = Fold::new(ground, group, is_trusted, |orbit| {
            cells.clear();
            for leader in 0..if is_trusted { 1 } else { orbit.len() } {
                figures.find(Arrival::among(orbit[leader], &orbit[leader + 1..]), &mut threats, effort)?;
                let own = group.orbits.orbit_of[orbit[0] as usize];
                if threats.all_cells().iter().any(|&cell| group.orbits.orbit_of[cell as usize] == own) {
                    return Ok(false);
                }
                cells.extend_from_slice(threats.all_cells());
            }
            barred.push(cells.iter().copied());
            effort.spend(30 + 3 * cells.len())?;
            effort.hold(16 * barred.entries()).map(|()| true)
        })?;
        let Some(fold) = fold else { return Ok(None) };
        let (variables, width) = (fold.variables(), fold.width());
        let rivals = rivals(&fold, &barred);
        effort.spend(10 * barred.entries())?;
        let (index, marks, packs) = (vec![vec![]; variables], vec![0; variables + 1], vec![Pack::default()]);
        let figures = figures.clone();
        let thirds = Thirds { fold, figures, index, indexed: 0, packs, threats, marks, mark: 0, list: vec![] };
        Ok(Some(Self { rivals, thirds, kept: vec![], counts: vec![0; width], shares: vec![], lists: vec![] }))
    }

    /// Finds the lists of a variable with each kept one. Doing so first lets the memory fetch them all at once.
    fn gather(&mut self, variable: u32, effort: &mut Effort) -> Result<(), Interrupted> {
        if effort.hold(self.bytes()).is_err() {
            self.thirds.forget();
            effort.hold(self.bytes() * 3 / 2)?;
        }
        self.thirds.open(variable);
        let index = &self.thirds.index[variable as usize];
        self.lists.clear();
        self.lists.extend(self.kept.iter().map(|&other| index[other as usize]));
        for (list, &other) in self.lists.iter_mut().zip(&self.kept).filter(|(list, _)| **list == 0) {
            *list = self.thirds.work_out(variable, other, effort)?;
        }
        Ok(())
    }
}

/// Each variable bars some cells. Rivals are those of which either bars the other.
fn rivals(fold: &Fold, barred: &Lists) -> Lists {
    let (mut forth, mut both) = (Lists::default(), Lists::default());
    for cells in barred.iter() {
        forth.push(cells.iter().map(|&cell| fold.variable_of[cell as usize]).filter(|&rival| rival != Fold::NONE));
    }
    let back = Watch::unlimited(|watch| forth.transposed(fold.variables(), watch));
    let mut marks = vec![usize::MAX; fold.variables()];
    for (variable, (forth, back)) in forth.iter().zip(back.iter()).enumerate() {
        let is_new = |rival: &u32| std::mem::replace(&mut marks[*rival as usize], variable) != variable;
        both.push(forth.iter().chain(back).copied().filter(is_new));
    }
    both
}

impl Thirds {
    fn open(&mut self, variable: u32) {
        if self.index[variable as usize].is_empty() {
            self.index[variable as usize] = vec![0; self.fold.variables()];
            self.indexed += 1;
        }
    }

    fn forget(&mut self) {
        self.index.fill(vec![]);
        self.packs.truncate(1);
        self.indexed = 0;
    }

    #[inline]
    fn get(&self, list: List) -> &[Pack] {
        let length = usize::from(self.packs[list as usize][0]);
        &self.packs[list as usize + 1..][..length]
    }

    fn work_out(&mut self, first: u32, second: u32, effort: &mut Effort) -> Result<List, Interrupted> {
        let (fold, variables) = (&self.fold, self.fold.variables());
        // The larger orbit leads, so that fewer pairs are looked at.
        let [led, leading] = [first, second].map(|variable| (fold.cells(variable).len(), variable));
        let [led, leading] = [led.min(leading).1, led.max(leading).1].map(|variable| fold.cells(variable));
        if self.mark == u32::MAX {
            self.marks.fill(0);
        }
        self.mark = self.mark % u32::MAX + 1;
        [first as usize, second as usize, variables].into_iter().for_each(|own| self.marks[own] = self.mark);
        let mut length = 0;
        for &leader in &leading[..fold.leaders(leading.len())] {
            self.figures.find(Arrival::among(leader, led), &mut self.threats, effort)?;
            let found = self.threats.all_cells().len();
            self.list.resize(self.list.len().max(length + found + 4), 0);
            for (_, cells) in self.threats.iter().filter(|(stones, _)| stones.len() == 2) {
                for &cell in cells {
                    let third = (fold.variable_of[cell as usize] as usize).min(variables);
                    self.list[length] = third as u16;
                    length += usize::from(std::mem::replace(&mut self.marks[third], self.mark) != self.mark);
                }
            }
            effort.spend(80 + 3 * found)?;
        }
        (0..4).for_each(|spare| self.list[length + spare] = (variables + spare) as u16);
        let (list, packs) = (self.packs.len() as List, length.div_ceil(4));
        self.packs.push([packs as u16, 0, 0, 0]);
        self.packs.extend(&self.list.as_chunks().0[..packs]);
        self.open(second);
        self.index[first as usize][second as usize] = list;
        self.index[second as usize][first as usize] = list;
        Ok(list)
    }
}

impl Conflicts for Table {
    fn fold(&self) -> &Fold {
        &self.thirds.fold
    }

    fn kept(&self) -> &[u32] {
        &self.kept
    }

    fn add(&mut self, variable: u32, effort: &mut Effort) -> Result<(), Interrupted> {
        self.gather(variable, effort)?;
        if self.shares.len() == self.kept.len() {
            self.shares.push(vec![0; self.counts.len()]);
        }
        let (others, spare) = self.shares.split_at_mut(self.kept.len());
        let (own, rivals, mut packs) = (&mut spare[0][..], self.rivals.get(variable as usize), 0);
        rivals.iter().for_each(|&rival| own[rival as usize] = 1);
        for (other, &list) in others.iter_mut().zip(&self.lists) {
            let (list, other) = (self.thirds.get(list), &mut other[..own.len()]);
            for pack in list {
                for third in pack.map(usize::from) {
                    own[third] = own[third].wrapping_add(1);
                    other[third] = other[third].wrapping_add(1);
                }
            }
            packs += list.len();
        }
        self.counts.iter_mut().zip(&*own).for_each(|(count, own)| *count = count.wrapping_add(*own));
        self.kept.push(variable);
        effort.spend(20 + 8 * self.kept.len() + 4 * packs + rivals.len() + own.len() / 16)
    }

    fn remove(&mut self, variable: u32, effort: &mut Effort) -> Result<(), Interrupted> {
        let (place, _) = self.kept.iter().find_position(|&&kept| kept == variable).expect("it is kept");
        self.kept.swap_remove(place);
        self.shares.swap(place, self.kept.len());
        self.gather(variable, effort)?;
        let mut packs = 0;
        for (other, &list) in self.shares.iter_mut().zip(&self.lists) {
            let (list, other) = (self.thirds.get(list), &mut other[..]);
            for pack in list {
                pack.map(usize::from).into_iter().for_each(|third| other[third] = other[third].wrapping_sub(1));
            }
            packs += list.len();
        }
        let own = &mut self.shares[self.kept.len()];
        self.counts.iter_mut().zip(own).for_each(|(count, own)| *count = count.wrapping_sub(std::mem::take(own)));
        effort.spend(20 + 6 * self.kept.len() + 2 * packs + self.counts.len() / 16)
    }

    fn counts(&self) -> &[u16] {
        &self.counts
    }

    fn counts_and_shares(&mut self, place: usize, _: &mut Effort) -> Result<(&[u16], &[u16]), Interrupted> {
        Ok((&self.counts, &self.shares[place]))
    }

    fn reveal(&mut self, _: u32, _: &mut Effort) -> Result<Revealed, Interrupted> {
        Ok(Revealed::Nothing)
    }

    fn broken(&self, broken: &mut Vec<u16>) {
        broken.clear();
        broken.extend(self.kept.iter().map(|&variable| self.counts[variable as usize]));
    }

    fn is_to_blame(&self, place: usize) -> bool {
        let is_clear = |&other: &u32| self.counts[other as usize] == self.shares[place][other as usize];
        self.kept[..place].iter().chain(&self.kept[place + 1..]).all(is_clear)
    }

    fn bytes(&self) -> usize {
        let Thirds { fold, indexed, packs, .. } = &self.thirds;
        // A list that grows may take twice its length.
        fold.bytes()
            + 4 * self.rivals.entries()
            + (4 * indexed + 2 * self.shares.len()) * fold.width()
            + 16 * packs.len()
    }
}
