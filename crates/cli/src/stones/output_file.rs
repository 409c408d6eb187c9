//! The `-o` option of `stones solve`: a picture, the board as a set, or the results themselves.

use std::path::{Path, PathBuf};

use linefree::stones::{self, SetFormat};
use linefree::{Report, Shape};

use crate::exit::{Outcome, refuse, refuse_options};
use crate::output::remark;
use crate::picture::{Picture, validate_place};
use crate::saving::save;
use crate::session::Session;

pub const HELP: &str = "Also write a picture (.svg, .png, .pdf, .tex, .html), the stones that stay (.csv, .rle), \
    a hitting set (.sol), or all results as --json prints them (.json)";

pub struct OutputFile<'a> {
    picture: &'a Picture,
    kind: Kind,
    results: Vec<Report>,
}

enum Kind {
    /// Or no file at all.
    Picture,
    Set(PathBuf, SetFormat),
    Results(PathBuf),
}

fn holds_results(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json") || ending.eq_ignore_ascii_case("jsonl"))
}

impl<'a> OutputFile<'a> {
    /// Refuses a file that cannot be written, before the work starts.
    pub fn new(picture: &'a Picture) -> Outcome<Self> {
        let kind = match picture.path().map(|path| (path, SetFormat::of_path(path))) {
            Some((path, Some(format))) => Kind::Set(path.into(), format),
            Some((path, None)) if holds_results(path) => Kind::Results(path.into()),
            Some((path, None)) if picture.format().is_none() => {
                let endings =
                    ".pdf, .tex, .svg, .png or .html, a set's in .csv, .rle or .sol, and that of results in .json";
                return refuse(format!("{}: a picture's name ends in {endings}", path.display()));
            }
            _ => Kind::Picture,
        };
        match &kind {
            Kind::Picture => picture.validate()?,
            Kind::Set(path, _) | Kind::Results(path) => {
                refuse_options(&picture.given_looks(), "to a file that is no picture")?;
                validate_place(path)?;
            }
        }
        Ok(Self { picture, kind, results: vec![] })
    }

    /// The option, as `refuse_options` takes it, if the file has room for only one board.
    pub fn of_one_board(&self) -> (&'static str, bool) {
        ("-o with .csv, .rle or .sol", matches!(self.kind, Kind::Set(..)))
    }

    /// Refuses a box that the file cannot show.
    pub fn validate_box(&self, shape: &Shape) -> Outcome<()> {
        match self.kind {
            Kind::Set(_, format) => Ok(format.validate(shape)?),
            _ => self.picture.validate_dimensions(shape.dimensions()),
        }
    }

    pub fn add(&mut self, result: Report) {
        match self.kind {
            Kind::Picture => self.picture.collect(&mut self.results, result),
            _ => self.results.push(result),
        }
    }

    /// Writes the file, once the work has come to its `end`. The results so far are kept even if that is an error.
    pub fn save(&self, end: Outcome, session: &Session) -> Outcome {
        let first = self.results.first().and_then(Report::stones_answer);
        match &self.kind {
            Kind::Results(path) if first.is_some() => save(path.display(), session.time_to_save(), |budget| {
                Ok(linefree::write_file_within(path, budget, |file| {
                    self.results.iter().try_for_each(|result| writeln!(file, "{}", result.to_json()))
                })?)
            })?,
            Kind::Set(path, _) if end.is_ok() => match first.filter(|answer| answer.removed.is_some()) {
                Some(answer) => save(path.display(), session.time_to_save(), |budget| {
                    Ok(stones::write_set_within(answer, path, budget)?)
                })?,
                None => remark(format!("{} is not written: there is no board", path.display())),
            },
            Kind::Picture if end.is_ok() => self.picture.save(&self.results, session)?,
            _ => {}
        }
        end
    }
}
