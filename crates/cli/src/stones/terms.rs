//! The optima of a range of boards as a b-file, and of two ranges as a table.

use std::ops::RangeInclusive;

use linefree::Report;
use linefree::stones::{Status, StonesAnswer, StonesProblem};

use super::board::Series;
use super::output_file::OutputFile;
use crate::exit::{Exit, Outcome, refuse};
use crate::output::Output;
use crate::session::Session;

/// The heading of a table's first column.
const CORNER: &str = "m\\n";
const MAX_COLUMNS: usize = 1000;

pub struct Terms<'a, 'b> {
    pub solve: &'a dyn Fn(&StonesProblem) -> Outcome<StonesAnswer>,
    /// Whether a term counts the stones that stay.
    pub kept: bool,
    pub json: bool,
    pub session: &'a Session,
    pub file: &'a mut OutputFile<'b>,
}

/// The least and the most that a term may be, which are equal once it is proved.
struct Term {
    between: [u128; 2],
    is_proved: bool,
    report: Report,
}

impl Terms<'_, '_> {
    pub fn print(mut self, series: Series) -> Outcome {
        let first: Vec<usize> = series.sizes.ranges.iter().map(|range| *range.start()).collect();
        caveat(&series.board(&first)?).inspect(|caveat| self.session.remark(caveat));
        match series.sizes.ranges.clone().as_slice() {
            [rows, columns] => self.table(&series, rows, columns),
            _ => self.b_file(series),
        }
    }

    /// Solves a board, and prints its JSON if that is wanted.
    fn term(&mut self, problem: &StonesProblem, output: &Output) -> Outcome<Term> {
        self.file.validate_box(&problem.shape)?;
        let answer = (self.solve)(problem)?;
        let term = |removed: u64| problem.kept(removed).filter(|_| self.kept).unwrap_or(removed.into());
        let mut between = [answer.removed, answer.lower_bound].map(|removed| term(removed.unwrap_or(0)));
        between.sort_unstable();
        let (is_proved, report) = (answer.status == Status::Optimal, Report::from(answer));
        self.file.add(report.clone());
        if self.json {
            output.result(&report, None)?;
        }
        Ok(Term { between, is_proved, report })
    }

    /// Stops at the first size that is not proved, since a b-file has no gaps.
    fn b_file(&mut self, series: Series) -> Outcome {
        let output = Output::new();
        for board in series.terms()? {
            let (n, problem) = board?;
            let Term { between: [least, most], is_proved, report } = self.term(&problem, &output)?;
            if !is_proved {
                self.session.remark(format!("stopped: term {n} is not proved; it lies between {least} and {most}"));
                return Ok(Exit::Stopped);
            } else if !self.json {
                output.result(&report, Some(&format_args!("{n} {least}")))?;
            }
        }
        Ok(Exit::Answered)
    }

    /// An entry that is not proved gives both its ends.
    fn table(&mut self, series: &Series, rows: &RangeInclusive<usize>, columns: &RangeInclusive<usize>) -> Outcome {
        let (output, mut exit, json) = (Output::new(), Exit::Answered, self.json);
        let cells = series.board(&[*rows.end(), *columns.end()])?.kept(0).unwrap_or(u128::MAX);
        let (first, width) = (rows.end().to_string().len().max(CORNER.len()), cells.to_string().len());
        let print = |name: &str, entries: Vec<String>| {
            let entries: String = entries.iter().map(|entry| format!("  {entry:>width$}")).collect();
            if json {
                Ok(())
            } else {
                output.line(format_args!("{name:>first$}{entries}")).and_then(|()| output.flush())
            }
        };
        if columns.clone().nth(MAX_COLUMNS).is_some() {
            return refuse(format!("a table has up to {MAX_COLUMNS} columns"));
        }
        print(CORNER, columns.clone().map(|n| n.to_string()).collect())?;
        for m in rows.clone() {
            let mut entries = vec![];
            for n in columns.clone() {
                let Term { between: [least, most], is_proved, .. } = self.term(&series.board(&[m, n])?, &output)?;
                entries.push(if is_proved { least.to_string() } else { format!("{least}..{most}") });
                exit = if is_proved { exit } else { Exit::Stopped };
                if self.session.budget.exhausted() && (m, n) != (*rows.end(), *columns.end()) {
                    print(&m.to_string(), entries)?;
                    self.session.remark(format!("stopped: the table ends at {m}x{n}"));
                    return Ok(Exit::Stopped);
                }
            }
            print(&m.to_string(), entries)?;
        }
        if exit == Exit::Stopped {
            self.session.remark("an entry such as 23..24 is not proved, and lies between those two");
        }
        Ok(exit)
    }
}

/// What to say of an optimum that is printed as a bare number.
pub fn caveat(problem: &StonesProblem) -> Option<String> {
    problem.symmetry.map(|symmetry| format!("note: optimal only among the boards with symmetry {symmetry}"))
}
