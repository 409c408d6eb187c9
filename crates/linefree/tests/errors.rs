//! A request that only passes a stated limit is too large, and one that makes no sense is invalid.

use linefree::queens::{self, CountOptions, Engine, GenerateOptions, ListOptions, QueensProblem};
use linefree::stones::{self, CellOptions, Method, SolveOptions, StonesProblem};
use linefree::{Budget, Error, Result};

fn count(n: usize, options: CountOptions) -> Result<()> {
    queens::count(&QueensProblem::new(n)?, &options, &Budget::default()).map(drop)
}

fn generate(n: usize) -> Result<()> {
    queens::generate(n, &GenerateOptions::default(), &Budget::default()).map(drop)
}

fn classes_on_a_torus(n: usize) -> Result<()> {
    let mut torus = QueensProblem::new(n)?;
    torus.torus = true;
    queens::list(&torus, &ListOptions::default().with_unique(true), &Budget::default()).map(drop)
}

fn solve_by_model(size: &str, k: usize, budget: &Budget) -> Result<()> {
    let options = SolveOptions::default().with_method(Method::Model);
    stones::solve(&StonesProblem::new(size.parse()?, k)?, &options, budget).map(drop)
}

fn cell(period: &str) -> Result<()> {
    stones::cell(&CellOptions::new(2, 5).with_period(period.parse()?), &Budget::default()).map(drop)
}

#[test]
fn past_a_stated_limit_is_too_large() {
    let outcomes = [
        count(queens::MAX_COUNT_SIDE + 1, CountOptions::default()),
        generate(queens::MAX_GENERATED_SIDE + 1),
        queens::solutions(queens::MAX_LISTED_SIDE + 1).map(drop),
        classes_on_a_torus(QueensProblem::MAX_TORUS_CLASS_SIDE + 1),
        solve_by_model("100000x100000", 5, &Budget::default()),
        solve_by_model("2896x2896", 2, &Budget::default().with_memory(100_000_000)),
        cell("2000x2000"),
    ];
    for (case, outcome) in outcomes.iter().enumerate() {
        assert!(matches!(outcome, Err(Error::TooLarge(_))), "case {case}: {outcome:?}");
    }
}

#[test]
fn nonsense_is_invalid() {
    let outcomes = [
        count(0, CountOptions::default()),
        count(8, CountOptions::default().with_engine(Engine::Backtrack).with_shard("1/2".parse().unwrap())),
        generate(3),
        queens::solutions(0).map(drop),
        solve_by_model("6x7", 1, &Budget::default()),
        cell("5x5x5"),
        "luck".parse::<Engine>().map(drop),
    ];
    for (case, outcome) in outcomes.iter().enumerate() {
        assert!(matches!(outcome, Err(Error::Invalid(_))), "case {case}: {outcome:?}");
    }
}
