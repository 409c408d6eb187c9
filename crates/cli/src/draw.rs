//! `linefree draw`

use std::path::PathBuf;

use clap::ValueEnum;
use linefree::draw::{DrawOptions, Drawing, MAX_BOARDS};
use linefree::{Error, format};

use crate::board::BoardFile;
use crate::exit::{Exit, Outcome};
use crate::output::remark;
use crate::{picture, reading};

/// Draw a board or a result as SVG, PNG or an HTML page
#[derive(clap::Args)]
#[command(after_help = "\
A list becomes a sheet of up to 200 boards. A board that fails its check is drawn with the attack or the row.
Past 2,000 cells a side or 4 million in all, only the first corner of a board is drawn.

Examples:
  linefree draw puzzle.txt -o puzzle.svg
  linefree queens list 8 --unique --json | linefree draw - -o classes.png
  linefree stones solve 6x7x6 --json | linefree draw - -o cube.html
  linefree draw result.json --hide caption,bound -o figure.svg")]
pub struct Draw {
    #[command(flatten)]
    input: BoardFile,
    /// The picture: a name that ends in .svg, .png or .html
    #[arg(short, long, value_name = "PICTURE")]
    output: PathBuf,
    /// What to leave out
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    hide: Vec<Hidden>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Hidden {
    Caption,
    Bound,
    Crystal,
}

impl Draw {
    pub fn run(self) -> Outcome {
        picture::validate(&self.output)?;
        let source = self.input.source()?;
        let mut read = format::read(&source, &self.input.options()?)?;
        let documents = read.by_ref().take(MAX_BOARDS + 1).collect::<Result<Vec<_>, _>>()?;
        reading::tell(&read.remarks(), false);
        let mut options = DrawOptions::default();
        // Only the last part: a picture gets published, and the folders around its source should not be.
        options.name = std::path::Path::new(source.name()).file_name().map(|name| name.to_string_lossy().into());
        options.hide_caption = self.hide.contains(&Hidden::Caption);
        options.hide_bound = self.hide.contains(&Hidden::Bound);
        options.hide_crystal = self.hide.contains(&Hidden::Crystal);
        let drawing = Drawing::of_documents(&documents, &options).map_err(|error| match error {
            Error::Invalid(cause) => Error::Input { file: source.name().into(), line: None, cause },
            other => other,
        })?;
        crate::saving::save(self.output.display(), None, |budget| Ok(drawing.save_within(&self.output, budget)?))?;
        drawing.notes().iter().for_each(|note| remark(format_args!("note: {note}")));
        Ok(Exit::Answered)
    }
}
