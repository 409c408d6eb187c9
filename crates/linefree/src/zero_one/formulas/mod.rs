//! The model as a paper states it: a few formulas in LaTeX, each with the range of its indices.

mod queens;
mod stones;

use itertools::Itertools;
use linefree_model::Shape;
use linefree_run::{Error, Result};

use super::Subject;

/// The most cells that the sets of a model may list.
const MAX_LISTED: usize = 5000;

/// `\@nodocument` is `\relax` from `\begin{document}` on.
const OPENING: &str = r"% A 0-1 model from linefree. Compile it as it is, or \input it. It needs no package.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\linefreebegin{}\def\linefreeend{}%
\else
  \def\linefreebegin{\documentclass{article}\pagestyle{empty}\begin{document}}%
  \def\linefreeend{\end{document}}%
\fi
\linefreebegin
";

#[derive(Default)]
struct Formulas {
    /// What the variables mean.
    preface: String,
    /// Each formula, with the word before it and the range after it.
    lines: Vec<[String; 3]>,
    /// Sentences that define what the formulas name.
    definitions: Vec<String>,
    listed: usize,
}

impl Formulas {
    fn aim(&mut self, verb: &str, formula: String) {
        self.lines.push([verb.into(), formula, String::new()]);
    }

    fn require(&mut self, formula: impl Into<String>, range: impl Into<String>) {
        let is_first = self.lines.iter().all(|[word, ..]| word != "subject to");
        self.lines.push([if is_first { "subject to" } else { "" }.into(), formula.into(), range.into()]);
    }

    /// Defines the set `name` by its cells, which count from 0 here and from 1 in the text.
    fn list(&mut self, name: &str, meaning: &str, cells: impl Iterator<Item = Vec<usize>>) -> Result<()> {
        let cells = cells
            .take(MAX_LISTED + 1)
            .map(|cell| format!("$({})$", cell.iter().map(|at| at + 1).join(",")))
            .collect_vec();
        self.listed += cells.len();
        if self.listed > MAX_LISTED {
            return Err(Error::TooLarge(format!("formulas list up to {MAX_LISTED} given cells; write LP for more")));
        }
        self.definitions.push(format!(
            "The set ${name}$ has {meaning}: {}.",
            cells.chunks(8).map(|some| some.join(", ")).join(",\n")
        ));
        Ok(())
    }
}

pub(super) fn latex(subject: &Subject) -> Result<String> {
    let Formulas { preface, lines, definitions, .. } = match subject {
        Subject::Queens { problem } => queens::of_puzzle(problem)?,
        Subject::Most { problem, at_least } => queens::of_most(&problem.shape, *at_least),
        Subject::Stones { problem, at_most } => stones::of(problem, *at_most)?,
    };
    let line =
        |[word, formula, range]: &[String; 3]| format!("  \\mbox{{{word}}} & \\displaystyle {formula} & {range}");
    let array = format!(
        "\\[\\begin{{array}}{{r@{{\\quad}}l@{{\\qquad}}l}}\n{}\n\\end{{array}}\\]",
        lines.iter().map(line).join(" \\\\[1ex]\n")
    );
    let definitions: String = definitions.iter().map(|sentence| format!("{sentence}\n")).collect();
    Ok(format!("{OPENING}{preface}\n{array}\n{{\\raggedright\n{definitions}\\par}}\n\\linefreeend\n"))
}

/// The letter for each axis of a box of up to three.
fn indices(shape: &Shape) -> Option<&'static [&'static str]> {
    [&["j"][..], &["i", "j"], &["h", "i", "j"]].get(shape.dimensions() - 1).copied()
}

fn size(shape: &Shape) -> String {
    format!("${}$", shape.sides().iter().join(" \\times "))
}

/// What stands for any cell: `i,j`, or in many dimensions `c`.
fn any_cell(shape: &Shape) -> String {
    indices(shape).map_or("c".into(), |indices| indices.join(","))
}

/// The sum of all variables.
fn total(letter: char, shape: &Shape) -> String {
    let sum = |(index, side): (&&str, &usize)| format!("\\sum_{{{index}=1}}^{{{side}}}");
    let sums = indices(shape)
        .map_or("\\sum_{c}".into(), |indices| indices.iter().zip(shape.sides()).map(sum).collect::<String>());
    format!("{sums} {letter}_{{{}}}", any_cell(shape))
}

fn binary(letter: char, shape: &Shape) -> String {
    format!("{letter}_{{{}}} \\in \\{{0,1\\}}", any_cell(shape))
}

fn between(first: impl std::fmt::Display, index: &str, last: impl std::fmt::Display) -> String {
    format!("{first} \\le {index} \\le {last}")
}
