//! Whether a symmetry maps a set of cells to an earlier one, as in a dictionary. The method is Linton's.
//!
//! The first cell of an image is at best the least in the orbit of some cell of the set. If that is the set's own first
//! cell, one cell after another is sent there, and the search goes on with the symmetries that fix it: its *stabiliser*.
//!
//! A group is held as a few random members, which may generate only part of it, and a search that takes too long gives
//! up. Both can only overlook an image. One that is found is always a product of the generators.

use fastrand::Rng;
use itertools::Itertools;

/// The image of each cell.
type Permutation = Vec<u8>;

/// So many random members nearly always generate a group.
const MEMBERS: usize = 16;
/// A search gives up after about so many ticks.
const PATIENCE: usize = 400_000;

#[derive(Clone)]
struct Group {
    members: Vec<Permutation>,
    /// For each cell, the least of its orbit.
    least: Vec<u8>,
    /// For each cell, a member that takes it there. They stand one after another.
    to_least: Vec<u8>,
}

impl Group {
    fn new(members: Vec<Permutation>) -> Self {
        let cells = members[0].len();
        let (mut least, mut to_least) = (vec![None; cells], vec![0; cells * cells]);
        let mut reached = vec![];
        for first in 0..cells {
            if least[first].is_none() {
                least[first] = Some(first as u8);
                (0..cells).for_each(|cell| to_least[first * cells + cell] = cell as u8);
                reached.push(first);
            }
            while let Some(known) = reached.pop() {
                for member in &members {
                    let next = usize::from(member[known]);
                    if least[next].replace(first as u8).is_none() {
                        for (cell, &image) in member.iter().enumerate() {
                            to_least[next * cells + usize::from(image)] = to_least[known * cells + cell];
                        }
                        reached.push(next);
                    }
                }
            }
        }
        Self { members, least: least.into_iter().flatten().collect(), to_least }
    }

    fn least(&self, cell: u8) -> u8 {
        self.least[usize::from(cell)]
    }

    fn to_least(&self, cell: u8) -> &[u8] {
        &self.to_least[usize::from(cell) * self.least.len()..][..self.least.len()]
    }

    /// That of the least cell in this one's orbit.
    fn stabiliser(&self, cell: u8) -> Self {
        // The members as they are have built `to_least`, which would just undo them.
        let (fixed, members) = (usize::from(self.least(cell)), mixed(self.members.clone(), 3));
        Self::new(members.iter().map(|member| product(member, self.to_least(member[fixed]))).collect())
    }
}

/// Other generators of the same group, by product replacement: each in turn is multiplied by another.
fn mixed(mut members: Vec<Permutation>, rounds: usize) -> Vec<Permutation> {
    let (mut rng, count) = (Rng::with_seed(0), members.len());
    for changed in (0..count).cycle().take(rounds * count) {
        members[changed] = product(&members[changed], &members[(changed + rng.usize(1..count)) % count]);
    }
    members
}

fn product(first: &[u8], second: &[u8]) -> Permutation {
    first.iter().map(|&image| second[usize::from(image)]).collect()
}

/// How some images of a set stand to it.
enum Images {
    /// One has this cell, which the set lacks, and all earlier cells of the set.
    Earlier(u8),
    /// One is the set itself.
    Same,
    Later,
}

/// A group, and the stabilisers of more and more cells of the set that was last asked about.
#[derive(Clone)]
pub struct Stabilisers {
    chain: Vec<Group>,
    fixed: Vec<u8>,
}

impl Stabilisers {
    pub fn new(generators: &[Permutation], cells: usize) -> Self {
        let mut members = generators.to_vec();
        members.resize(members.len().max(MEMBERS), (0..cells).map(|cell| cell as u8).collect());
        members = mixed(members, 40);
        members.truncate(MEMBERS);
        Self { chain: vec![Group::new(members)], fixed: vec![] }
    }

    /// How many symmetries there are.
    pub fn order(&self) -> f64 {
        let (mut group, mut order) = (self.chain[0].clone(), 1.0);
        while let Some((&moved, _)) = group.least.iter().zip(0..=u8::MAX).find(|&(&least, cell)| least != cell) {
            order *= group.least.iter().filter(|&&least| least == moved).count() as f64;
            group = group.stabiliser(moved);
        }
        order
    }

    /// If it finds an earlier image of these rising cells: the first cell in which that differs. And the ticks.
    pub fn earlier_image(&mut self, set: &[u8]) -> (Option<usize>, usize) {
        let shared = self.fixed.iter().zip(set).take_while(|(fixed, cell)| fixed == cell).count();
        self.fixed.truncate(shared);
        self.chain.truncate(shared + 1);
        let (cells, mut ticks) = (self.chain[0].least.len(), 0);
        for &cell in set[shared..].iter().dropping_back(1) {
            self.chain.push(self.chain[self.fixed.len()].stabiliser(cell));
            self.fixed.push(cell);
            ticks += cells * (cells + 8 * MEMBERS);
        }
        let (mut room, mut searched) = (vec![0; set.len() * set.len()], 0);
        let images = compare(&self.chain, set, set, true, &mut room, &mut searched);
        (if let Images::Earlier(cell) = images { Some(cell.into()) } else { None }, ticks + searched)
    }
}

/// Compares the images of `rest` under the first group with `set`, which is as long. Further images are written in `room`.
fn compare(chain: &[Group], set: &[u8], rest: &[u8], is_unmoved: bool, room: &mut [u8], ticks: &mut usize) -> Images {
    let Some((&wanted, later)) = set.split_first() else { return Images::Same };
    let (group, (next, room)) = (&chain[0], room.split_at_mut(later.len()));
    *ticks += 15 + 3 * rest.len();
    if let Some(earlier) = rest.iter().map(|&cell| group.least(cell)).min().filter(|&least| least < wanted) {
        return Images::Earlier(earlier);
    }
    for (at, &sent) in rest.iter().enumerate().filter(|&(_, &cell)| group.least(cell) == wanted) {
        let (images, others) = (group.to_least(sent), rest[..at].iter().chain(&rest[at + 1..]));
        others.enumerate().for_each(|(place, &cell)| next[place] = images[usize::from(cell)]);
        match compare(&chain[1..], later, next, is_unmoved && sent == wanted, room, ticks) {
            Images::Earlier(cell) => return Images::Earlier(cell),
            // A symmetry of the set leads here from the branch that moves nothing, which has been searched.
            Images::Same if !is_unmoved => return Images::Same,
            _ if *ticks > PATIENCE => break,
            _ => {}
        }
    }
    Images::Later
}
