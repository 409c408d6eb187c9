//! The `-o` option of the solving commands.

use std::path::{Path, PathBuf};

use clap::Args;
use linefree::Report;
use linefree::draw::{DrawOptions, Drawing, MAX_BOARDS, PictureFormat, puzzle_page};
use linefree::queens::QueensProblem;

use crate::exit::{Outcome, refuse};
use crate::output::remark;
use crate::saving;
use crate::session::Session;

#[derive(Args)]
pub struct Picture {
    /// Also draw the result, as .svg, .png or .html
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Picture {
    pub fn wanted(&self) -> bool {
        self.output.is_some()
    }

    pub fn at(path: Option<PathBuf>) -> Self {
        Self { output: path }
    }

    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    pub fn is_page(&self) -> bool {
        self.path().is_some_and(|path| PictureFormat::of(path).ok() == Some(PictureFormat::Html))
    }

    /// Writes the page on which a puzzle is played.
    pub fn save_playable(&self, puzzle: &QueensProblem, session: &Session) -> Outcome<()> {
        let Some(path) = self.path() else { return Ok(()) };
        let page = puzzle_page(puzzle, &session.budget)?;
        saving::save(path.display(), session.time_to_save(), |budget| {
            Ok(linefree::write_file_within(path, budget, |file| file.write_all(page.as_bytes()))?)
        })
    }

    /// Refuses a file that cannot be drawn, before the work starts.
    pub fn validate(&self) -> Outcome<()> {
        self.output.as_deref().map_or(Ok(()), validate)
    }

    /// Keeps a result for the picture. One more than `MAX_BOARDS` shows that a list is longer.
    pub fn collect(&self, results: &mut Vec<Report>, result: Report) {
        if self.wanted() && results.len() <= MAX_BOARDS {
            results.push(result);
        }
    }

    /// Draws the results, if a picture was asked for.
    pub fn save(&self, results: &[Report], session: &Session) -> Outcome<()> {
        match &self.output {
            Some(path) if results.is_empty() => {
                remark(format!("{} is not written: there is no board to draw", path.display()))
            }
            Some(path) => saving::save(path.display(), session.time_to_save(), |budget| {
                Ok(Drawing::of_reports(results, &DrawOptions::default())?.save_within(path, budget)?)
            })?,
            None => {}
        }
        Ok(())
    }
}

pub fn validate(path: &Path) -> Outcome<()> {
    PictureFormat::of(path)?;
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => refuse(format!("{}: there is no folder {}", path.display(), folder.display())),
        None => Ok(linefree::check_writable(path)?),
    }
}
