//! `linefree draw`

use std::path::{Path, PathBuf};
use std::time::Duration;

use linefree::check::USUAL_TIME;
use linefree::draw::{self, Drawing, MAX_BOARDS};
use linefree::{Budget, Error};
use linefree_run::quantity::duration;

use crate::board_file::BoardFile;
use crate::exit::{Exit, Outcome, refuse_options};
use crate::output::remark;
use crate::picture::{self, Look};
use crate::reading;

#[derive(clap::Args)]
#[command(after_help = "\
FILE may also be a size, which gives the full board of stones, or with --puzzle queens the empty chess board.
A region puzzle with several solutions gets two of them beside it.
A list becomes a sheet of up to 200 boards. A board that fails its check is drawn with the attack or the row.
What a result takes from a search is replayed as by `check`, and is captioned \"unsettled\" if that takes too long.
Past 2,000 cells a side or 4 million in all, only the first corner of a board is drawn.

Examples:
  linefree draw puzzle.txt -o puzzle.svg
  linefree draw 6x7 -o full.pdf
  linefree queens list 8 --unique --json | linefree draw - -o classes.png
  linefree stones solve 6x7x6 --json | linefree draw - --stack -o cube.html
  linefree draw result.json --hide caption,bound --style print -o figure.tex")]
pub struct Draw {
    #[command(flatten)]
    input: BoardFile,
    /// The picture: a name that ends in .svg, .png, .pdf, .tex (TikZ) or .html
    #[arg(short, long, value_name = "PICTURE")]
    output: PathBuf,
    #[command(flatten)]
    look: Look,
    /// Replay the result's searches for this long: 30s, 5m, 2h, or 0 for not at all [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
}

impl Draw {
    pub fn run(self) -> Outcome {
        picture::validate(&self.output)?;
        let drawing = match self.input.sized()? {
            Some(problem) => {
                refuse_options(&[("--time-limit", self.time_limit.is_some())], "to a board given by size")?;
                Drawing::of_problem(&problem, &self.look)?
            }
            None => self.of_file()?,
        };
        crate::saving::save(self.output.display(), None, |budget| picture::write(&drawing, &self.output, budget))?;
        let notes = drawing.notes().iter().map(String::as_str).chain(drawing.doubt());
        notes.for_each(|note| remark(format_args!("note: {note}")));
        Ok(Exit::Answered)
    }

    fn of_file(&self) -> Outcome<Drawing> {
        let source = self.input.source()?;
        let mut read = linefree::read::read(&source, &self.input.options()?)?;
        let documents = read.by_ref().take(MAX_BOARDS + 1).collect::<Result<Vec<_>, _>>()?;
        reading::tell(&read.remarks(), false);
        let mut options = self.look.to_options();
        // Only the last part: a picture gets published, and the folders around its source should not be.
        options.name = Path::new(source.name()).file_name().map(|name| name.to_string_lossy().into());
        let budget = Budget::default().with_time_limit(self.time_limit.unwrap_or(USUAL_TIME));
        Ok(draw::of_file(&documents, &options, &budget).map_err(|error| match error {
            Error::Invalid(cause) | Error::TooLarge(cause) => {
                Error::Input { file: source.name().into(), line: None, cause }
            }
            other => other,
        })?)
    }
}
