//! The most queens on a box of any dimension, and bounds on that number that can be checked.
//!
//! A clique is a set of cells that all attack each other, so it holds one queen at most. Cliques
//! that cover the box therefore bound the number of queens. Weighted cliques do better: if those
//! through each cell weigh `scale` or more together, there are at most (all weights) / `scale`
//! queens. A certificate lists one clique for all its images under the box's symmetries, which
//! share its weight equally. Every cell of an orbit is then covered alike, and it is enough that
//! the listed cliques cover each orbit `scale` times on average.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::violation::ensure_fits;
use crate::{Cell, Claim, Direction, Malformed, Shape, Verdict, Violation};

/// Place as many queens on a box as possible, so that none attacks another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MostProblem {
    /// The box.
    pub shape: Shape,
}

impl MostProblem {
    /// The most that the cells of a box times its (3^d - 1)/2 directions may come to.
    const MAX_SIZE: usize = 32_000_000;

    /// The empty box.
    pub fn new(shape: Shape) -> Result<Self, Malformed> {
        let directions = 3_usize.pow(shape.dimensions() as u32) / 2;
        let most = Self::MAX_SIZE / directions.max(4);
        match shape.volume() {
            Some(cells) if cells <= most => Ok(Self { shape }),
            _ => Err(Malformed::too_large(format!(
                "{shape} is too large: the most queens are sought on up to {most} cells in {}-D",
                shape.dimensions()
            ))),
        }
    }

    /// Whether queens on these two cells attack each other: the coordinates that differ, differ equally.
    pub fn attack(a: &[usize], b: &[usize]) -> bool {
        let mut gaps = a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).filter(|&gap| gap != 0);
        gaps.next().is_some_and(|first| gaps.all(|gap| gap == first))
    }

    /// The same for two cells exactly when a symmetry of the box maps one to the other.
    pub fn orbit(&self, cell: &[usize]) -> Vec<(usize, usize)> {
        let folded = self.shape.sides().iter().zip(cell).map(|(&side, &at)| (side, at.min(side - 1 - at)));
        let mut folded: Vec<_> = folded.collect();
        folded.sort_unstable();
        folded
    }
}

/// Cells that all attack each other, with a weight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clique {
    /// The weight, which the clique shares with its images.
    pub weight: u32,
    /// The cells.
    pub cells: Vec<Cell>,
}

/// Why no more queens fit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", try_from = "AnyBound")]
#[non_exhaustive]
pub enum MostBound {
    /// Each line along the longest axis holds one queen at most.
    Lines,
    /// Each block of side 2 holds one queen at most.
    Blocks,
    /// Weighted cliques, with their images, cover every cell `scale` times.
    Cliques {
        /// The weight that stands for one queen.
        scale: u32,
        /// One clique for each set of images.
        cliques: Vec<Clique>,
    },
    /// An exhaustive search found no better board. It left no record.
    Search,
}

/// The keys of every kind of bound. Looking for the tag first would hold a copy of the cliques.
#[derive(Deserialize)]
struct AnyBound {
    kind: String,
    scale: Option<u32>,
    cliques: Option<Vec<Clique>>,
}

impl TryFrom<AnyBound> for MostBound {
    type Error = &'static str;

    fn try_from(AnyBound { kind, scale, cliques }: AnyBound) -> Result<Self, &'static str> {
        match (&*kind, scale.zip(cliques)) {
            ("lines", _) => Ok(Self::Lines),
            ("blocks", _) => Ok(Self::Blocks),
            ("cliques", Some((scale, cliques))) => Ok(Self::Cliques { scale, cliques }),
            ("search", _) => Ok(Self::Search),
            _ => {
                Err("the kind of a certificate is `lines`, `blocks`, `search`, or `cliques` with `scale` and `cliques`")
            }
        }
    }
}

impl MostBound {
    /// The bound that this proves, or `None` for one that rests on search.
    pub fn verify(&self, problem: &MostProblem) -> Result<Option<usize>, Violation> {
        let MostProblem { shape } = MostProblem::new(problem.shape.clone())?;
        let sides = shape.sides().iter();
        Ok(match self {
            Self::Lines => Some(sides.clone().product::<usize>() / sides.max().unwrap_or(&1)),
            Self::Blocks => Some(sides.map(|side| side.div_ceil(2)).product()),
            Self::Cliques { scale, cliques } => Some(Self::weigh(problem, *scale, cliques)?),
            Self::Search => None,
        })
    }

    fn weigh(problem: &MostProblem, scale: u32, cliques: &[Clique]) -> Result<usize, Violation> {
        let refuse = |cause: String| Err(Violation::Claim(format!("the certificate fails: {cause}")));
        let pairs = cliques.iter().map(|clique| (clique.cells.len() as u128).pow(2)).sum::<u128>();
        ensure_fits(pairs <= 100_000_000, || "the cliques pass the limit of 100 million pairs of cells".into())?;
        if scale == 0 {
            return refuse("its scale is 0".into());
        }
        let orbit = |cell: &[usize]| problem.orbit(cell).iter().fold(0, |number, (side, at)| number * side + at);
        let mut surplus: HashMap<usize, i64> = HashMap::new();
        for Clique { weight, cells } in cliques {
            for (at, cell) in cells.iter().enumerate() {
                if !problem.shape.contains(cell) {
                    return refuse(format!("cell {cell:#} is outside the box"));
                }
                if let Some(other) = cells[..at].iter().find(|other| !MostProblem::attack(other, cell)) {
                    return refuse(format!("cells {other:#} and {cell:#} of one clique do not attack each other"));
                }
                *surplus.entry(orbit(cell)).or_default() += i64::from(*weight);
            }
        }
        // Each cell of the first corner stands for its reflections. An orbit that no clique meets ends the walk.
        let sides = problem.shape.sides();
        for cell in Shape::new(sides.iter().map(|side| side.div_ceil(2)).collect::<Vec<_>>())?.cells() {
            let reflected_axes = cell.iter().zip(sides).filter(|&(at, side)| 2 * at + 1 != *side).count();
            let left = surplus.entry(orbit(&cell)).or_default();
            *left -= i64::from(scale) << reflected_axes;
            if *left < 0 {
                return refuse(format!("the cliques through cell {cell:#} weigh less than {scale}"));
            }
        }
        Ok((cliques.iter().map(|clique| u64::from(clique.weight)).sum::<u64>() / u64::from(scale)) as usize)
    }

    /// The reason in words.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Lines => "each line along the longest axis holds one queen at most",
            Self::Blocks => "each block of side 2 holds one queen at most",
            Self::Cliques { .. } => {
                "sets of cells with room for one queen each are given weights, so that every queen takes up a weight of at least 1"
            }
            Self::Search => "an exhaustive search shows that one more does not fit",
        }
    }
}

/// How far a board of [`MostQueens`] is known to be the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MostStatus {
    /// The bound meets the board.
    Optimal,
    /// The board is valid, and a better one may exist.
    Feasible,
}

/// The best board found for a [`MostProblem`], with a bound.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MostQueens {
    /// The problem.
    pub problem: MostProblem,
    /// Whether the bound meets the board.
    pub status: MostStatus,
    /// The number of queens.
    pub placed: usize,
    /// No board has more queens than this.
    pub upper_bound: usize,
    /// The cells that hold a queen.
    pub cells: Vec<Cell>,
    /// Why the bound holds.
    pub certificate: MostBound,
}

impl MostQueens {
    /// Two queens that share a cell or attack each other. The problem must be valid and hold every cell.
    pub fn clash(&self) -> Option<(&Cell, &Cell)> {
        let sides = self.problem.shape.sides();
        Direction::all(sides.len()).iter().find_map(|direction| {
            // A line is named by its first cell in the box.
            let mut lines = HashMap::new();
            self.cells.iter().find_map(|cell| {
                let axes = || cell.iter().zip(direction.steps()).zip(sides);
                let room = axes().map(|((&at, step), side)| [side - 1 - at, usize::MAX, at][(step + 1) as usize]);
                let back = room.min().unwrap_or(0) as isize;
                let first = axes().fold(0, |index, ((at, &step), side)| {
                    index * side + at.wrapping_add_signed(-back * isize::from(step))
                });
                lines.insert(first, cell).map(|earlier| (earlier, cell))
            })
        })
    }

    pub(crate) fn check(&self) -> Result<Verdict, Violation> {
        let refuse = |cause: String| Err(Violation::Claim(cause));
        let (placed, bound) = (self.placed, self.upper_bound);
        let proved = self.certificate.verify(&self.problem)?;
        if let Some(cell) = self.cells.iter().find(|cell| !self.problem.shape.contains(cell)) {
            return refuse(format!("cell {cell:#} is outside a board of {}", self.problem.shape));
        }
        if let Some((first, second)) = self.clash() {
            return refuse(format!("the queens at {first:#} and {second:#} attack each other"));
        }
        if placed != self.cells.len() {
            return refuse(format!("the board holds {} queens, not {placed}", self.cells.len()));
        }
        if bound < placed || (self.status == MostStatus::Optimal) != (bound == placed) {
            return refuse(format!("the status does not fit {placed} queens and a bound of {bound}"));
        }
        let verdict = Verdict::default().proved(format!("none of the {placed} queens attacks another"));
        let claim = format!("no more than {bound} queens fit: {}", self.certificate.reason());
        match proved {
            Some(proved) if proved > bound => refuse(format!("the certificate allows {proved} queens, not {bound}")),
            Some(_) => Ok(verdict.proved(claim)),
            None => Ok(verdict.resting_on(vec![Claim::MostQueens(self.problem.clone(), bound)], claim)),
        }
    }
}
