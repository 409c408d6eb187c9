//! The BOARD argument of the stones commands, with its rules.

use std::path::{Path, PathBuf};

use clap::Args;
use linefree::avoid::{self, AvoidProblem};
use linefree::read::{Puzzle, ReadOptions, Symbols};
use linefree::stones::{self, Crystal, ListOptions, SolveOptions, StonesProblem};
use linefree::zero_one::Subject;
use linefree::{Budget, Count, Problem, Report, Result, Shape};

use crate::board::{Board, open, resolve};
use crate::exit::{Outcome, refuse};
use crate::output::remark;
use crate::reading::{self, Reading};
use crate::rules::RuleOptions;
use crate::sizes::Sizes;

#[derive(Args)]
pub struct StonesBoard {
    /// A size (13x17, 6x7x6), a stone grid in a file, or - for standard input
    #[arg(value_name = "BOARD", allow_negative_numbers = true)]
    board: PathBuf,
    #[command(flatten)]
    rules: RuleOptions,
    /// Join opposite edges
    #[arg(long)]
    torus: bool,
    #[command(flatten)]
    reading: Reading,
}

/// A problem of either kind, and the library's calls for it.
pub enum Posed {
    Rows(StonesProblem),
    Rules(AvoidProblem),
}

impl StonesBoard {
    /// If BOARD is a range, each of its numbers with its full board. What the largest would be refused for comes first.
    pub fn range(&self) -> Outcome<Option<impl Iterator<Item = Outcome<(usize, Posed)>> + use<>>> {
        let Some(sizes) = Sizes::parse(&self.board.to_string_lossy())? else { return Ok(None) };
        self.reading.refuse_for_size()?;
        let options = self.options()?;
        full_board(sizes.shape(*sizes.range.end())?, &options)?;
        Ok(Some(sizes.range.clone().map(move |n| Ok((n, full_board(sizes.shape(n)?, &options)?)))))
    }

    pub fn problem(&self, quiet: bool) -> Outcome<Posed> {
        reading::only(self.problems(quiet)?)
    }

    /// At least one.
    pub fn problems(&self, quiet: bool) -> Outcome<Vec<Posed>> {
        Ok(self.problems_and_result(quiet)?.0)
    }

    /// With the result that BOARD is, if it is one.
    pub fn problems_and_result(&self, quiet: bool) -> Outcome<(Vec<Posed>, Option<Report>)> {
        let options = self.options()?;
        let source = match resolve(&self.board)? {
            Board::File(source) => source,
            Board::Size(shape) => {
                self.reading.refuse_for_size()?;
                let posed = full_board(shape.clone(), &options)?;
                if let ([n], false) = (shape.sides(), quiet) {
                    remark(format!("note: `{n}` is a single row of {n} cells; the square is {n}x{n}"));
                }
                return Ok((vec![posed], None));
            }
        };
        let posed = |problem| match problem {
            Problem::Stones(problem) => Ok(Posed::Rows(problem)),
            Problem::Avoid(problem) => Ok(Posed::Rules(problem)),
            _ => refuse("this is no board of stones"),
        };
        let problems = reading::problems(&source, Puzzle::Stones, &options, quiet)?;
        let result = (problems.len() == 1).then(|| linefree::read::read_solved(&source)).flatten();
        Ok((problems.into_iter().map(posed).collect::<Outcome<_>>()?, result))
    }

    /// Reads a crystal cell. The options for reading go to it if BOARD is no file, and so has no use for them.
    pub fn take_cell(&mut self, file: &Path, quiet: bool) -> Outcome<Crystal> {
        let (mut options, name) = (ReadOptions::default(), self.board.to_string_lossy());
        if name.parse::<Shape>().is_ok() || Sizes::parse(&name)?.is_some() {
            std::mem::take(&mut self.reading).add_to(&mut options);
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
        let mut options = ReadOptions::default();
        options.torus = self.torus;
        self.reading.add_to(&mut options);
        self.rules.add_to(&mut options).map(|()| options)
    }
}

pub fn full_board(shape: Shape, options: &ReadOptions) -> Outcome<Posed> {
    let mut rows = StonesProblem::new(shape, options.k.unwrap_or(StonesProblem::DEFAULT_K))?;
    rows.torus = options.torus;
    if options.avoid.is_empty() && options.symmetry.is_none() {
        return Ok(Posed::Rows(rows));
    }
    let mut problem = AvoidProblem::from(rows);
    if !options.avoid.is_empty() {
        problem.avoid.clone_from(&options.avoid);
    }
    problem.symmetry = options.symmetry;
    problem.validate()?;
    Ok(Posed::Rules(problem))
}

/// Calls the function of this name in `stones` or in `avoid`.
macro_rules! either {
    ($posed:expr, $function:ident($($argument:expr),*) $($then:tt)*) => {
        match $posed {
            Posed::Rows(problem) => stones::$function(problem, $($argument),*) $($then)*,
            Posed::Rules(problem) => avoid::$function(problem, $($argument),*) $($then)*,
        }
    };
}

impl From<Posed> for Problem {
    fn from(posed: Posed) -> Self {
        match posed {
            Posed::Rows(problem) => Self::Stones(problem),
            Posed::Rules(problem) => Self::Avoid(problem),
        }
    }
}

impl Posed {
    pub fn dimensions(&self) -> usize {
        let (Self::Rows(StonesProblem { shape, .. }) | Self::Rules(AvoidProblem { shape, .. })) = self;
        shape.dimensions()
    }

    pub fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Report> {
        either!(self, solve(options, budget).map(Report::from))
    }

    pub fn optima(&self, options: &ListOptions, budget: &Budget) -> Result<Box<dyn Iterator<Item = Result<Report>>>> {
        either!(self, optima(options, budget).map(|boards| Box::new(boards.map(|board| board.map(Report::from))) as _))
    }

    pub fn count_optima(&self, options: &ListOptions, budget: &Budget) -> Result<Count> {
        either!(self, count_optima(options, budget))
    }

    pub fn count(&self, by_size: bool, budget: &Budget) -> Result<Count> {
        if by_size { either!(self, count_by_size(budget)) } else { either!(self, count(budget)) }
    }

    pub fn info(&self) -> Result<Report> {
        either!(self, info().map(Report::from))
    }

    pub fn check_proof_request(&self, path: &Path) -> Result<()> {
        either!(self, check_proof_request(path))
    }

    pub fn subject(self, at_most: Option<usize>) -> Subject {
        match self {
            Self::Rows(problem) => Subject::stones(problem, at_most),
            Self::Rules(problem) => Subject::avoid(problem, at_most),
        }
    }

    /// What to say of an optimum that is printed as a bare number.
    pub fn caveat(&self) -> Option<String> {
        let Self::Rules(AvoidProblem { symmetry: Some(symmetry), .. }) = self else { return None };
        Some(format!("note: optimal only among the boards with symmetry {symmetry}"))
    }
}
