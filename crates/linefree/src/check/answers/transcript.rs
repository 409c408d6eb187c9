//! What a solver's output claims, in any dialect, and the verdict on it.

use itertools::Itertools;
use linefree_model::queens::QueensAnswer;
use linefree_model::{Report, Verdict, Violation};

use super::board::check_board;
use super::open;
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
    /// The bounds that it gives for the objective.
    pub bounds: Vec<f64>,
    pub unchecked: Vec<String>,
    /// The lines that were passed over, in words.
    pub remark: Option<String>,
}

impl Transcript {
    /// One outcome for each board, or one in all if there is none. The last has what is left for a replay.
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
                verdict = self.add_claim_of_search(verdict, &model, objective, optimum.is_some());
                verdict.remarks.extend(self.remark.clone());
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
        let slack = slack(model);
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

    /// Adds what the solver says of the boards that it does not show.
    fn add_claim_of_search(&self, verdict: Verdict, model: &Model, objective: Objective, is_optimal: bool) -> Verdict {
        let boards = || (0..self.ends.len()).map(|board| self.board(board));
        if self.is_infeasible || self.ends.is_empty() || objective == Objective::None && !self.is_exhausted {
            return verdict;
        } else if objective == Objective::None {
            let words = "the solver's claim that there is no other board";
            return match open::no_other_board(model, boards().unique().count()) {
                Some(claim) => verdict.resting_on(vec![claim], words),
                None => verdict.trusted(format!("{words}; no method counts these boards")),
            };
        }
        let best = boards().map(|ones| cost(model, ones.len())).min();
        let best = best.filter(|_| is_optimal || self.has_optimum || self.is_exhausted);
        let bound = self.bounds.iter().map(|&bound| least_cost(model, objective, bound)).max();
        let words = if bound > best {
            "the solver's bound on the objective"
        } else {
            "the solver's claim that no board is better"
        };
        match best.max(bound) {
            Some(least) => verdict.resting_on(Vec::from_iter(open::none_cheaper(model, least)), words),
            None => verdict,
        }
    }
}

/// How far a stated objective may be from the true one.
fn slack(model: &Model) -> f64 {
    (TOLERANCE * f64::from(model.variables)).min(0.25)
}

/// The least cost that a bound on the objective allows.
fn least_cost(model: &Model, objective: Objective, bound: f64) -> i64 {
    let ones = objective.ones(bound, model.variables);
    let cost = if model.goal == Goal::Maximise { -ones } else { ones };
    (cost - slack(model)).ceil() as i64
}

/// Lower is better.
fn cost(model: &Model, ones: usize) -> i64 {
    if model.goal == Goal::Maximise { -(ones as i64) } else { ones as i64 }
}

fn check_infeasible(model: &Model) -> Result<Verdict, Violation> {
    let least_cost = match &model.subject {
        Subject::Queens { problem } => return Report::from(QueensAnswer::unsolvable(problem.clone(), "")).check(),
        Subject::Most { at_least: None | Some(0), .. } => {
            return Err(Violation::Claim(
                "the solver says that the model has no solution, but the empty box is one".into(),
            ));
        }
        Subject::Most { at_least: Some(least), .. } => 1 - (*least).min(model.variables as usize + 1) as i64,
        Subject::Stones { at_most, .. } => at_most.unwrap_or(usize::MAX).min(model.variables as usize) as i64 + 1,
    };
    let claims = Vec::from_iter(open::none_cheaper(model, least_cost));
    Ok(Verdict::default().resting_on(claims, "the solver's claim that the model has no solution"))
}
