//! What a solver's output claims, in any dialect, and the verdict on it.

use linefree_model::queens::QueensAnswer;
use linefree_model::{Report, Verdict, Violation};

use super::board::check_board;
use crate::zero_one::Objective;
use crate::zero_one::model::{Goal, Model, Subject};

/// How far a MIP solver's value may be from 0 or 1.
pub(super) const TOLERANCE: f64 = 1e-4;

/// What a solver says of one board.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    Objective(f64),
    Optimal,
    /// It is only where the solver stood when it found the model infeasible.
    Leftover,
}

/// The boards lie end to end, since a file may hold millions of short ones.
#[derive(Default)]
pub(super) struct Transcript {
    pub dialect: Option<&'static str>,
    /// The cells whose variables are 1.
    pub ones: Vec<u32>,
    /// Where each board ends in `ones`.
    pub ends: Vec<usize>,
    /// Each with the number of its board, in that order.
    pub claims: Vec<(usize, Claim)>,
    pub is_infeasible: bool,
    /// Whether it says that the best of the boards is optimal, whichever that is.
    pub has_optimum: bool,
    /// Whether it says that the search is over, and so that no board is better or, with no objective, left.
    pub is_exhausted: bool,
    pub has_bound: bool,
    pub unchecked: Vec<String>,
}

impl Transcript {
    /// One outcome for each board, or one in all if there is none. The last lists what cannot be checked.
    pub fn judge(self, model: Model, objective: Objective) -> impl Iterator<Item = Result<Verdict, Violation>> {
        let optima = self.claims.iter().filter(|(_, claim)| *claim == Claim::Optimal && objective != Objective::None);
        let optimum = optima.map(|&(board, _)| self.board(board).len()).max_by_key(|&ones| cost(&model, ones));
        let last = self.ends.len().saturating_sub(1);
        (0..=last).map(move |board| {
            let mut verdict = match self.ends.is_empty() {
                true if self.is_infeasible => check_infeasible(&model)?,
                true => Verdict::default(),
                false => self.judge_board(board, &model, objective, optimum)?,
            };
            if board == last {
                verdict.unchecked.extend(self.claim_of_search(objective, optimum.is_some()).map(String::from));
                verdict.unchecked.extend_from_slice(&self.unchecked);
            }
            Ok(verdict)
        })
    }

    fn board(&self, board: usize) -> &[u32] {
        &self.ones[board.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[board]]
    }

    /// `optimum` is the number of ones of the worst board that is called optimal.
    fn judge_board(
        &self,
        board: usize,
        model: &Model,
        objective: Objective,
        optimum: Option<usize>,
    ) -> Result<Verdict, Violation> {
        let from_here = &self.claims[self.claims.partition_point(|claim| claim.0 < board)..];
        let claims = from_here.iter().take_while(|claim| claim.0 == board).map(|claim| claim.1);
        let (ones, wrong) = (self.board(board), |claim: String| Err(Violation::Claim(claim)));
        let mut verdict = match check_board(model, ones) {
            Err(_) if claims.clone().any(|claim| claim == Claim::Leftover) => return check_infeasible(model),
            outcome => outcome?,
        };
        if self.is_infeasible {
            return wrong("the solver says that the model has no solution, but the values in the file are one".into());
        }
        let value = objective.value(ones.len(), model.variables);
        let slack = (TOLERANCE * f64::from(model.variables)).min(0.25);
        let mut stated =
            claims.filter_map(|claim| if let Claim::Objective(stated) = claim { Some(stated) } else { None });
        if stated.clone().next().is_some() && objective != Objective::None {
            verdict = verdict.proved(format!("the objective is {value}, as stated"));
        }
        if let Some(stated) = stated.find(|stated| stated.is_nan() || (stated - value as f64).abs() > slack) {
            return wrong(format!("the objective is stated as {stated}, but the board gives {value}"));
        }
        match optimum.filter(|&optimum| cost(model, ones.len()) < cost(model, optimum)) {
            Some(optimum) => {
                let optimum = objective.value(optimum, model.variables);
                wrong(format!("the solver calls an objective of {optimum} optimal, but this board gives {value}"))
            }
            None => Ok(verdict),
        }
    }

    fn claim_of_search(&self, objective: Objective, names_optimum: bool) -> Option<&'static str> {
        match objective {
            _ if self.is_infeasible => None,
            Objective::None => self.is_exhausted.then_some("the solver's claim that there is no other board"),
            _ if names_optimum || self.has_optimum || self.is_exhausted => {
                Some("the solver's claim that no board is better")
            }
            _ => self.has_bound.then_some("the solver's bound on the objective"),
        }
    }
}

/// Lower is better.
fn cost(model: &Model, ones: usize) -> i64 {
    if model.goal == Goal::Maximise { -(ones as i64) } else { ones as i64 }
}

fn check_infeasible(model: &Model) -> Result<Verdict, Violation> {
    match &model.subject {
        Subject::Queens { problem } => Report::from(QueensAnswer::unsolvable(problem.clone(), "")).check(),
        _ => Ok(Verdict::default().trusted("the solver's claim that the model has no solution")),
    }
}
