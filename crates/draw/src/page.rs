//! The frame of a self-contained HTML page. Its policy forbids every request to the network.

use itertools::Itertools;
use serde_json::Value;

use super::canvas::escape;

/// `body` is HTML and `script` is ours. `title` and the strings in `data` may be anyone's.
pub(super) fn assemble(title: &str, body: &str, data: &Value, script: &str) -> String {
    let (title, data) = (escape(title), data.to_string().replace('<', "\\u003c"));
    filled(include_str!("page/page.html"), [&title, include_str!("page/page.css"), &title, body, &data, script])
}

/// A template with one filling for each `@@`. It is cut once, so that nothing filled in is ever taken for a slot.
pub(super) fn filled<const SLOTS: usize>(template: &str, fillings: [&str; SLOTS]) -> String {
    template.split("@@").interleave(fillings).collect()
}

pub(super) fn note(text: &str) -> String {
    format!("<p class=\"note\">{}</p>\n", escape(text))
}

/// Nothing if there are no items.
pub(super) fn section(heading: &str, items: &[String]) -> String {
    let paragraphs: String = items.iter().map(|item| format!("<p>{}</p>", escape(item))).collect();
    if items.is_empty() {
        paragraphs
    } else {
        format!("<section class=\"facts\"><h2>{heading}</h2>{paragraphs}</section>\n")
    }
}
