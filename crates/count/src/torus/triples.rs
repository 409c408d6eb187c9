//! The orbits of triples of queens, under all the symmetries of the torus.

use itertools::Itertools;

/// The rank of a triple that attacks, or whose orbit has none in three consecutive rows. Every solution has one that does.
const UNRANKED: u16 = u16::MAX;

/// A square, as its row and its column.
pub type Point = [u8; 2];

pub struct Orbit {
    /// One of its triples, with a queen on (0, 0).
    pub first: [Point; 3],
    /// How many triples it has.
    pub size: u128,
}

pub struct Triples {
    pub n: usize,
    pub orbits: Vec<Orbit>,
    /// The place in `orbits` of each triple, by the steps from one of its queens to the other two.
    ranks: Vec<u16>,
}

impl Triples {
    pub fn new(n: usize) -> Self {
        let mut triples = Self { n, orbits: vec![], ranks: vec![UNRANKED; n.pow(4)] };
        let is_peaceful = |[down, right]: Point| right != 0 && down != right && usize::from(down + right) != n;
        for (second, third) in (0..n as u8).cartesian_product(0..n as u8) {
            let first = [[0, 0], [1, second], [2, third]];
            let is_new = triples.rank(first[0], first[1], first[2]) == UNRANKED;
            if is_new && first.iter().tuple_combinations().all(|(&from, &to)| is_peaceful(triples.step(from, to))) {
                triples.add_orbit(first);
            }
        }
        triples
    }

    fn add_orbit(&mut self, first: [Point; 3]) {
        let (n, rank, mut entries) = (self.n, self.orbits.len() as u16, 0);
        let minus = n - 1;
        let turns = [[1, 0, 0, 1], [0, 1, 1, 0], [1, 1, 1, minus], [1, minus, 1, 1]];
        let factors = (1..n).filter(|factor| (1..n).any(|inverse| factor * inverse % n == 1));
        for ((factor, [a, b, c, d]), sign) in factors.cartesian_product(turns).cartesian_product([1, minus]) {
            let image = first.map(|point| {
                let [row, column] = point.map(usize::from);
                [a * row + b * column, sign * (c * row + d * column)].map(|at| (factor * at % n) as u8)
            });
            for order in image.into_iter().permutations(3) {
                let entry = self.entry(self.step(order[0], order[1]), self.step(order[0], order[2]));
                entries += u128::from(std::mem::replace(&mut self.ranks[entry], rank) != rank);
            }
        }
        // An entry is an ordered triple in each of its shifts.
        self.orbits.push(Orbit { first, size: entries * (n * n) as u128 / 6 });
    }

    pub fn step(&self, from: Point, to: Point) -> Point {
        [0, 1].map(
            |axis| if to[axis] >= from[axis] { to[axis] - from[axis] } else { to[axis] + self.n as u8 - from[axis] },
        )
    }

    pub fn index(&self, [row, column]: Point) -> usize {
        usize::from(row) * self.n + usize::from(column)
    }

    fn entry(&self, second: Point, third: Point) -> usize {
        self.index(second) * self.n * self.n + self.index(third)
    }

    pub fn rank(&self, from: Point, second: Point, third: Point) -> u16 {
        self.ranks[self.entry(self.step(from, second), self.step(from, third))]
    }

    /// How many triples of an orbit a solution holds, unless it holds one of an earlier orbit.
    pub fn held_if_first(&self, queens: &[Point], orbit: usize) -> Option<usize> {
        let mut ranks = queens.iter().tuple_combinations().map(|(&a, &b, &c)| usize::from(self.rank(a, b, c)));
        ranks.try_fold(0, |held, rank| (rank >= orbit).then_some(held + usize::from(rank == orbit)))
    }
}
