//! The results of `queens explain` and `queens generate`, and what the checker makes of them.
//!
//! It verifies that each step holds, and that a grade is the level of the hardest. That no simpler step would have
//! done is the solver's business.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::position::Position;
use super::{Deduction, Known, Level, Placement, QueensProblem, Square, Technique, Unit};
use crate::violation::ensure;
use crate::{Claim, Verdict, Violation};

const UNIQUE: &str = "the steps fill the board, so it has exactly one solution";

/// How an explanation ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// The board is full, and so its solution is unique.
    Solved,
    /// There is no solution.
    Unsolvable,
    /// There is more than one solution.
    Several,
}

/// One step of an explanation. It holds the board before it, so it can be checked and drawn alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PuzzleStep {
    /// The puzzle, less any mistakes that earlier steps have taken back.
    pub problem: QueensProblem,
    /// Its number, from 1.
    pub step: usize,
    /// The step as one sentence. The checker does not rely on it.
    pub reason: String,
    /// The step.
    #[serde(flatten)]
    pub deduction: Deduction,
    /// What was settled before it.
    pub known: Known,
    /// On the last step, the end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<Ending>,
    /// On the step that fills the board, the level of the hardest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<Level>,
}

impl PuzzleStep {
    /// A step that ends nothing. Nothing is checked.
    pub fn new(problem: QueensProblem, step: usize, reason: String, deduction: Deduction, known: Known) -> Self {
        Self { problem, step, reason, deduction, known, status: None, grade: None }
    }

    pub(crate) fn check(&self) -> Result<Verdict, Violation> {
        StepChecker::default().check(self)
    }

    /// The verdict if `known` is true, and the end that the step would be.
    fn check_alone(&self) -> Result<(Verdict, Option<Ending>), Violation> {
        let (problem, step, verdict) = (&self.problem, &self.deduction, Verdict::default());
        problem.admit()?;
        step.check_keys()?;
        if matches!(step.technique, Technique::NoSolution | Technique::Several | Technique::Full) {
            ensure(step.places.is_empty() && step.excludes.is_empty(), || "this technique settles no square".into())?;
        }
        match step.technique {
            Technique::NoSolution => return Ok((problem.check_unsolvable(&[])?, Some(Ending::Unsolvable))),
            Technique::WrongMove => return Ok((check_wrong_move(problem, step)?, Some(Ending::Unsolvable))),
            Technique::Several => {
                ensure(step.solutions.iter().unique().count() > 1, || "two different solutions are needed".into())?;
                step.solutions.iter().try_for_each(|solution| problem.check(solution))?;
                return Ok((verdict.proved("there is more than one solution"), Some(Ending::Several)));
            }
            _ => problem.check_given()?,
        };
        Position::start(problem, |position| {
            position.assume(&self.known)?;
            match step.technique {
                Technique::NoRoom | Technique::Crowded => {
                    let why = position.refute(std::slice::from_ref(step))?;
                    return Ok((
                        verdict.proved(format!("there is no solution, since {why}")),
                        Some(Ending::Unsolvable),
                    ));
                }
                Technique::Full => ensure(position.is_full(), || "the board is not full".into())?,
                _ => position.take(step)?,
            }
            let verdict = match step.technique {
                Technique::Search => {
                    verdict.resting_on(vec![self.search_claim()], "a step that rests on an exhaustive search")
                }
                _ => verdict.proved("each step follows from what was known before it"),
            };
            Ok((verdict, position.is_full().then_some(Ending::Solved)))
        })
    }

    /// The claim that, with what is known, every solution has the queens that this step places.
    fn search_claim(&self) -> Claim {
        let mut board = self.problem.clone();
        board.queens.extend(&self.known.placed);
        board.blocked.extend(&self.known.excluded);
        Claim::Known(board.into(), Known { placed: self.deduction.places.clone(), excluded: vec![] })
    }
}

impl QueensProblem {
    /// The problem with those of its queens and blocks that agree with `solution`.
    pub fn agreeing_with(&self, solution: &Placement) -> Self {
        let mut kept = self.clone();
        kept.queens.retain(|&queen| solution.holds(queen));
        kept.blocked.retain(|&block| !solution.holds(block));
        kept
    }

    /// The board on which a step of the kind [`Technique::WrongMove`] finds no solution: the right moves, and that one.
    pub fn with_mistake(&self, step: &Deduction) -> Self {
        let mut board = step.solutions.first().map_or(self.clone(), |solution| self.agreeing_with(solution));
        board.queens.extend(&step.excludes);
        board.blocked.extend(&step.places);
        board
    }

    /// The squares that are free once `known` is settled. A board that breaks a rule has none.
    pub fn free_squares(&self, known: &Known) -> Vec<Square> {
        let free = |position: &mut Position| {
            position.assume(known)?;
            Ok(self.squares().filter(|&square| position.is_free(square)).collect())
        };
        self.check_given().and_then(|_| Position::start(self, free)).unwrap_or_default()
    }

    /// What a [posed](Self::is_posed) puzzle claims: that it has one solution.
    pub fn check_posed(&self) -> Result<Verdict, Violation> {
        self.admit()?;
        let claim = Claim::OneSolution(self.clone().into());
        let mut verdict = Verdict::default().resting_on(vec![claim], "the puzzle has exactly one solution");
        for (region, pieces) in self.regions.iter().flat_map(|regions| regions.in_pieces()) {
            verdict = verdict.remarking(format!("{} is in {pieces} pieces", Unit::Region(region).name(self)));
        }
        Ok(verdict)
    }
}

fn check_wrong_move(problem: &QueensProblem, step: &Deduction) -> Result<Verdict, Violation> {
    let malformed =
        || Err(Violation::Claim("a wrong move is one given queen or block, with a solution without it".into()));
    let [solution] = &step.solutions[..] else { return malformed() };
    problem.agreeing_with(solution).check(solution)?;
    let mistake = match (&step.excludes[..], &step.places[..]) {
        ([queen], []) if problem.queens.contains(queen) => format!("with the queen at {queen}"),
        ([], [block]) if problem.blocked.contains(block) => format!("with {block} blocked"),
        _ => return malformed(),
    };
    let kept = problem.with_mistake(step);
    ensure(kept.check(solution).is_err(), || format!("{mistake}, there is a solution: {solution}"))?;
    let mut verdict = kept.check_unsolvable(&step.steps).map_err(|fault| fault.within(mistake.clone()))?;
    verdict.checked.iter_mut().chain(&mut verdict.unchecked).for_each(|claim| *claim = format!("{mistake}: {claim}"));
    Ok(verdict)
}

/// Checks steps in turn, so that those before one vouch for what it takes as known.
#[derive(Default)]
pub struct StepChecker {
    /// The problem of the last step, and what was known after it.
    last: Option<(QueensProblem, Known)>,
    /// The hardest level so far, if no step is missing.
    hardest: Option<Level>,
    /// Whether a step so far rests on a search.
    searched: bool,
}

impl StepChecker {
    /// Verifies the next step.
    pub fn check(&mut self, step: &PuzzleStep) -> Result<Verdict, Violation> {
        let within = |fault: Violation| fault.within(format!("step {}", step.step));
        let (mut verdict, ending) = step.check_alone().map_err(within)?;
        let follows = self.last.take().is_some_and(|(problem, known)| problem == step.problem && known == step.known);
        let level = step.deduction.technique.level();
        if step.known == Known::default() {
            (self.hardest, self.searched) = (Some(level), false);
        } else if follows {
            self.hardest = self.hardest.map(|hardest| hardest.max(level));
        } else {
            self.hardest = None;
            let claim = Claim::Known(step.problem.clone().into(), step.known.clone());
            verdict = verdict.resting_on(vec![claim], "what is `known` from steps that are missing here");
        }
        ensure(step.status.is_none() || step.status == ending, || "its status is false".into()).map_err(within)?;
        self.searched |= step.deduction.technique == Technique::Search;
        if step.status == Some(Ending::Solved) && self.hardest.is_some() && !self.searched {
            verdict = verdict.proved(UNIQUE);
        }
        if let Some(grade) = step.grade {
            let fits =
                ending == Some(Ending::Solved) && self.hardest.map_or(level <= grade, |hardest| hardest == grade);
            ensure(fits, || format!("the grade is not {grade}")).map_err(within)?;
            if self.hardest.is_none() {
                let claim = Claim::Grade(step.problem.clone().into(), grade);
                verdict = verdict.resting_on(vec![claim], format!("the grade {grade}, of steps that are missing here"));
            }
        }
        let mut known = step.known.clone();
        known.add(&step.deduction);
        self.last = Some((step.problem.clone(), known));
        Ok(verdict)
    }
}

/// A square that a repair has given to another region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moved {
    /// The square.
    pub square: Square,
    /// Its region in the draft, as an index into the labels.
    pub from: u32,
}

/// A puzzle with its solution, and the steps that show it to be the only one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GeneratedPuzzle {
    /// The puzzle.
    pub problem: QueensProblem,
    /// Its solution.
    pub columns: Placement,
    /// The level of its hardest step.
    pub grade: Level,
    /// The steps that solve it.
    pub steps: Vec<Deduction>,
    /// If it is the repair of a draft, the squares in which it differs from that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moved: Option<Vec<Moved>>,
}

impl GeneratedPuzzle {
    /// The puzzle that these steps solve, once that is verified.
    pub fn solved_by(problem: QueensProblem, steps: Vec<Deduction>) -> Result<Self, Violation> {
        let queens = problem.queens.iter().chain(steps.iter().flat_map(|step| &step.places)).copied();
        let columns = Placement::of_squares(problem.per_row(), queens);
        let puzzle = Self { problem, columns, grade: hardest(&steps), steps, moved: None };
        puzzle.check().map(|_| puzzle)
    }

    pub(crate) fn check(&self) -> Result<Verdict, Violation> {
        self.problem.check(&self.columns)?;
        self.moved.iter().try_for_each(|moved| check_moved(&self.problem, moved))?;
        Position::start(&self.problem, |position| {
            for (number, step) in (1..).zip(&self.steps) {
                position.take(step).map_err(|fault| fault.within(format!("step {number}")))?;
            }
            ensure(position.is_full(), || "the steps do not fill the board".into())
        })?;
        ensure(self.grade == hardest(&self.steps), || format!("the grade is not {}", self.grade))?;
        let verdict = Verdict::default().proved(self.problem.peace(self.columns.columns().len()));
        let searches = self.steps.iter().filter(|step| step.technique == Technique::Search);
        let placed = searches.flat_map(|step| &step.places).copied().collect_vec();
        if placed.is_empty() {
            return Ok(verdict.proved(UNIQUE));
        }
        let claim = Claim::Known(self.problem.clone().into(), Known { placed, excluded: vec![] });
        Ok(verdict.resting_on(vec![claim], "that it has exactly one solution, which rests on an exhaustive search"))
    }
}

fn check_moved(problem: &QueensProblem, moved: &[Moved]) -> Result<(), Violation> {
    let n = problem.n;
    let has_left = |&Moved { square, from }: &Moved| {
        let is_on_board = (square.row.max(square.column) as usize) < n;
        let now = problem.regions.as_ref().filter(|_| is_on_board).and_then(|regions| regions.of(square, n));
        (from as usize) < n && now.is_some_and(|now| now != from as usize)
    };
    ensure(moved.iter().all(has_left) && moved.iter().map(|moved| moved.square).all_unique(), || {
        "`moved` lists different squares, each with a region that it is no longer in".into()
    })
}

fn hardest(steps: &[Deduction]) -> Level {
    steps.iter().map(|step| step.technique.level()).max().unwrap_or(Level::Easy)
}
