//! `linefree draw`

use std::path::{Path, PathBuf};

use linefree::Error;
use linefree::draw::{Drawing, MAX_BOARDS};

use crate::board_file::BoardFile;
use crate::exit::{Exit, Outcome};
use crate::output::remark;
use crate::picture::{self, Look};
use crate::reading;

#[derive(clap::Args)]
#[command(after_help = "\
FILE may also be a size, which gives the full board of stones, or with --puzzle queens the empty chess board.
A list becomes a sheet of up to 200 boards. A board that fails its check is drawn with the attack or the row.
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
}

impl Draw {
    pub fn run(self) -> Outcome {
        picture::validate(&self.output)?;
        let drawing = match self.input.sized()? {
            Some(problem) => Drawing::of_problem(&problem, &self.look)?,
            None => self.of_file()?,
        };
        crate::saving::save(self.output.display(), None, |budget| picture::write(&drawing, &self.output, budget))?;
        drawing.notes().iter().for_each(|note| remark(format_args!("note: {note}")));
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
        Ok(Drawing::of_documents(&documents, &options).map_err(|error| match error {
            Error::Invalid(cause) | Error::TooLarge(cause) => {
                Error::Input { file: source.name().into(), line: None, cause }
            }
            other => other,
        })?)
    }
}
