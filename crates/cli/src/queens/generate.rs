//! `linefree queens generate`

use std::path::PathBuf;

use clap::Args;
use linefree::draw::MAX_BOARDS;
use linefree::queens::{self, GenerateOptions, QueensSolution};
use linefree::{Error, Report, Shape};

use crate::board::side;
use crate::exit::{Exit, Outcome, refuse, refuse_options};
use crate::flags::Flags;
use crate::options::RunOptions;
use crate::output::Output;
use crate::picture::Picture;
use crate::reading::stars;
use crate::session::Session;

#[derive(Args)]
#[command(mut_arg("stars", |flag| flag.value_parser(stars)))]
#[command(after_help = "\
Without --regions or --stars, a puzzle is a board to complete, from which no queen can be dropped.
The same seed gives the same puzzles. For the levels, see `linefree queens explain --help`.
With --count, -o draws a sheet of puzzles, and their answers go beside it, as in sheet-answers.svg.
For one puzzle, -o FILE.html writes a page on which it can be played.

Examples:
  linefree queens generate 9 --regions --level hard --seed 7
  linefree queens generate 10 --stars 2 -o puzzle.html
  linefree queens generate 8 --regions --count 12 -o sheet.svg
  linefree queens generate 10 --json | linefree check -")]
pub struct Generate {
    /// The side of the board
    #[arg(value_name = "N")]
    n: Shape,
    #[command(flatten)]
    options: Flags<GenerateOptions>,
    #[command(flatten)]
    picture: Picture,
    /// Draw the solutions in this file
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    #[command(flatten)]
    run: RunOptions,
}

impl Generate {
    pub fn run(self) -> Outcome {
        refuse_options(&[("--memory", self.run.memory.is_some())], "to generating, which needs very little")?;
        let Some(n) = side(&self.n) else { return refuse("a puzzle is square") };
        let answers = match &self.answers {
            Some(named) => self.picture.at(Some(named.clone())),
            None => self.picture.beside(self.beside_sheet(), "name the file for the answers with --answers"),
        };
        self.picture.validate()?;
        self.picture.validate_dimensions(2)?;
        answers.validate()?;
        if answers.wanted() && answers.path() == self.picture.path() {
            return refuse("the puzzles and their answers need a file each");
        } else if answers.wanted() && self.options.count > MAX_BOARDS {
            return refuse(format!("a sheet holds up to {MAX_BOARDS} puzzles, not {}", self.options.count));
        }
        let (session, output) = (Session::start(&self.run, None), Output::new());
        let (mut posed, mut solved, mut exit) = (vec![], vec![], Exit::Answered);
        for (made, puzzle) in queens::generate(n, &self.options, &session.budget)?.enumerate() {
            let puzzle = match puzzle {
                Err(Error::Stopped(cause)) => {
                    session.remark(format_args!("stopped with {made} of {} puzzles: {cause}", self.options.count));
                    exit = Exit::Stopped;
                    break;
                }
                puzzle => puzzle?,
            };
            if !self.run.json {
                output.line(format_args!("{}{}", if made > 0 { "\n" } else { "" }, puzzle))?;
            }
            answers.collect(&mut solved, QueensSolution::new(puzzle.problem.clone(), puzzle.columns.clone()).into());
            let report = Report::from(puzzle);
            if self.run.json {
                output.json(&report)?;
            }
            self.picture.collect(&mut posed, report);
        }
        output.flush()?;
        match &posed[..] {
            [Report::GeneratedPuzzle(puzzle)] if self.options.count == 1 && self.picture.is_page() => {
                self.picture.save_playable(&puzzle.problem, &session)?
            }
            _ => self.picture.save(&posed, &session)?,
        }
        answers.save(&solved, &session)?;
        if let Some(path) = answers.path().filter(|_| self.answers.is_none() && !solved.is_empty()) {
            session.remark(format_args!("the answers are in {}", path.display()));
        }
        Ok(exit)
    }

    /// For a batch that is drawn in `sheet.svg`, the name `sheet-answers.svg`.
    fn beside_sheet(&self) -> Option<PathBuf> {
        let sheet = self.picture.path().filter(|_| self.options.count > 1)?;
        let mut name = sheet.file_stem()?.to_os_string();
        name.push("-answers.");
        name.push(sheet.extension()?);
        Some(sheet.with_file_name(name))
    }
}
