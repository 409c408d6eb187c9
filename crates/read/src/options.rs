//! What the user adds to a file.

use linefree_model::rules::Rule;
use linefree_model::stones::{BoardSymmetry, Rules, StonesProblem};
use linefree_model::{Document, Shape};
use linefree_run::{Result, choice, options};

use super::{Source, Symbols};

/// One of the two puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Puzzle {
    /// Place n queens.
    Queens,
    /// Remove stones.
    Stones,
}

choice!(Puzzle, "a puzzle", Queens = "queens", Stones = "stones");

/// What the rows of a file are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// A drawing, a sign for each cell. Gaps between its columns only group them.
    Drawing,
    /// Drawings that stand side by side, or that blank lines part.
    Boards,
    /// The labels of a region puzzle.
    Regions,
    /// The column of the queen in each row.
    Columns,
    /// The squares of the queens, as pairs of numbers or by their names in chess.
    Squares,
    /// The side of an empty board.
    Side,
    /// The coordinates of the stones, one point a row.
    Points,
}

choice!(
    Layout,
    "a layout",
    Drawing = "drawing",
    Boards = "boards",
    Regions = "regions",
    Columns = "columns",
    Squares = "squares",
    Side = "side",
    Points = "points",
);

options! {
    /// What a file does not say itself. An option that does not apply to the file is refused.
    #[derive(PartialEq)]
    pub struct ReadOptions {
        /// The length of a forbidden row in a stone grid. The default is 5.
        pub k: Option<usize>,
        /// The rules of a stone grid, in place of k in a row.
        pub avoid: Vec<Rule>,
        /// The symmetry that a stone grid must have.
        pub symmetry: Option<BoardSymmetry>,
        /// Join the board's opposite edges.
        #[flag]
        pub torus: bool,
        /// The puzzle, for a grid that could show either.
        #[flag]
        pub puzzle: Option<Puzzle>,
        /// Take only so many of a file's excluded diagonals, from the start.
        #[flag(value = "D")]
        pub diagonals: Option<usize>,
        /// What a file's rows and columns count from, 0 or 1, where that cannot be told.
        #[flag(value = "0|1")]
        pub base: Option<u32>,
        /// Put this many stars in every row, column and region, none touching, as in Star Battle.
        #[flag(value = "S")]
        pub stars: Option<usize>,
        /// What the signs of a drawing mean: queen, stone, empty, blocked or fixed, as in "*=blocked,x=empty".
        #[flag(value = "LIST")]
        pub symbols: Symbols,
        /// What a file's rows are, where that cannot be told; boards are several drawings.
        #[flag]
        pub layout: Option<Layout>,
        /// The box of a set of points, as in 64x64; else it is the least from 0. One side stands for all.
        #[flag(value = "SIZE")]
        pub size: Option<Shape>,
        /// Pass over this key of a file, although it may hold a constraint; may be repeated.
        #[flag(long = "skip-key", value = "NAME")]
        pub skip_keys: Vec<String>,
    }
}

/// Adds what the options say to a document, and validates it.
pub(super) fn apply(mut document: Document, source: &Source, options: &ReadOptions) -> Result<Document> {
    let refuse = |given: bool, option: &str, what: &str| match given {
        true => Err(source.error(format!("{} does not apply to {what}", source.option(option)))),
        false => Ok(()),
    };
    let has_rules = !options.avoid.is_empty() || options.symmetry.is_some();
    let rule_option = if options.symmetry.is_some() { "symmetry" } else { "avoid" };
    refuse(options.k.is_some() && !options.avoid.is_empty(), "k", "a board with other rules")?;
    let is_stones = matches!(document, Document::Stones(_));
    refuse(is_stones && options.stars.is_some(), "stars", "a board of stones")?;
    match &mut document {
        Document::Queens(problem) => {
            if options.puzzle == Some(Puzzle::Stones) {
                return Err(source.error("this is a board of queens, not of stones"));
            }
            refuse(options.k.is_some(), "k", "a board of queens")?;
            refuse(has_rules, rule_option, "a board of queens")?;
            problem.torus |= options.torus;
            match (problem.stars, options.stars) {
                (Some(own), Some(given)) if own != given => {
                    return Err(source
                        .error(format!("its number of stars is {own}, and {} says {given}", source.option("stars"))));
                }
                (Some(stars), _) | (_, Some(stars)) => problem.set_stars(stars),
                _ => {}
            }
            if let Some(wanted) = options.diagonals {
                let listed = problem.diagonals.len();
                refuse(listed == 0, "diagonals", "a file with no excluded diagonals")?;
                if wanted > listed {
                    return Err(source.error(format!(
                        "it lists {listed} diagonals, and {} asks for {wanted}",
                        source.option("diagonals")
                    )));
                }
                problem.diagonals.truncate(wanted);
            }
            problem.validate().map_err(|cause| source.error(cause.0))?;
        }
        Document::Stones(problem) => {
            if options.puzzle == Some(Puzzle::Queens) {
                return Err(source.error("this is a board of stones, not of queens"));
            }
            refuse(options.diagonals.is_some(), "diagonals", "a board of stones")?;
            problem.torus |= options.torus;
            problem.symmetry = options.symmetry.or(problem.symmetry);
            // Directions with no rule stand for rows of the default length, which is no reason to drop the file's own.
            if let (Some(own), [Rule::Row { k: k @ StonesProblem::DEFAULT_K, .. }]) =
                (problem.spelled_k(), &options.avoid[..])
                && own != *k
            {
                let advice = format!("give {} too, or take the {own} out of the file", source.option("k"));
                return Err(source.error(format!("its k is {own}, and the options ask for rows of {k}; {advice}")));
            }
            let has_listed_rules = problem.spelled_k().is_none();
            if let Some(k) = options.k {
                problem.rules = Rules::InARow(k);
            } else if !options.avoid.is_empty() {
                problem.rules = Rules::Listed(options.avoid.clone());
            }
            if has_listed_rules {
                problem.rules = Rules::Listed(problem.listed_rules().into());
            }
            problem.validate().map_err(|cause| source.error(cause.0))?;
        }
        Document::Report(_) => {
            let what = "a result, which holds its whole problem";
            refuse(options.k.is_some(), "k", what)?;
            refuse(has_rules, rule_option, what)?;
            refuse(options.torus, "torus", what)?;
            refuse(options.stars.is_some(), "stars", what)?;
            refuse(options.diagonals.is_some(), "diagonals", what)?;
        }
    }
    Ok(document)
}
