//! A puzzle solved as a person would, always by the simplest step that works.

use std::collections::VecDeque;

use linefree_model::queens::{
    Deduction, Ending, GeneratedPuzzle, Known, Level, Placement, PuzzleStep, QueensProblem, StepChecker, Technique,
};
use linefree_run::bits::BitSet;
use linefree_run::{Budget, Error, Result};

use super::cases::Cases;
use super::finding::{Finding, length};
use super::grid::{Grid, Position};
use super::mistake::first_mistake;
use super::techniques::Reach;
use super::{MAX_PUZZLE_SIDE, MAX_PUZZLE_STARS, for_side};
use crate::complete::any_solution;

/// The work for one case or one refutation, in the units of [`Cases`]: a second or two. Past it, a search decides.
const WORK: usize = 30_000_000;
/// `solve` spends only this on a reason, some milliseconds, and gives none that is longer than this.
const SOLVE_WORK: usize = 100_000;
const SOLVE_LENGTH: usize = 30;

/// Explains a puzzle step by step, each step checked. The first is a hint.
///
/// A board with no solution gets its first wrong queen, if one is to blame, and the shortest reason that is found.
/// On a region puzzle, wrong queens and blocks are taken back, and the explanation goes on without them.
pub fn explain(problem: &QueensProblem, budget: &Budget) -> Result<Explanation> {
    problem.validate()?;
    if problem.obstacle().is_none() || problem.n > MAX_PUZZLE_SIDE {
        refuse_large(problem)?;
    }
    let (problem, budget) = (problem.clone(), budget.clone());
    let (known, checker, ready) = Default::default();
    Ok(Explanation { problem, budget, known, checker, ready, taken: 0, hardest: Level::Easy, state: State::Unsolved })
}

pub(super) fn refuse_large(problem: &QueensProblem) -> Result<()> {
    let cause = match (problem.n, problem.per_row()) {
        (n, _) if n > MAX_PUZZLE_SIDE => format!("a side of up to {MAX_PUZZLE_SIDE}, not {n}"),
        (_, stars) if stars > MAX_PUZZLE_STARS => format!("up to {MAX_PUZZLE_STARS} stars, not {stars}"),
        _ => return Ok(()),
    };
    Err(Error::TooLarge(format!("a puzzle is explained for {cause}")))
}

/// The iterator that [`explain`] returns. If the budget ends, its last item is [`Error::Stopped`].
pub struct Explanation {
    problem: QueensProblem,
    budget: Budget,
    known: Known,
    checker: StepChecker,
    /// Steps that are found and not yet given, with their sentences and any end.
    ready: VecDeque<(Deduction, String, Option<Ending>)>,
    taken: usize,
    hardest: Level,
    state: State,
}

enum State {
    Unsolved,
    Solving(Box<dyn Solver + Send + Sync>),
    Over,
}

impl Explanation {
    fn push(&mut self, step: Deduction, ending: Option<Ending>) {
        let reason = step.in_words(&self.problem);
        self.ready.push_back((step, reason, ending));
    }

    fn advance(&mut self) -> Result<()> {
        match std::mem::replace(&mut self.state, State::Over) {
            State::Unsolved => match any_solution(&self.problem, &self.budget)? {
                Some(solution) => self.state = State::Solving(solver(&self.problem, solution)),
                None => self.tell_why_not()?,
            },
            State::Solving(mut solver) => {
                let (step, ending) = solver.step(&self.budget)?;
                self.push(step, ending);
                self.state = if ending.is_none() { State::Solving(solver) } else { State::Over };
            }
            State::Over => {}
        }
        Ok(())
    }

    fn tell_why_not(&mut self) -> Result<()> {
        let refute = |problem: &QueensProblem, budget: &Budget| match refutation(problem, WORK, usize::MAX, budget) {
            _ if budget.exhausted() => Err(stopped()),
            steps => Ok(steps.unwrap_or_default()),
        };
        if let Some(mut mistake) = first_mistake(&self.problem, &self.budget)? {
            let board = self.problem.with_mistake(&mistake);
            mistake.steps = refute(&board, &self.budget)?;
            // The sentence is enough if it tells the whole reason. Otherwise the steps follow one by one.
            let is_all = mistake.steps.len() <= 1 && board.queens.len() == self.problem.queens.len();
            let goes_on = self.problem.regions.is_some();
            self.push(mistake, (is_all && !goes_on).then_some(Ending::Unsolvable));
            if goes_on {
                self.state = State::Unsolved;
            }
            if goes_on || is_all {
                return Ok(());
            }
        }
        let mut steps = refute(&self.problem, &self.budget)?;
        let last = steps.pop().unwrap_or_else(|| Deduction::new(Technique::NoSolution, vec![]));
        steps.into_iter().for_each(|step| self.push(step, None));
        self.push(last, Some(Ending::Unsolvable));
        Ok(())
    }

    fn give(&mut self, (deduction, reason, status): (Deduction, String, Option<Ending>)) -> Result<PuzzleStep> {
        (self.taken, self.hardest) = (self.taken + 1, self.hardest.max(deduction.technique.level()));
        let mut step = PuzzleStep::new(self.problem.clone(), self.taken, reason, deduction, self.known.clone());
        (step.status, step.grade) = (status, (status == Some(Ending::Solved)).then_some(self.hardest));
        self.checker.check(&step)?;
        self.known.add(&step.deduction);
        if let State::Unsolved = self.state {
            self.problem.queens.retain(|queen| !step.deduction.excludes.contains(queen));
            self.problem.blocked.retain(|block| !step.deduction.places.contains(block));
        }
        Ok(step)
    }
}

impl Iterator for Explanation {
    type Item = Result<PuzzleStep>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !matches!(self.state, State::Over) {
            if let Err(error) = self.advance() {
                return Some(Err(error));
            }
        }
        self.ready.pop_front().map(|found| self.give(found))
    }
}

fn stopped() -> Error {
    Error::Stopped("the explanation is not complete".into())
}

/// The steps of a puzzle that has a solution, whatever its size.
trait Solver {
    fn step(&mut self, budget: &Budget) -> Result<(Deduction, Option<Ending>)>;
}

/// A puzzle that has only this solution, with its steps and its grade.
pub(super) fn graded(problem: QueensProblem, solution: Placement, budget: &Budget) -> Result<GeneratedPuzzle> {
    let (mut solver, mut steps) = (solver(&problem, solution), vec![]);
    loop {
        let (step, ending) = solver.step(budget)?;
        // A board that was full from the start takes no step.
        steps.extend((step.technique != Technique::Full).then_some(step));
        if ending.is_some() {
            return Ok(GeneratedPuzzle::solved_by(problem, steps)?);
        }
    }
}

fn solver(problem: &QueensProblem, solution: Placement) -> Box<dyn Solver + Send + Sync> {
    for_side!(problem.n, W => {
        let grid = Grid::<W>::new(problem);
        let position = grid.position(grid.set(problem.queens.iter().copied()));
        Box::new(Solving { problem: problem.clone(), grid, position, solution, is_unique: false })
    })
}

struct Solving<const W: usize> {
    problem: QueensProblem,
    grid: Grid<W>,
    position: Position<W>,
    solution: Placement,
    /// Whether a search has shown that there is no other solution.
    is_unique: bool,
}

impl<const W: usize> Solving<W> {
    /// Any other solution lacks one of this one's queens, and has all those before her.
    fn other_solution(&self, budget: &Budget) -> Result<Option<Placement>> {
        let (grid, mut board) = (&self.grid, self.problem.clone());
        board.queens = grid.listed(self.position.queens);
        board.blocked =
            grid.listed((0..grid.n.pow(2)).collect::<BitSet<W>>() - self.position.free - self.position.queens);
        for queen in grid.listed(grid.set(self.solution.squares()) - self.position.queens) {
            board.blocked.push(queen);
            if let Some(other) = any_solution(&board, budget)? {
                return Ok(Some(other));
            }
            board.queens.extend(board.blocked.pop());
        }
        Ok(None)
    }

    /// For a puzzle with one solution, where no plain case fails.
    fn hard_step(&self, budget: &Budget) -> Finding<W> {
        let (tightest, right) = (self.grid.tightest(&self.position), self.grid.set(self.solution.squares()));
        let case = (tightest - right).iter().next();
        case.and_then(|square| Cases::new(&self.grid, WORK, budget).nested(&self.position, square))
            .unwrap_or_else(|| Finding { places: tightest & right, ..Finding::new(Technique::Search) })
    }
}

impl<const W: usize> Solver for Solving<W> {
    fn step(&mut self, budget: &Budget) -> Result<(Deduction, Option<Ending>)> {
        let (grid, position) = (&self.grid, &self.position);
        let found = match grid.is_full(position) {
            true => Some(Finding::new(Technique::Full)),
            false => grid.simplest(position, Reach::WouldEmpty),
        };
        let found = found.or_else(|| Cases::new(grid, WORK, budget).shortest(position));
        if found.is_none() && !self.is_unique {
            if let Some(other) = self.other_solution(budget)? {
                let mut step = Deduction::new(Technique::Several, vec![]);
                step.solutions = vec![self.solution.clone(), other];
                step.solutions.sort();
                return Ok((step, Some(Ending::Several)));
            }
            self.is_unique = true;
        }
        let found = found.unwrap_or_else(|| self.hard_step(budget));
        // A step that was found in haste need not be the simplest.
        if budget.exhausted() {
            return Err(stopped());
        }
        let step = self.grid.record(&mut self.position, &found);
        Ok((step, self.grid.is_full(&self.position).then_some(Ending::Solved)))
    }
}

fn refutation(problem: &QueensProblem, work: usize, longest: usize, budget: &Budget) -> Option<Vec<Deduction>> {
    if problem.obstacle().is_some() || refuse_large(problem).is_err() {
        return None;
    }
    for_side!(problem.n, W => {
        let grid = Grid::<W>::new(problem);
        let position = grid.position(grid.set(problem.queens.iter().copied()));
        let steps = Cases::new(&grid, work, budget).refutation(&position).filter(|steps| length(steps) <= longest)?;
        Some(grid.record_all(position, &steps))
    })
}

/// A few steps that refute a board with no solution, if they are found at once.
pub fn short_refutation(problem: &QueensProblem, budget: &Budget) -> Option<Vec<Deduction>> {
    refutation(problem, SOLVE_WORK, SOLVE_LENGTH, budget)
}
