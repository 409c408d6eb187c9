//! `linefree queens generate`

use clap::Args;
use linefree::queens::{self, GenerateOptions};
use linefree::{Error, Shape};

use super::puzzles::PuzzleFlags;
use crate::board::side;
use crate::exit::{Exit, Outcome, refuse, refuse_options};
use crate::flags::Flags;
use crate::options::RunOptions;
use crate::reading::stars;
use crate::session::Session;

/// A seed that is drawn is below this, so that it is easily copied.
const SEEDS: u64 = 1_000_000_000;

#[derive(Args)]
#[command(mut_arg("stars", |flag| flag.value_parser(stars)))]
#[command(mut_arg("seed", |flag| flag.help("The same seed gives the same puzzles [default: a new one, which is printed]")))]
#[command(after_help = "\
Without --regions or --stars, a puzzle is a board to complete, from which no queen can be dropped.
For the levels, see `linefree queens explain --help`.
With --count, -o draws a sheet of puzzles, and their answers go beside it, as in sheet-answers.pdf. A PDF is in pages.
For one puzzle, -o FILE.html writes a page on which it can be played.

Examples:
  linefree queens generate 9 --regions --level hard --seed 7
  linefree queens generate 10 --stars 2 -o puzzle.html
  linefree queens generate 10 --stars 2 --link
  linefree queens generate 8 --regions --count 30 -o sheet.pdf --paper letter
  linefree queens generate 10 --json | linefree check -")]
pub struct Generate {
    /// The side of the board
    #[arg(value_name = "N")]
    n: Shape,
    #[command(flatten)]
    options: Flags<GenerateOptions>,
    #[command(flatten)]
    puzzles: PuzzleFlags,
    #[command(flatten)]
    run: RunOptions,
}

impl Generate {
    pub fn run(mut self) -> Outcome {
        refuse_options(&[("--memory", self.run.memory.is_some())], "to generating, which needs very little")?;
        let has_regions = self.options.regions || self.options.stars.is_some();
        refuse_options(&[("--link", self.puzzles.link && !has_regions)], "to a puzzle without --regions or --stars")?;
        let Some(n) = side(&self.n) else { return refuse("a puzzle is square") };
        let drawn_seed = self.run.seed.is_none().then(|| fastrand::u64(..SEEDS));
        self.run.seed = self.run.seed.or(drawn_seed);
        let (mut batch, mut exit) = (self.puzzles.batch(self.options.count, self.run.json)?, Exit::Answered);
        let session = Session::start(&self.run, None);
        let puzzles = queens::generate(n, &self.options, &session.budget)?;
        drawn_seed.inspect(|seed| session.remark(format_args!("to make the same again, add --seed {seed}")));
        for puzzle in puzzles {
            match puzzle {
                Err(Error::Stopped(cause)) => {
                    session
                        .remark(format_args!("stopped with {} of {} puzzles: {cause}", batch.made, self.options.count));
                    exit = Exit::Stopped;
                }
                puzzle => batch.add(puzzle?)?,
            }
        }
        batch.save(&session).map(|()| exit)
    }
}
