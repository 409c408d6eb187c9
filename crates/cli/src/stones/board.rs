//! The BOARD argument of the stones commands, with its rules.

use std::path::{Path, PathBuf};

use clap::Args;
use linefree::read::{Problems, Puzzle, ReadOptions, Source, Symbols, read_problems, read_with_start};
use linefree::stones::{Crystal, Rules, StonesProblem};
use linefree::{Problem, Report, Shape};

use crate::board::{Board, open, resolve};
use crate::exit::{Outcome, refuse};
use crate::output::remark;
use crate::reading::{self, OfStones, Reading};
use crate::rules::RuleOptions;
use crate::sizes::Sizes;

#[derive(Args)]
pub struct StonesBoard {
    /// A size (13x17, 6x7x6, 3^8), a file with a stone grid, a result or a set of points, or - for standard input
    #[arg(value_name = "BOARD", allow_negative_numbers = true)]
    board: PathBuf,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    reading: Reading<OfStones>,
    /// Whether the flags for reading have gone to a crystal cell.
    #[arg(skip)]
    has_read_cell: bool,
}

/// The full boards of one range of sizes, or of two.
pub struct Series {
    pub sizes: Sizes,
    options: ReadOptions,
}

impl Series {
    /// The board for one number of each range.
    pub fn board(&self, numbers: &[usize]) -> Outcome<StonesProblem> {
        full_board(self.sizes.shape(numbers)?, &self.options)
    }

    /// Each number of the only range, with its board.
    pub fn terms(self) -> Outcome<impl Iterator<Item = Outcome<(usize, StonesProblem)>>> {
        match &self.sizes.ranges[..] {
            [range] => Ok(range.clone().map(move |n| Ok((n, self.board(&[n])?)))),
            _ => refuse("only one side may be a range here, as in 1..12x5; `stones solve` takes two"),
        }
    }
}

impl StonesBoard {
    /// The full boards, if BOARD has a range. What the largest would be refused for comes first.
    pub fn series(&self) -> Outcome<Option<Series>> {
        let Some(sizes) = Sizes::parse(&self.board.to_string_lossy())? else { return Ok(None) };
        self.refuse_for_size()?;
        let series = Series { sizes, options: self.options()? };
        series.board(&series.sizes.ranges.iter().map(|range| *range.end()).collect::<Vec<_>>())?;
        Ok(Some(series))
    }

    pub fn problem(&self, quiet: bool) -> Outcome<StonesProblem> {
        reading::only(self.problems(quiet)?)
    }

    /// At least one.
    pub fn problems(&self, quiet: bool) -> Outcome<Vec<StonesProblem>> {
        Ok(self.read(quiet, |source, options| read_problems(source, Puzzle::Stones, options))?.0)
    }

    /// With the result or the set of points that BOARD is, if it is one.
    pub fn problems_and_result(&self, quiet: bool) -> Outcome<(Vec<StonesProblem>, Option<Report>)> {
        self.read(quiet, read_with_start)
    }

    fn read(
        &self,
        quiet: bool,
        read_file: fn(&Source, &ReadOptions) -> linefree::Result<Problems>,
    ) -> Outcome<(Vec<StonesProblem>, Option<Report>)> {
        let options = self.options()?;
        let source = match resolve(&self.board)? {
            Board::File(source) => source,
            Board::Size(shape) => {
                self.refuse_for_size()?;
                let posed = full_board(shape.clone(), &options)?;
                if let ([n], false) = (shape.sides(), quiet) {
                    remark(format!("note: `{n}` is a single row of {n} cells; the square is {n}x{n}"));
                }
                return Ok((vec![posed], None));
            }
        };
        let posed = |problem| match problem {
            Problem::Stones(problem) => Ok(problem),
            _ => refuse("this is no board of stones"),
        };
        let read = read_file(&source, &options)?;
        reading::tell(&read.remarks, quiet);
        Ok((read.problems.into_iter().map(posed).collect::<Outcome<_>>()?, read.start))
    }

    /// Reads a crystal cell. The options for reading go to it if BOARD is no file, and so has no use for them.
    pub fn take_cell(&mut self, file: &Path, quiet: bool) -> Outcome<Crystal> {
        let (mut options, name) = (ReadOptions::default(), self.board.to_string_lossy());
        if name.parse::<Shape>().is_ok() || Sizes::parse(&name)?.is_some() {
            options = self.reading.to_options().with_torus(false);
            self.has_read_cell = true;
        }
        let crystal = linefree::read::read_crystal(&open(file)?, &options)?;
        let (removed, size) = (crystal.cells.len(), crystal.lattice.size());
        // In the 0-1 model a 1 is a removed stone, and in a grid it is one that stays.
        if 2 * removed > size && options.symbols == Symbols::default() && !quiet {
            let advice = "if its marks are the stones to remove, say so, as in --symbols 1=empty,0=stone";
            remark(format_args!("note: this cell removes {removed} of its {size} stones; {advice}"));
        }
        Ok(crystal)
    }

    fn options(&self) -> Outcome<ReadOptions> {
        self.rules.added_to(self.reading.to_options())
    }

    fn refuse_for_size(&self) -> Outcome<()> {
        if self.has_read_cell { Ok(()) } else { self.reading.refuse_for_size() }
    }
}

pub fn full_board(shape: Shape, options: &ReadOptions) -> Outcome<StonesProblem> {
    let mut problem =
        StonesProblem::new(shape, options.k.unwrap_or(StonesProblem::DEFAULT_K))?.with_torus(options.torus);
    if !options.avoid.is_empty() {
        problem.rules = Rules::Listed(options.avoid.clone());
    }
    if let Some(symmetry) = options.symmetry {
        problem = problem.with_symmetry(symmetry);
    }
    problem.validate()?;
    Ok(problem)
}
