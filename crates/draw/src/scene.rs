//! One board with its words.

use linefree_model::text::sentence;
use linefree_model::{Verdict, Violation};

use super::board::Board;
use super::panel::Panel;
use super::pointing::Pointing;

/// What the checker said of the thing drawn.
pub(super) type Checked = std::result::Result<Verdict, Violation>;

/// What stands in place of a claim that the checker did not pass.
pub(super) fn rejection(fault: &Violation) -> String {
    if let Violation::Limit(_) = fault { "not checked" } else { "invalid" }.into()
}

pub(super) struct Scene {
    pub board: Board,
    /// The problem, as in "8 queens".
    pub title: String,
    /// What is claimed of it, as in "44 removed, optimal". It may be empty.
    pub outcome: String,
    /// Sentences on how to read the board, such as its rule in words. They hold whatever the checker says.
    pub legend: Vec<String>,
    /// Sentences, such as the bound and its reason.
    pub reasons: Vec<String>,
    /// If the outcome is not proved, the sentence that says so before anything else.
    pub doubt: String,
    /// What a sheet calls it, and how many boards it stands for in a list of classes.
    pub noun: &'static str,
    pub class_size: Option<u64>,
    /// The panels that explain the board. On a sheet they follow it.
    pub beside: Vec<Panel>,
    /// A sentence that goes with this board, on a sheet too.
    pub caption: Option<String>,
    pub checked: Checked,
    /// What a page needs to explain a chosen cell.
    pub pointing: Option<Pointing>,
}

impl Scene {
    /// The noun of a board that is to be solved on paper.
    pub const PUZZLE: &str = "puzzle";

    pub fn new(board: Board, title: String, checked: Checked) -> Self {
        let (outcome, reasons, doubt, class_size, beside, caption, pointing, legend) = Default::default();
        Self {
            board,
            title,
            outcome,
            reasons,
            doubt,
            noun: "board",
            class_size,
            beside,
            caption,
            checked,
            pointing,
            legend,
        }
    }

    pub fn heading(&self) -> String {
        let colon = if self.outcome.is_empty() { "" } else { ": " };
        self.after_doubt(&format!("{}{colon}{}", self.title, self.outcome))
    }

    pub fn after_doubt(&self, words: &str) -> String {
        format!("{} {words}", self.doubt).trim_start().into()
    }

    /// The sentences that go under the heading.
    pub fn remarks(&self) -> Vec<String> {
        let sentences = self.legend.iter().chain(&self.reasons).chain(&self.caption);
        sentences.cloned().chain(self.checked.as_ref().err().map(sentence)).collect()
    }
}
