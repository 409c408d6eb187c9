//! A figure as a page. Each layer is a picture of its own and all words are HTML, so that a narrow screen wraps them.

use itertools::Itertools;
use linefree_model::text::sentence;
use serde_json::Value;

use super::board::LEAST_PITCH_FOR_SIGNS;
use super::canvas::{Canvas, escape};
use super::figure::Figure;
use super::panel::{Panel, Topic};
use super::pointing::Pointing;
use super::{DrawOptions, page, paper};

/// A layer shrinks to fit the screen until its cells have this many pixels, and then scrolls.
const LEAST_PITCH: usize = 16;
const SCRIPT: &str = concat!(include_str!("page/result.js"), include_str!("page/pointing.js"));

pub(super) fn html(figure: &Figure, title: &str, options: &DrawOptions) -> String {
    let sentences = |clauses: &[String]| clauses.iter().map(sentence).collect_vec();
    let svg = |canvas: &Canvas, attributes: &str| options.style.applied(canvas.clone()).inline_svg(attributes);
    let mut body =
        figure.remarks.iter().map(|remark| format!("<p class=\"caption\">{}</p>\n", escape(remark))).join("");
    body.extend(sentences(&figure.notes).iter().map(|note| page::note(note)));
    body += "<p id=\"switches\"></p>\n<div id=\"picture\">\n";
    for panel in &figure.panels {
        let words = |tag: &str, text: &str| {
            if text.is_empty() { String::new() } else { format!("<{tag}>{}</{tag}>", escape(text)) }
        };
        let layers = panel.layers.iter().map(|layer| svg(layer, &sizing(panel, layer))).join("");
        let (title, caption, topic) = (words("h2", &panel.title), words("figcaption", &panel.caption), topic(panel));
        body +=
            &format!("<figure data-topic=\"{topic}\">{title}<div class=\"layers\">{layers}</div>{caption}</figure>\n");
    }
    body += "<ul id=\"key\" class=\"caption\">";
    for (panel, (mark, meaning)) in figure.key() {
        let swatch = svg(&paper::swatch(mark), "aria-hidden=\"true\"");
        body += &format!("<li data-topic=\"{}\">{swatch}{}</li>", topic(panel), escape(meaning));
    }
    body += "</ul></div>\n";
    if figure.pointing.is_some() {
        body += "<p id=\"pointed\" role=\"status\"></p>\n";
    }
    body += &page::section("Verified by the checker", &sentences(&figure.verdict.checked));
    body += &page::section("Computed again", &sentences(&figure.verdict.recomputed));
    body += &page::section("Not verified", &sentences(&figure.verdict.unchecked));
    let data = figure.pointing.as_ref().map_or(Value::Null, Pointing::data);
    options.restyle(&page::assemble(title, &body, &data, SCRIPT))
}

fn topic(panel: &Panel) -> &'static str {
    match panel.topic {
        Topic::Board => "board",
        Topic::Bound => "bound",
        Topic::Crystal => "crystal",
    }
}

fn sizing(panel: &Panel, layer: &Canvas) -> String {
    match panel.pitch {
        // Nobody points at such cells, and the whole is what they show.
        ..LEAST_PITCH_FOR_SIGNS => "role=\"img\" class=\"dense\"".into(),
        pitch => {
            // Few stones form a pattern only when all are in view.
            let least_pitch = if panel.is_nearly_bare { LEAST_PITCH_FOR_SIGNS } else { LEAST_PITCH };
            let least = layer.width * pitch.min(least_pitch) as f64 / pitch as f64;
            format!("role=\"img\" style=\"min-width: {}px\"", least.ceil() + 2.0)
        }
    }
}
