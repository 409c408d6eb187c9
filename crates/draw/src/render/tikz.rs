//! A picture as TikZ. The file can be `\input` into a document that loads TikZ, or compiled by itself.

use std::fmt::Write;

use itertools::Itertools;
use linefree_run::{Error, Result};
use tiny_skia::Point;

use super::paths::{Painted, Segment, painted};
use super::tree::POINTS;
use crate::canvas::{Canvas, Label};

/// These take about 3 of the 5 million words of pdfTeX's memory. A label weighs as many segments as the second figure.
const MAX_SEGMENTS: (usize, usize) = (60_000, 10);
/// TeX has no length over 16,383 points, and computes with sums of them.
const MAX_POINTS: f64 = 4000.0;
/// TikZ takes time with the square of a path's length, so a long one is cut where the pen lifts.
const SEGMENTS_A_PATH: usize = 30;

/// `\@nodocument` is `\relax` from `\begin{document}` on.
const OPENING: &str = r"% A figure from linefree. Compile it as it is, or \input it after \usepackage{tikz}.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\linefreebegin{}\def\linefreeend{}%
\else
  \def\linefreebegin{\documentclass{article}\usepackage[margin=1cm]{geometry}\usepackage{tikz}%
    \pagestyle{empty}\begin{document}\noindent}%
  \def\linefreeend{\end{document}}%
\fi
\linefreebegin
% It shrinks to fit the line and the page.
\begingroup\setbox0=\hbox{%
";
const CLOSING: &str = r"\end{tikzpicture}}%
\ifdim\wd0>\linewidth\setbox0=\hbox{\resizebox{\linewidth}{!}{\box0}}\fi
\ifdim\ht0>.9\textheight\setbox0=\hbox{\resizebox{!}{.9\textheight}{\box0}}\fi
\mbox{\box0}\endgroup
\linefreeend
";

pub(crate) fn tikz(canvas: &Canvas) -> Result<String> {
    // What a document's fonts may lack is drawn from ours, as outlines.
    let (typeset, outlined): (Vec<Label>, _) =
        canvas.labels.iter().cloned().partition(|label| label.text.bytes().all(|byte| (b' '..=b'~').contains(&byte)));
    let paths = painted(&Canvas { labels: outlined, ..canvas.clone() })?;
    if paths.iter().map(|path| path.segments.len()).sum::<usize>() + MAX_SEGMENTS.1 * typeset.len() > MAX_SEGMENTS.0 {
        let most = MAX_SEGMENTS.0;
        return Err(Error::TooLarge(format!(
            "this picture has over {most} strokes, too many for TeX; write it as PDF"
        )));
    }
    let (width, height) = canvas.outer_size();
    let unit = POINTS.min(MAX_POINTS / width.max(height));
    let mut tex = String::from(OPENING);
    let font = r"font=\normalfont\sffamily\fontsize{10}{12}\selectfont";
    let _ =
        writeln!(tex, "\\begin{{tikzpicture}}[x={unit:.4}pt, y=-{unit:.4}pt, line join=round, inner sep=0pt, {font}]");
    let _ = writeln!(tex, "\\useasboundingbox (0,0) rectangle ({width},{height});");
    paths.iter().for_each(|path| paint(path, unit as f32, &mut tex));
    for label in &typeset {
        let ((x, y), anchor) = (label.baseline(), ["base west", "base", "base east"][label.anchor as usize]);
        let (x, y, scale) = (x + Canvas::MARGIN, y + Canvas::MARGIN, label.size * unit / 10.0);
        let (colour, text) = (colour(crate::marks::parts_of(label.colour)), escape(&label.text));
        let _ =
            writeln!(tex, "\\node[anchor={anchor}, scale={scale:.3}, text={colour}] at ({x:.1},{y:.1}) {{{text}}};");
    }
    Ok(tex + CLOSING)
}

fn colour([red, green, blue]: [u8; 3]) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

fn paint(path: &Painted, unit: f32, tex: &mut String) {
    let colour = colour([path.colour.red, path.colour.green, path.colour.blue]);
    let mut style = match &path.pen {
        None => format!("fill={colour}"),
        Some(pen) => {
            let cap = if pen.is_round { "round" } else { "butt" };
            format!("draw={colour}, line width={:.2}pt, line cap={cap}", pen.width * unit)
        }
    };
    if let Some(pen) = path.pen.as_ref().filter(|pen| !pen.dashes.is_empty()) {
        let dashes = ["on", "off"].iter().cycle().zip(&pen.dashes);
        style += &format!(
            ", dash pattern={}",
            dashes.map(|(state, length)| format!("{state} {:.2}pt", length * unit)).join(" ")
        );
    }
    if path.opacity < 1.0 {
        style += &format!(", opacity={:.2}", path.opacity);
    }
    let at = |point: &Point| format!("({:.2},{:.2})", point.x, point.y);
    let mut length = 0;
    let _ = write!(tex, "\\path[{style}]");
    for segment in &path.segments {
        length += 1;
        let _ = match segment {
            // A filled path stays whole, since its parts may be each other's holes.
            Segment::Move(to) if length > SEGMENTS_A_PATH && path.pen.is_some() => {
                length = 0;
                write!(tex, ";\n\\path[{style}] {}", at(to))
            }
            Segment::Move(to) => write!(tex, "\n  {}", at(to)),
            Segment::Line(to) => write!(tex, " -- {}", at(to)),
            Segment::Curve([a, b, to]) => write!(tex, " .. controls {} and {} .. {}", at(a), at(b), at(to)),
            Segment::Close => write!(tex, " -- cycle"),
        };
    }
    *tex += ";\n";
}

/// Printable ASCII that stays text. Only the typewriter font has every such character at its own number.
pub fn escape(text: &str) -> String {
    let letter = |letter: char| match letter {
        _ if letter.is_ascii_alphanumeric() || " .,()/+=*[]".contains(letter) => letter.to_string(),
        // These could form ligatures, or be commands in some languages.
        '-' | ':' | ';' | '!' | '?' | '\'' => format!("{{\\char{}}}", letter as u32),
        _ => format!("{{\\ttfamily\\char{}}}", letter as u32),
    };
    text.chars().map(letter).collect()
}
