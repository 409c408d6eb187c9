//! One board with its words.

use serde_json::Value;

use super::board::Board;
use super::canvas::Canvas;
use super::marks::{INK, Mark};
use crate::{Verdict, Violation};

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
    /// Sentences, such as the bound and its reason.
    pub reasons: Vec<String>,
    /// What tells this board from others on a sheet.
    pub tag: Option<String>,
    /// A sentence that goes with this board, on a sheet too.
    pub caption: Option<String>,
    pub checked: Checked,
    /// What a page needs to show the windows through a cell.
    pub windows: Option<Value>,
}

impl Scene {
    pub fn new(board: Board, title: String, checked: Checked) -> Self {
        Self { board, title, outcome: String::new(), reasons: vec![], tag: None, caption: None, checked, windows: None }
    }

    pub fn heading(&self) -> String {
        if self.outcome.is_empty() { self.title.clone() } else { format!("{}: {}", self.title, self.outcome) }
    }

    /// The sentences that go under the heading.
    pub fn remarks(&self) -> Vec<String> {
        self.reasons.iter().chain(&self.caption).cloned().chain(self.checked.as_ref().err().map(sentence)).collect()
    }
}

/// With a capital and a full stop.
pub(crate) fn sentence(clause: impl ToString) -> String {
    let mut text = clause.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text + "."
}

/// The signs with their meanings, in rows no wider than `width`.
pub(super) fn key(entries: &[(Mark, String)], width: f64) -> Canvas {
    let entry = |(mark, meaning): &(Mark, String)| {
        let swatch = mark.fill.filter(|_| mark.paths.is_empty());
        let swatch = swatch.map(|colour| format!("<path d='M-.4-.4h.8v.8h-.8z' fill='{colour}'/>"));
        let paths = mark.paths.iter().map(|(glyph, attributes)| format!("<path d='M0 0{glyph}' {attributes}/>"));
        let shapes =
            format!("<g transform='translate(9 8.5) scale(19)'>{}</g>", paths.chain(swatch).collect::<String>());
        let mut entry = Canvas { width: 18.0, height: 18.0, shapes, labels: vec![] };
        entry.place(&Canvas::paragraph(meaning, width - 24.0, 12.0, INK), 24.0, 0.0);
        entry
    };
    Canvas::flow(entries.iter().map(entry), width, (14.0, 4.0))
}
