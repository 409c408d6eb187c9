//! A picture in pixels, as SVG shapes with lettering on top.
//!
//! The lettering is kept apart, because LaTeX sets it in the document's own font.

use std::fmt::Write;

use super::font;

#[derive(Clone, Copy, Debug)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Label {
    pub text: String,
    /// The anchor, halfway up the capitals.
    pub at: (f64, f64),
    pub anchor: Anchor,
    pub size: f64,
    pub colour: &'static str,
}

impl Label {
    pub fn baseline(&self) -> (f64, f64) {
        (self.at.0, self.at.1 + 0.35 * self.size)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Canvas {
    pub width: f64,
    pub height: f64,
    pub shapes: String,
    pub labels: Vec<Label>,
}

impl Canvas {
    pub const MARGIN: f64 = 16.0;

    /// Lays `other` with its corner at (x, y), and grows to hold it.
    pub fn place(&mut self, other: &Self, x: f64, y: f64) {
        if !other.shapes.is_empty() {
            let _ = writeln!(self.shapes, "<g transform='translate({x} {y})'>{}</g>", other.shapes);
        }
        let moved = other.labels.iter().map(|label| Label { at: (label.at.0 + x, label.at.1 + y), ..label.clone() });
        self.labels.extend(moved);
        (self.width, self.height) = (self.width.max(x + other.width), self.height.max(y + other.height));
    }

    pub fn scaled(mut self, factor: f64) -> Self {
        for label in &mut self.labels {
            (label.at, label.size) = ((label.at.0 * factor, label.at.1 * factor), label.size * factor);
        }
        if factor != 1.0 && !self.shapes.is_empty() {
            self.shapes = format!("<g transform='scale({factor})'>{}</g>", self.shapes);
        }
        Self { width: self.width * factor, height: self.height * factor, ..self }
    }

    pub fn append(&mut self, other: &Self, gap: f64) {
        if other.height > 0.0 {
            self.place(other, 0.0, self.height + gap);
        }
    }

    /// Lays `parts` in reading order, in rows no wider than `width`.
    pub fn flow(parts: impl IntoIterator<Item = Self>, width: f64, gap: (f64, f64)) -> Self {
        let (mut whole, mut x, mut y) = (Self::default(), 0.0, 0.0);
        for part in parts {
            if x > 0.0 && x + part.width > width {
                (x, y) = (0.0, whole.height + gap.1);
            }
            whole.place(&part, x, y);
            x += part.width + gap.0;
        }
        whole
    }

    /// Lays `parts` in reading order, in columns of equal width.
    pub fn table(mut parts: Vec<Self>, across: usize, gap: (f64, f64)) -> Self {
        let width = parts.iter().map(|part| part.width.ceil()).fold(0.0, f64::max);
        parts.iter_mut().for_each(|part| part.width = width);
        Self::flow(parts, across as f64 * (width + gap.0), gap)
    }

    /// Text broken into lines at its spaces.
    pub fn paragraph(text: &str, width: f64, size: f64, colour: &'static str) -> Self {
        let mut lines: Vec<String> = vec![];
        for word in clip(text, 600).split_whitespace().map(|word| clip(word, 60)) {
            // A short last word, such as a number, may overhang rather than stand alone.
            let stays = word.len() <= 4 && word.ends_with('.');
            match lines.last_mut() {
                Some(line) if stays || font::width(&format!("{line} {word}"), size) <= width => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word),
            }
        }
        let mut paragraph = Self::default();
        for text in lines {
            // Readers' fonts may run a little wider than ours.
            paragraph.width = paragraph.width.max((1.04 * font::width(&text, size)).ceil());
            let at = (0.0, paragraph.height + 0.7 * size);
            paragraph.labels.push(Label { text, at, anchor: Anchor::Start, size, colour });
            paragraph.height += (1.4 * size).round();
        }
        paragraph
    }

    /// A file, with a white margin.
    pub fn svg(&self, title: &str) -> String {
        let ((width, height), title, margin) = (self.outer_size(), escape(title), Self::MARGIN);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\">\n<title>{title}</title>\n\
             <rect width='{width}' height='{height}' fill='#fff'/>\n\
             <g transform='translate({margin} {margin})'>{}</g></svg>\n",
            self.elements()
        )
    }

    /// An element of a page, with a pixel all round for the outer half of a frame's line.
    pub fn inline_svg(&self, attributes: &str) -> String {
        let (width, height) = (self.width.ceil() + 2.0, self.height.ceil() + 2.0);
        format!(
            "<svg width='{width}' height='{height}' viewBox='-1 -1 {width} {height}' {attributes}>{}</svg>",
            self.elements()
        )
    }

    pub fn outer_size(&self) -> (f64, f64) {
        ((self.width + 2.0 * Self::MARGIN).ceil(), (self.height + 2.0 * Self::MARGIN).ceil())
    }

    fn elements(&self) -> String {
        let mut svg = format!("<g fill='none' stroke-linecap='round' stroke-linejoin='round'>\n{}</g>\n", self.shapes);
        svg += "<g font-family='Helvetica, Arial, sans-serif'>\n";
        for label @ Label { text, anchor, size, colour, .. } in &self.labels {
            let anchor = ["", " text-anchor='middle'", " text-anchor='end'"][*anchor as usize];
            let ((x, y), text) = (label.baseline(), escape(text));
            let _ = writeln!(
                svg,
                "<text x='{x:.1}' y='{y:.1}' font-size='{size:.1}' fill='{colour}'{anchor}>{text}</text>"
            );
        }
        svg + "</g>"
    }
}

/// At most `letters` of `text`, with three dots for the rest.
pub(super) fn clip(text: &str, letters: usize) -> String {
    text.char_indices().nth(letters).map_or(text.into(), |(end, _)| format!("{}...", &text[..end]))
}

/// Text that stays text in XML and in HTML. Characters that XML forbids become U+FFFD.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\'' => escaped += "&#39;",
            _ if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') => escaped.push('\u{fffd}'),
            _ => escaped.push(letter),
        }
    }
    escaped
}
