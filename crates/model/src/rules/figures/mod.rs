//! The test of an [`Equation`], from its definition and in exact integers. It looks only at the stones that stay.
//!
//! | file | looks for |
//! | --- | --- |
//! | `flats` | many stones on one line, circle, plane or sphere of a box |
//! | `cycles` | many stones on one line of a torus |
//! | `spacings` | progressions and isosceles triangles |
//! | `tuples` | stones that make a formula true |
//! | `newcomer` | any of these through one more stone, which explains an empty cell |

mod cycles;
mod flats;
mod newcomer;
mod spacings;
mod tuples;

use itertools::Itertools;

use super::definition::{Board, Test};
use super::equation::Equation;
use super::family::{Family, Ground, Point};
use super::finder::Finder;
use crate::{Malformed, Violation};
use flats::Flat;
use tuples::Tuples;

pub(super) use flats::MAX_SIDE;
pub(crate) use newcomer::Newcomer;

/// Pairs alone of more stones than this take too many ticks.
const MAX_STONES: usize = 1 << 18;

/// What an equation forbids on one board.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    ground: Ground,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Flat(Flat),
    Cycle { k: usize },
    Progression { k: usize },
    Isosceles,
    Tuples(Tuples),
}

/// Why a search among stones ends early.
enum Stop {
    /// These stones, by their numbers, are forbidden.
    Found(Vec<usize>),
    Limit(Malformed),
}

type Searched = Result<(), Stop>;

/// Follows a search among stones.
trait Observer {
    fn spend(&mut self, ticks: usize) -> Searched;

    /// Takes stones by their numbers, of which only `most_kept` may stay.
    fn found(&mut self, stones: &[usize], most_kept: usize) -> Searched;
}

impl Figure {
    pub fn of(equation: &Equation, ground: &Ground) -> Result<Self, Malformed> {
        let kind = match *equation {
            Equation::Line { k } if ground.torus => Kind::Cycle { k },
            Equation::Line { k } => Kind::Flat(Flat { dimension: 1, is_lifted: false, k }),
            Equation::Circle { k } => Kind::Flat(Flat { dimension: 2, is_lifted: true, k }),
            Equation::Plane { k } => Kind::Flat(Flat { dimension: 2, is_lifted: false, k }),
            Equation::Sphere { k } => Kind::Flat(Flat { dimension: 3, is_lifted: true, k }),
            Equation::Progression { k } => Kind::Progression { k },
            Equation::Isosceles => Kind::Isosceles,
            Equation::Formula(ref formula) => {
                Kind::Tuples(Tuples::new(formula.stones(), formula.lowered(&ground.shape, ground.torus)?))
            }
        };
        let is_long = ground.shape.sides().iter().any(|&side| side > MAX_SIDE);
        if is_long && matches!(kind, Kind::Flat(Flat { dimension: 2.., .. })) {
            return Err(Malformed::too_large(format!("a box of {} has a side above {MAX_SIDE}", ground.shape)));
        }
        Ok(Self { ground: ground.clone(), kind })
    }

    /// Some of these stones that are forbidden together. All are positions in reading order, which rise.
    pub fn find(&self, stones: &[usize]) -> Result<Option<Vec<usize>>, Malformed> {
        let (ground, points, observer) = (&self.ground, self.points(stones), &mut First { ticks: 0 });
        let searched = match &self.kind {
            Kind::Flat(flat) => flat.search(&points, ground.shape.dimensions(), false, observer),
            Kind::Cycle { k } => cycles::search(ground, &points, *k, observer),
            Kind::Progression { k } => spacings::progressions(ground, &points, *k, observer),
            Kind::Isosceles => spacings::isosceles(&points, ground.shape.dimensions(), observer),
            Kind::Tuples(tuples) => tuples.search(&points, observer),
        };
        match searched {
            Ok(()) => Ok(None),
            Err(Stop::Found(numbers)) => Ok(Some(numbers.into_iter().map(|number| stones[number]).collect())),
            Err(Stop::Limit(limit)) => Err(limit),
        }
    }

    /// How many of these cells must hold no stone, if they are a copy or lie on one line, circle, plane or sphere.
    pub fn need(&self, positions: &[usize]) -> Option<usize> {
        let of_whole = |k: usize, is_whole: bool| is_whole.then(|| positions.len().saturating_sub(k - 1));
        let of_copy = |stones: usize| (positions.len() == stones && self.find(positions).ok()?.is_some()).then_some(1);
        match &self.kind {
            Kind::Flat(flat) => of_whole(flat.k, flat.holds(&self.points(positions), self.ground.shape.dimensions())),
            Kind::Cycle { k } => of_whole(*k, cycles::holds(&self.ground, &self.points(positions))),
            Kind::Progression { k } => of_copy(*k),
            Kind::Isosceles => of_copy(3),
            Kind::Tuples(tuples) => of_copy(tuples.stones),
        }
    }

    /// About the ticks of [`need`](Self::need), beyond a few for each cell.
    pub fn ticks_of_need(&self) -> f64 {
        match &self.kind {
            Kind::Flat(_) => 0.0,
            Kind::Cycle { .. } => 64.0 * self.ground.full_turn() as f64,
            Kind::Progression { k } => self.ticks(*k),
            Kind::Isosceles => self.ticks(3),
            Kind::Tuples(tuples) => self.ticks(tuples.stones),
        }
    }

    /// About the ticks in which [`find`](Self::find) passes so many stones.
    pub fn ticks(&self, stones: usize) -> f64 {
        let (stones, axes) = (stones as f64, self.ground.shape.dimensions());
        match &self.kind {
            Kind::Flat(flat) => flat.ticks(stones, axes),
            Kind::Cycle { .. } | Kind::Progression { .. } | Kind::Isosceles => {
                stones * stones * ticks_a_pair(axes) as f64
            }
            Kind::Tuples(tuples) => tuples.ticks(stones),
        }
    }

    fn points(&self, positions: &[usize]) -> Vec<Point> {
        positions.iter().map(|&position| self.ground.point_at(position)).collect()
    }
}

fn ticks_a_pair(axes: usize) -> usize {
    12 + 2 * axes
}

/// The test of a board, for a rule that has this equation.
pub(super) fn test(equation: &Equation, board: &Board) -> Result<Test, Violation> {
    let figure = Figure::of(equation, &Ground { shape: board.shape.clone(), torus: board.torus })?;
    let stones = board.stones().take(MAX_STONES + 1).collect_vec();
    match figure.find(&stones)? {
        Some(positions) => Ok(Test::Broken(positions.into_iter().map(|position| board.shape.cell(position)).collect())),
        None if stones.len() > MAX_STONES => {
            Err(Violation::Limit(format!("the limit of a test by equation is {MAX_STONES} stones")))
        }
        None => Ok(Test::Passed),
    }
}

/// Lists the copies of a formula, or the whole circles, planes or spheres, by a search among all cells.
pub(super) fn list(equation: &Equation, finder: &mut Finder) -> Result<(), Malformed> {
    let figure = Figure::of(equation, finder.ground)?;
    let (cells, axes) = (finder.ground.shape.volume().unwrap_or(usize::MAX), finder.ground.shape.dimensions());
    // A whole flat is searched among all cells, and not only among those after its first ones.
    let passes = if let Kind::Flat(flat) = &figure.kind { flat.dimension + 1 } else { 1 };
    finder.foresee(figure.ticks(cells) * passes as f64 / TICKS_A_STEP as f64)?;
    let (points, observer) = (figure.points(&Vec::from_iter(0..cells)), &mut Every(finder));
    let searched = match &figure.kind {
        Kind::Flat(flat) => flat.search(&points, axes, true, observer),
        Kind::Tuples(tuples) => tuples.search(&points, observer),
        Kind::Cycle { .. } | Kind::Progression { .. } | Kind::Isosceles => return finder.decline(),
    };
    if let Err(Stop::Limit(limit)) = searched { Err(limit) } else { Ok(()) }
}

/// A finder counts its work in longer steps.
const TICKS_A_STEP: usize = 8;

/// Stops at the first stones that are forbidden.
struct First {
    ticks: u64,
}

impl Observer for First {
    fn spend(&mut self, ticks: usize) -> Searched {
        self.ticks += ticks as u64;
        if self.ticks <= Equation::MAX_TICKS {
            return Ok(());
        }
        let words = format!("testing so many stones passes the limit of {} steps", Equation::MAX_TICKS);
        Err(Stop::Limit(Malformed::too_large(words)))
    }

    fn found(&mut self, stones: &[usize], most_kept: usize) -> Searched {
        Err(Stop::Found(stones.iter().copied().sorted().take(most_kept + 1).collect()))
    }
}

/// Gives a finder all that is forbidden, when each cell is a stone.
struct Every<'a, 'b>(&'a mut Finder<'b>);

impl Observer for Every<'_, '_> {
    fn spend(&mut self, ticks: usize) -> Searched {
        self.0.spend(ticks.div_ceil(TICKS_A_STEP)).map_err(Stop::Limit)
    }

    fn found(&mut self, cells: &[usize], most_kept: usize) -> Searched {
        const TICKS_A_SET: usize = 400;
        self.spend(TICKS_A_SET)?;
        (self.0.emit)(Family::Set(cells.iter().copied().sorted().collect()), most_kept).map_err(Stop::Limit)
    }
}
