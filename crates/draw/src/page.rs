//! The frame of a self-contained HTML page. Its policy forbids every request to the network.

use serde_json::Value;

use super::canvas::escape;

/// `body` is HTML and `script` is ours. `title` and the strings in `data` may be anyone's.
pub(super) fn assemble(title: &str, body: &str, data: &Value, script: &str) -> String {
    let (title, data) = (escape(title), data.to_string().replace('<', "\\u003c"));
    // The template is cut once, so that nothing filled in is ever taken for a slot.
    let fillings = [&title, include_str!("page/page.css"), &title, body, &data, script, ""];
    include_str!("page/page.html").split("@@").zip(fillings).flat_map(|(fixed, filling)| [fixed, filling]).collect()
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
