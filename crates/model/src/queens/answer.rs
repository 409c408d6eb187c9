//! The results of `queens solve` and `queens list`, and what the checker makes of them.

use serde::{Deserialize, Serialize};

use super::{Placement, QueensProblem, Square};
use crate::{Verdict, Violation};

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
}

impl QueensAnswer {
    /// The answer that nothing is known.
    pub fn unknown(problem: QueensProblem) -> Self {
        Self { problem, status: QueensStatus::Unknown, columns: None, attack: None, reason: None }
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

    pub(crate) fn check(&self) -> Result<Verdict, Violation> {
        self.problem.admit()?;
        match (self.status, &self.columns, self.attack) {
            (QueensStatus::Solved, Some(columns), None) => check_solution(&self.problem, columns),
            (QueensStatus::Unsolvable, None, _) => self.check_unsolvable(),
            (QueensStatus::Unknown, None, None) => Ok(Verdict::default().trusted("an unfinished search")),
            _ => Err(Violation::Claim(
                "`columns` goes with the status `solved`, and `attack` with the status `unsolvable`".into(),
            )),
        }
    }

    fn check_unsolvable(&self) -> Result<Verdict, Violation> {
        let (problem, n) = (&self.problem, self.problem.n);
        let proved = |why: &str| Ok(Verdict::default().proved(format!("there is no solution, since {why}")));
        if let Some([first, second]) = self.attack {
            let pair = QueensProblem { queens: vec![first, second], ..problem.clone() };
            let given = problem.queens.contains(&first) && problem.queens.contains(&second);
            if !given || !matches!(pair.check_given(), Err(Violation::Attack { .. })) {
                return Err(Violation::Claim(format!("{first} and {second} are not given queens that attack")));
            }
        }
        if let Err(violation) = problem.check_given() {
            return proved(&violation.to_string());
        }
        if problem.is_impossible_torus() {
            return proved("the side of the torus shares a factor with 6 (Pólya's theorem)");
        }
        if n <= 5 {
            let board = |code: usize| (0..n as u32).map(|row| (code / n.pow(row) % n) as u32).collect();
            let mut boards = (0..n.pow(n as u32)).map(|code| Placement::new(board(code)));
            return match boards.find(|board| problem.check(board).is_ok()) {
                Some(board) => Err(Violation::Claim(format!("there is a solution: {board}"))),
                None => proved("every board with one queen in each row breaks a rule"),
            };
        }
        if (QueensProblem { torus: false, ..problem.clone() }).is_plain() {
            return Err(Violation::Claim(format!("the empty board of side {n} has a solution")));
        }
        Ok(Verdict::default().trusted("that there is no solution, which rests on an exhaustive search"))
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
    Ok(Verdict::default().proved(problem.peace(problem.n)))
}
