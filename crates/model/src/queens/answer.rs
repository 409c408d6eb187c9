//! The results of `queens solve` and `queens list`, and what the checker makes of them.

use serde::{Deserialize, Serialize};

use super::position::Position;
use super::{Deduction, Placement, QueensProblem, Square};
use crate::{Claim, Verdict, Violation};

/// How a search for one solution ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum QueensStatus {
    /// A solution was found.
    Solved,
    /// There is no solution.
    Unsolvable,
    /// The budget ran out first.
    Unknown,
}

/// One solution of a problem, or the news that there is none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct QueensAnswer {
    /// The problem.
    pub problem: QueensProblem,
    /// How the search ended.
    pub status: QueensStatus,
    /// The solution, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub columns: Option<Placement>,
    /// Two given queens that attack each other, if that is why there is no solution.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attack: Option<[Square; 2]>,
    /// Why there is no solution, in words. The checker does not rely on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Steps that end in a contradiction, if a few are enough to show that there is no solution.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub refutation: Vec<Deduction>,
}

impl QueensAnswer {
    /// The answer that nothing is known.
    pub fn unknown(problem: QueensProblem) -> Self {
        Self { problem, status: QueensStatus::Unknown, columns: None, attack: None, reason: None, refutation: vec![] }
    }

    /// The answer that `columns` is a solution, once that is verified.
    pub fn solved(problem: QueensProblem, columns: Placement) -> Result<Self, Violation> {
        problem.check(&columns)?;
        Ok(Self { status: QueensStatus::Solved, columns: Some(columns), ..Self::unknown(problem) })
    }

    /// The answer that there is no solution.
    pub fn unsolvable(problem: QueensProblem, reason: impl Into<String>) -> Self {
        let attack = match problem.check_given() {
            Err(Violation::Attack { first, second, .. }) => Some([first, second]),
            _ => None,
        };
        Self { status: QueensStatus::Unsolvable, attack, reason: Some(reason.into()), ..Self::unknown(problem) }
    }

    /// The answer that there is no solution, once `refutation` is verified.
    pub fn refuted(problem: QueensProblem, reason: String, refutation: Vec<Deduction>) -> Result<Self, Violation> {
        let answer = Self { refutation, ..Self::unsolvable(problem, reason) };
        answer.check().map(|_| answer)
    }

    pub(crate) fn check(&self) -> Result<Verdict, Violation> {
        self.problem.admit()?;
        if self.status != QueensStatus::Unsolvable && (self.reason.is_some() || !self.refutation.is_empty()) {
            return Err(Violation::Claim("`reason` and `refutation` go with the status `unsolvable`".into()));
        }
        match (self.status, &self.columns, self.attack) {
            (QueensStatus::Solved, Some(columns), None) => check_solution(&self.problem, columns),
            (QueensStatus::Unsolvable, None, _) => self.check_unsolvable(),
            (QueensStatus::Unknown, None, None) => {
                Ok(Verdict::default().remarking("an unfinished search says nothing about the problem"))
            }
            _ => Err(Violation::Claim(
                "`columns` goes with the status `solved`, and `attack` with the status `unsolvable`".into(),
            )),
        }
    }

    fn check_unsolvable(&self) -> Result<Verdict, Violation> {
        let problem = &self.problem;
        if let Some([first, second]) = self.attack {
            let pair = QueensProblem { queens: vec![first, second], ..problem.clone() };
            let given = problem.queens.contains(&first) && problem.queens.contains(&second);
            if !given || !matches!(pair.check_given(), Err(Violation::Attack { .. })) {
                return Err(Violation::Claim(format!("{first} and {second} are not given queens that attack")));
            }
        }
        problem.check_unsolvable(&self.refutation)
    }
}

impl QueensProblem {
    /// Verifies that there is no solution, by these steps, or with none as far as that is quick.
    pub(super) fn check_unsolvable(&self, refutation: &[Deduction]) -> Result<Verdict, Violation> {
        /// Up to this side, the checker looks for a row, column or region with no free square by itself.
        const SCANNED_SIDE: usize = 1000;
        let (problem, n) = (self, self.n);
        let proved = |why: &str| Ok(Verdict::default().proved(format!("there is no solution, since {why}")));
        if let Some(obstacle) = problem.obstacle().filter(|_| refutation.is_empty()) {
            return proved(&obstacle);
        }
        if !refutation.is_empty() {
            problem.check_given()?;
            return proved(&Position::start(problem, |position| position.refute(refutation))?);
        }
        if n <= 5 {
            let board = |code: usize| (0..n as u32).map(|row| (code / n.pow(row) % n) as u32).collect();
            let mut boards = (0..n.pow(n as u32)).map(|code| Placement::new(board(code)));
            return match boards.find(|board| problem.check(board).is_ok()) {
                Some(board) => Err(Violation::Claim(format!("there is a solution: {board}"))),
                None => proved("every board with one queen in each row breaks a rule"),
            };
        }
        if problem.is_empty_board() {
            return Err(Violation::Claim(format!("the empty board of side {n} has a solution")));
        }
        if n <= SCANNED_SIDE
            && let Some(unit) = Position::start(problem, |position| Ok(position.bare_unit()))?
        {
            return proved(&format!("{} has no free square", unit.name(problem)));
        }
        let claim = Claim::NoSolution(problem.clone().into());
        Ok(Verdict::default().resting_on(vec![claim], "that there is no solution, which rests on an exhaustive search"))
    }
}

/// One entry of a list of solutions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct QueensSolution {
    /// The problem.
    pub problem: QueensProblem,
    /// The solution.
    pub columns: Placement,
    /// How many solutions it stands for, in a list of one from each class.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class_size: Option<usize>,
}

impl QueensSolution {
    /// The claim that `columns` solves `problem`. Nothing is checked.
    pub fn new(problem: QueensProblem, columns: Placement) -> Self {
        Self { problem, columns, class_size: None }
    }

    pub(crate) fn check(&self) -> Result<Verdict, Violation> {
        let verdict = check_solution(&self.problem, &self.columns)?;
        let Some(claimed) = self.class_size else { return Ok(verdict) };
        if self.problem.torus && self.problem.n > QueensProblem::MAX_TORUS_CLASS_SIDE {
            return Ok(verdict.trusted("the size of a class on so large a torus"));
        }
        match self.problem.class_size(&self.columns) {
            size if size == claimed => Ok(verdict.proved(format!("the class has {size} members"))),
            size => Err(Violation::Claim(format!("the class has {size} members, not {claimed}"))),
        }
    }
}

fn check_solution(problem: &QueensProblem, columns: &Placement) -> Result<Verdict, Violation> {
    problem.check(columns)?;
    Ok(Verdict::default().proved(problem.peace(columns.columns().len())))
}
