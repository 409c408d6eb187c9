//! Printing and drawing the puzzles that `generate` and `repair` make.

use std::path::PathBuf;

use clap::Args;
use linefree::Report;
use linefree::draw::{Excerpt, MAX_BOARDS, generated_page};
use linefree::queens::{GeneratedPuzzle, QueensSolution};

use crate::exit::{Outcome, refuse};
use crate::output::Output;
use crate::picture::Picture;
use crate::session::Session;

#[derive(Args)]
pub struct PuzzleFlags {
    /// Print an address of puzz.link in place of the grid
    #[arg(long, conflicts_with = "json")]
    pub link: bool,
    #[command(flatten)]
    picture: Picture,
    /// Draw the solutions in this file
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
}

/// The puzzles so far.
pub struct Batch<'a> {
    flags: &'a PuzzleFlags,
    answers: Picture,
    json: bool,
    /// How many are wanted, and how many there are.
    count: usize,
    pub made: usize,
    output: Output,
    posed: Vec<Report>,
    solved: Vec<Report>,
}

impl PuzzleFlags {
    /// Refuses the pictures that cannot be written of so many puzzles.
    pub fn batch(&self, count: usize, json: bool) -> Outcome<Batch<'_>> {
        let answers = match &self.answers {
            Some(named) => self.picture.at(Some(named.clone())),
            None => self.picture.beside(self.beside_sheet(count), "name the file for the answers with --answers"),
        };
        self.picture.validate()?;
        self.picture.validate_dimensions(2)?;
        answers.validate()?;
        if answers.wanted() && answers.path() == self.picture.path() {
            return refuse("the puzzles and their answers need a file each");
        } else if answers.wanted() && count > MAX_BOARDS {
            return refuse(format!("a sheet holds up to {MAX_BOARDS} puzzles, not {count}"));
        }
        Ok(Batch { flags: self, answers, json, count, made: 0, output: Output::new(), posed: vec![], solved: vec![] })
    }

    /// For several puzzles that are drawn in `sheet.svg`, the name `sheet-answers.svg`.
    fn beside_sheet(&self, count: usize) -> Option<PathBuf> {
        let sheet = self.picture.path().filter(|_| count > 1)?;
        let mut name = sheet.file_stem()?.to_os_string();
        name.push("-answers.");
        name.push(sheet.extension()?);
        Some(sheet.with_file_name(name))
    }
}

impl Batch<'_> {
    pub fn add(&mut self, puzzle: GeneratedPuzzle) -> Outcome<()> {
        if self.flags.link {
            self.output.line(puzzle.problem.link()?)?;
        } else if !self.json {
            self.output.line(format_args!("{}{puzzle}", if self.made > 0 { "\n" } else { "" }))?;
        }
        self.answers
            .collect(&mut self.solved, QueensSolution::new(puzzle.problem.clone(), puzzle.columns.clone()).into());
        let report = Report::from(puzzle);
        if self.json {
            self.output.json(&report)?;
        }
        self.flags.picture.collect(&mut self.posed, report);
        self.made += 1;
        Ok(())
    }

    pub fn flush(&self) -> Outcome<()> {
        Ok(self.output.flush()?)
    }

    pub fn save(&self, session: &Session) -> Outcome<()> {
        self.flush()?;
        let picture = &self.flags.picture;
        match &self.posed[..] {
            [Report::GeneratedPuzzle(puzzle)] if self.count == 1 && picture.is_page() => {
                picture.save_playable(|budget| generated_page(puzzle, budget), session)?
            }
            _ => picture.save(&self.posed, session)?,
        }
        self.answers.save_excerpt(&self.solved, Excerpt::Answers, session)?;
        if let Some(path) = self.answers.path().filter(|_| self.flags.answers.is_none() && self.made > 0) {
            session.remark(format_args!("the answers are in {}", path.display()));
        }
        Ok(())
    }
}
