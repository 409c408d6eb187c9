//! The options that settle how a file is read, for either puzzle.

use clap::Args;
use linefree::Problem;
use linefree::read::{Layout, Puzzle, ReadOptions, Source, Symbols};

use crate::exit::{Outcome, refuse, refuse_options};
use crate::output::remark;

#[derive(Args, Default)]
pub struct Reading {
    /// What the signs of a drawing mean: queen, stone, empty, blocked or fixed, as in "*=blocked,x=empty"
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    symbols: Option<Symbols>,
    /// What a file's rows are, where that cannot be told: drawing, boards (several drawings), regions, columns,
    /// squares or side
    #[arg(long)]
    layout: Option<Layout>,
    /// Pass over this key of a file, although it may hold a constraint; may be repeated
    #[arg(long, value_name = "NAME")]
    skip_key: Vec<String>,
}

impl Reading {
    pub fn add_to(&self, options: &mut ReadOptions) {
        (options.symbols, options.layout) = (self.symbols.clone().unwrap_or_default(), self.layout);
        options.skip_keys.clone_from(&self.skip_key);
    }

    pub fn refuse_for_size(&self) -> Outcome<()> {
        let given = [
            ("--symbols", self.symbols.is_some()),
            ("--layout", self.layout.is_some()),
            ("--skip-key", !self.skip_key.is_empty()),
        ];
        refuse_options(&given, "to a board given by size")
    }
}

/// The problems of a file, after the remarks on its reading.
pub fn problems(source: &Source, puzzle: Puzzle, options: &ReadOptions, quiet: bool) -> Outcome<Vec<Problem>> {
    let read = linefree::read::read_problems(source, puzzle, options)?;
    tell(&read.remarks, quiet);
    Ok(read.problems)
}

pub fn tell(remarks: &[String], quiet: bool) {
    remarks.iter().filter(|_| !quiet).for_each(|text| remark(format_args!("note: {text}")));
}

/// The one problem of a command that has no answer for each of several.
pub fn only<T>(problems: Vec<T>) -> Outcome<T> {
    match <[T; 1]>::try_from(problems) {
        Ok([problem]) => Ok(problem),
        Err(all) => refuse(format!("the file holds several boards ({}), and one is needed", all.len())),
    }
}

/// Refuses the options that are about one board, if there are several.
pub fn refuse_for_several<T>(problems: &[T], options: &[(&str, bool)]) -> Outcome<()> {
    refuse_options(if problems.len() > 1 { options } else { &[] }, "to a file of several boards")
}

/// What goes before a remark on the board at this index: its number, if there are several.
pub fn numbering<T>(problems: &[T], index: usize) -> String {
    if problems.len() > 1 { format!("puzzle {}: ", index + 1) } else { String::new() }
}
