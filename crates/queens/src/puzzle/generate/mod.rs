//! Making puzzles that have exactly one solution.
//!
//! Each attempt has a random stream of its own and a fixed allowance of work, and attempts are taken in order. So the
//! puzzles depend on the seed, and on neither the clock nor the threads.

mod clues;
mod regions;
mod shapes;

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::queens::{GeneratedPuzzle, Level, Placement, QueensProblem, Square};
use linefree_run::bits::BitSet;
use linefree_run::{Budget, Error, Result, Threads, options};

use super::explain::graded;
use super::grid::{Grid, Position};
use super::techniques::Reach;
use super::{MAX_PUZZLE_STARS, for_side};

/// The longest side of a new puzzle. Its regions are the letters from A to Z.
pub const MAX_GENERATED_SIDE: usize = 26;
/// After this many attempts in a row that gave no new puzzle, there may be none left.
const MAX_FAILURES: u64 = 400;

options! {
    /// What [`generate`] makes. The default is one completion puzzle of any level.
    pub struct GenerateOptions {
        /// Make region puzzles: a queen in each row, column and region, none touching.
        #[flag]
        pub regions: bool,
        /// Make region puzzles with this many stars in each row, column and region.
        #[flag(value = "S")]
        pub stars: Option<usize>,
        /// The grade. The default is any.
        #[flag]
        pub level: Option<Level>,
        /// Make this many puzzles, no two of them images of each other.
        #[flag(value = "M")]
        pub count: usize = 1,
    }
}

/// Makes puzzles of side `n`, each with exactly one solution, and no two images of each other. The budget's seed chooses them.
///
/// Regions are connected. A completion puzzle would have several solutions without any one of its queens.
///
/// ```
/// # use linefree_model::Report;
/// # use linefree_model::queens::Level;
/// # use linefree_queens::{GenerateOptions, generate};
/// # use linefree_run::Budget;
/// let options = GenerateOptions::default().with_regions(true).with_level(Level::Medium);
/// let puzzle = generate(8, &options, &Budget::default().with_seed(7))?.next().unwrap()?;
/// assert_eq!(puzzle.grade, Level::Medium);
/// assert!(Report::from(puzzle).check()?.verified());
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn generate(n: usize, options: &GenerateOptions, budget: &Budget) -> Result<Puzzles> {
    let mut board = QueensProblem::new(n)?;
    board.stars = options.stars.or(options.regions.then_some(1));
    board.validate()?;
    let none = |why: String| Err(Error::Invalid(format!("there is no such puzzle: {why}")));
    if n < 4 && board.per_row() == 1 {
        return none("the least side is 4, since 2 and 3 have no solution and 1 leaves no choice".into());
    } else if let Some(obstacle) = board.obstacle() {
        return none(obstacle);
    } else if n > MAX_GENERATED_SIDE || board.per_row() > MAX_PUZZLE_STARS {
        let limits = format!("a side of {MAX_GENERATED_SIDE} and {MAX_PUZZLE_STARS} stars");
        return Err(Error::TooLarge(format!("puzzles are generated up to {limits}")));
    }
    let (level, left, budget) = (options.level, options.count, budget.clone());
    let mut puzzles = Puzzles { board, level, left, budget, attempts: 0, ready: VecDeque::new(), seen: HashSet::new() };
    if puzzles.board.stars.is_none() && n <= clues::MAX_LISTED_SIDE {
        let mut all = clues::all(&puzzles.board, level);
        Rng::with_seed(puzzles.budget.seed()).shuffle(&mut all);
        all.into_iter().for_each(|found| puzzles.offer(found));
        if puzzles.ready.len() < left {
            let level = level.map(|level| format!(" {level}")).unwrap_or_default();
            return match puzzles.ready.len() {
                0 => none(format!("no completion puzzle of side {n} is{level}")),
                found => {
                    Err(Error::Invalid(format!("the number of different{level} puzzles of side {n} is only {found}")))
                }
            };
        }
    }
    Ok(puzzles)
}

/// A puzzle with its solution.
type Found = (QueensProblem, Placement);

/// The iterator that [`generate`] returns.
///
/// Its last item is [`Error::Stopped`] if the budget ends, or if very many attempts give no new puzzle.
pub struct Puzzles {
    /// The empty board with its rules.
    board: QueensProblem,
    level: Option<Level>,
    left: usize,
    budget: Budget,
    attempts: u64,
    ready: VecDeque<Found>,
    /// The first image of each puzzle so far.
    seen: HashSet<Vec<u8>>,
}

impl Puzzles {
    fn offer(&mut self, found: Found) {
        if self.seen.insert(first_image(&found.0)) {
            self.ready.push_back(found);
        }
    }

    fn attempt(&self, number: u64) -> Option<Found> {
        // The level has a say, or the puzzles of one seed would share their solution.
        let stream =
            Rng::with_seed(self.budget.seed()).u64(..) ^ self.level.map_or(0, |level| (level as u64 + 1) << 32);
        let random = &mut Rng::with_seed(Rng::with_seed(stream.wrapping_add(number)).u64(..));
        for_side!(self.board.n, W => {
            let grid = Grid::<W>::new(&self.board);
            let queens = random_solution(&grid, random, &self.budget)?;
            let puzzle = match self.board.stars {
                Some(_) => regions::attempt(&self.board, queens, self.level, random, &self.budget),
                None => clues::attempt(&self.board, &grid, queens, self.level, random, &self.budget),
            };
            Some((puzzle?, Placement::of_squares(self.board.per_row(), grid.listed(queens))))
        })
    }

    fn find(&mut self) -> Result<GeneratedPuzzle> {
        let first = self.attempts;
        let (problem, solution) = loop {
            if let Some(found) = self.ready.pop_front() {
                break found;
            } else if self.attempts - first >= MAX_FAILURES {
                return Err(Error::Stopped(format!(
                    "{MAX_FAILURES} attempts gave no new puzzle, and there may be none"
                )));
            }
            let crew = self.budget.clone().with_threads(self.budget.threads().min(self.left));
            let round = crew.watching_threads(|crew| {
                Ok(crew.on_each_thread(|thread| self.attempt(self.attempts + thread as u64)))
            })?;
            if self.budget.exhausted() {
                return Err(Error::Stopped("no further puzzle was found in time".into()));
            }
            self.attempts += round.len() as u64;
            round.into_iter().flatten().for_each(|found| self.offer(found));
        };
        graded(problem, solution, &self.budget)
    }
}

impl Iterator for Puzzles {
    type Item = Result<GeneratedPuzzle>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = (self.left > 0).then(|| self.find())?;
        self.left = if found.is_ok() { self.left - 1 } else { 0 };
        Some(found)
    }
}

/// The least of a puzzle's eight images, with its regions numbered as they come.
fn first_image(problem: &QueensProblem) -> Vec<u8> {
    let n = problem.n as u32;
    let image = |turn: u8| {
        let mirror = move |at: u32, bit: u8| if turn & bit == 0 { at } else { n - 1 - at };
        let squares = (0..n).cartesian_product(0..n).map(|(row, column)| (mirror(row, 1), mirror(column, 2)));
        let squares =
            squares.map(|(row, column)| Square::from(if turn & 4 == 0 { (row, column) } else { (column, row) }));
        match &problem.regions {
            Some(regions) => shapes::numbered(squares.map(|square| regions.of(square, problem.n).unwrap_or(problem.n))),
            None => squares.map(|square| problem.queens.contains(&square).into()).collect(),
        }
    };
    (0..8).map(image).min().unwrap_or_default()
}

/// A random way to fill the board, unless the search strays.
fn random_solution<const W: usize>(grid: &Grid<W>, random: &mut Rng, budget: &Budget) -> Option<BitSet<W>> {
    const GUESSES: usize = 2000;
    let mut open = vec![grid.position(BitSet::EMPTY)];
    for _ in (0..GUESSES).take_while(|_| !budget.exhausted()) {
        let mut position = open.pop()?;
        if !grid.settle(&mut position, if grid.stars > 1 { Reach::WouldEmpty } else { Reach::OnlySquare }) {
            continue;
        }
        let choices = grid.tightest(&position).iter().collect_vec();
        let Some(&square) = random.choice(&choices) else { return Some(position.queens) };
        open.push(Position { free: position.free - BitSet::only(square), ..position });
        open.push(grid.with_queen(&position, square));
    }
    None
}
