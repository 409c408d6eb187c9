//! What the text needs of a solved board, whatever its rule.

use linefree::avoid::{AvoidAnswer, BoardSymmetry};
use linefree::stones::{Certificate, Pattern, Removed, StonesAnswer, StonesProblem};
use linefree::{Cell, Report, Shape, Violation};

pub fn title(problem: &StonesProblem) -> String {
    format!("{}{}, k = {}", problem.shape, if problem.torus { " torus" } else { "" }, problem.k)
}

pub struct Shown<'a> {
    pub title: String,
    pub shape: &'a Shape,
    pub empty: &'a [Cell],
    pub fixed: &'a [Cell],
    /// The problem, if its rule is k in a row.
    pub rows: Option<StonesProblem>,
    pub symmetry: Option<BoardSymmetry>,
    /// Why there is no board, if there is none.
    pub obstacle: Option<String>,
    pub removed: u64,
    pub bound: u64,
    pub board: Result<Removed<'a>, Violation>,
    pub crystal: Option<&'a Pattern>,
    pub certificate: Option<&'a Certificate>,
    pub class_size: Option<u64>,
}

impl<'a> Shown<'a> {
    /// The report is one of `stones solve` or `stones list`.
    pub fn of(report: &'a Report) -> Self {
        match report {
            Report::StonesAnswer(answer) => Self::of_rows(answer),
            Report::AvoidAnswer(answer) => Self::of_rules(answer),
            Report::StonesOptimum(line) => Self { class_size: line.class_size, ..Self::of_rows(&line.answer) },
            Report::AvoidOptimum(line) => Self { class_size: line.class_size, ..Self::of_rules(&line.answer) },
            _ => unreachable!("these commands give no other report"),
        }
    }

    fn of_rows(answer: &'a StonesAnswer) -> Self {
        let problem @ StonesProblem { shape, k, empty, fixed, .. } = &answer.problem;
        Self {
            title: title(problem),
            shape,
            empty,
            fixed,
            rows: Some(problem.clone()),
            symmetry: None,
            obstacle: answer.window.as_ref().map(|window| format!("{k} stones that must stay stand in a row {window}")),
            removed: answer.removed.unwrap_or(0),
            bound: answer.lower_bound.unwrap_or(0),
            board: answer.board(),
            crystal: answer.crystal(),
            certificate: answer.certificate.as_ref(),
            class_size: None,
        }
    }

    fn of_rules(answer: &'a AvoidAnswer) -> Self {
        let problem = &answer.problem;
        let obstacle = answer.copy.as_ref().map(|cells| match &cells[..] {
            [cell] if problem.empty.contains(cell) => {
                format!("cell {cell} is empty, and its image is a stone that must stay")
            }
            _ => {
                let cells: Vec<String> = cells.iter().map(Cell::to_string).collect();
                format!("the stones at {} must stay, and break a rule", cells.join(", "))
            }
        });
        Self {
            title: problem.to_string(),
            shape: &problem.shape,
            empty: &problem.empty,
            fixed: &problem.fixed,
            rows: problem.as_stones(),
            symmetry: problem.symmetry,
            obstacle,
            removed: answer.removed.unwrap_or(0),
            bound: answer.lower_bound.unwrap_or(0),
            board: answer.board(),
            crystal: answer.crystal(),
            certificate: answer.certificate.as_ref(),
            class_size: None,
        }
    }

    /// The stones left by a board that removes so many, unless they are too many for a number.
    pub fn kept(&self, removed: u64) -> Option<u128> {
        let cells = self.shape.sides().iter().try_fold(1_u128, |cells, &side| cells.checked_mul(side as u128))?;
        Some(cells - self.empty.len() as u128 - u128::from(removed))
    }

    pub fn is_optimal(&self) -> bool {
        self.obstacle.is_none() && self.removed == self.bound
    }
}
