//! Pictures of boards and results, as SVG, PNG, PDF, TikZ or a self-contained HTML page.
//!
//! Make a [`Drawing`] of your own results, [of a file](of_file) or of a bare problem, and take it as text or bytes or
//! [save it](Drawing::save_as). Several results make a sheet. A board of stones stands alone, with the reason for its
//! bound and the crystal that it is cut from as panels beside it; [`DrawOptions`] hides those, or asks for black and white.
//! [`trace_page`] and [`puzzle_page`] make pages that play a search and a puzzle, and [`trace_tree`] draws a small search.
//!
//! Whatever is drawn goes through the checker first. A false claim is drawn as the attack or the
//! row that refutes it. What a file takes from a search is replayed, and is captioned only if that settles it.
//!
//! ```
//! use linefree::draw::{DrawOptions, Drawing};
//! use linefree::queens::{QueensProblem, QueensSolution, solutions};
//!
//! let problem = QueensProblem::new(6)?;
//! let boards: Vec<_> = solutions(6)?.map(|board| QueensSolution::new(problem.clone(), board).into()).collect();
//! let sheet = Drawing::of_reports(&boards, &DrawOptions::default())?;
//! assert!(sheet.svg().contains("6 queens: 4 boards"));
//! assert!(sheet.png()?.starts_with(b"\x89PNG"));
//! # Ok::<(), linefree::Error>(())
//! ```

pub use linefree_draw::{
    DrawOptions, Drawing, Excerpt, MAX_BOARDS, MAX_PAGE_STEPS, MAX_TREE_NODES, Paper, PictureFormat, PicturePart, Style,
};
use linefree_draw::{TracePage, page_of_explanation};
use linefree_model::queens::{GeneratedPuzzle, QueensProblem, TraceEvent, TraceStep, TraceSummary};
use linefree_model::{Document, Report, Verdict, Violation};
use linefree_queens::{ListOptions, MAX_PUZZLE_SIDE, explain, list, trace};
use linefree_run::{Budget, Error, Result};

/// Draws what a reader found in a file, after a [replay](crate::replay) of its claims for as long as the budget allows.
/// A region puzzle that has several solutions gets two of them beside it.
///
/// ```
/// use linefree::draw::{DrawOptions, of_file};
/// use linefree::read::{ReadOptions, Source, read};
///
/// let forged = r#"{"format":1,"kind":"queens-solve","problem":{"n":8,"queens":[[0,0]]},"status":"unsolvable"}"#;
/// let documents = read(&Source::new("forged", forged), &ReadOptions::default())?.collect::<Result<Vec<_>, _>>()?;
/// let budget = linefree::Budget::default().with_time_limit(linefree::check::USUAL_TIME);
/// assert!(of_file(&documents, &DrawOptions::default(), &budget)?.svg().contains("invalid"));
/// # Ok::<(), linefree::Error>(())
/// ```
pub fn of_file(documents: &[Document], options: &DrawOptions, budget: &Budget) -> Result<Drawing> {
    if let [Document::Queens(draft)] = documents
        && draft.regions.is_some()
        && draft.is_posed()
        && draft.n <= MAX_PUZZLE_SIDE
        && !budget.exhausted()
        && let Ok(mut solutions) = list(draft, &ListOptions::default(), budget)
        && let (Some(Ok(first)), Some(Ok(second))) = (solutions.next(), solutions.next())
    {
        return Drawing::of_draft(draft, [&first, &second], options);
    }
    // The lines of a list have the same claims.
    let mut replayed: Vec<(Verdict, Result<Verdict, Violation>)> = vec![];
    Drawing::of_settled(documents, options, &mut |verdict| {
        if let Some((_, end)) = replayed.iter().find(|(earlier, _)| *earlier == verdict) {
            return Ok(end.clone());
        }
        let end = crate::replay::settle(verdict.clone(), budget)?;
        replayed.push((verdict, end.clone()));
        Ok(end)
    })
}

/// A self-contained HTML page on which a puzzle can be played, with hints and its whole [explanation](explain).
///
/// ```
/// let mut puzzle = linefree::queens::QueensProblem::new(6)?;
/// puzzle.queens.push((0, 2).into());
/// assert!(linefree::draw::puzzle_page(&puzzle, &linefree::Budget::default())?.contains("Hint"));
/// # Ok::<(), linefree::Error>(())
/// ```
pub fn puzzle_page(problem: &QueensProblem, budget: &Budget) -> Result<String> {
    Ok(page_of_explanation(problem, explain(problem, budget)?.collect::<Result<_>>()?, None))
}

/// The same for a puzzle that was generated or repaired. The page of a repair shows the squares that it moved.
pub fn generated_page(puzzle: &GeneratedPuzzle, budget: &Budget) -> Result<String> {
    Report::from(puzzle.clone()).check().map_err(Error::refuted)?;
    let steps = explain(&puzzle.problem, budget)?.collect::<Result<_>>()?;
    Ok(page_of_explanation(&puzzle.problem, steps, puzzle.moved.as_deref()))
}

/// A self-contained HTML page that plays the search for `n` queens, and the totals of the steps that it holds.
///
/// A search that is longer than `limit` or [`MAX_PAGE_STEPS`] is cut there, and the page says so.
///
/// ```
/// let (page, summary) = linefree::draw::trace_page(8, None)?;
/// assert!(summary.complete && page.len() < 100_000);
/// # Ok::<(), linefree::Error>(())
/// ```
pub fn trace_page(n: usize, limit: Option<u64>) -> Result<(String, TraceSummary)> {
    let mut trace = trace(n)?;
    let page: TracePage = trace.by_ref().take(limit.unwrap_or(u64::MAX).min(MAX_PAGE_STEPS) as usize).collect();
    let summary = trace.summary();
    Ok((page.html(n, &summary), summary))
}

/// The tree of the search for `n` queens as a figure, and the totals of the steps that it shows.
///
/// A search that is longer than `limit` steps or [`MAX_TREE_NODES`] nodes is cut there, and the figure says so.
///
/// ```
/// let (tree, _) = linefree::draw::trace_tree(4, None, &Default::default())?;
/// assert!(tree.svg().contains("17 nodes, 2 solutions"));
/// # Ok::<(), linefree::Error>(())
/// ```
pub fn trace_tree(n: usize, limit: Option<u64>, options: &DrawOptions) -> Result<(Drawing, TraceSummary)> {
    let (mut trace, mut steps, mut nodes) = (trace(n)?, Vec::<TraceStep>::new(), 1);
    while nodes < MAX_TREE_NODES
        && limit.is_none_or(|limit| (steps.len() as u64) < limit)
        && let Some(step) = trace.next()
    {
        nodes += usize::from(step.event == TraceEvent::Place);
        steps.push(step);
    }
    let summary = trace.summary();
    Ok((Drawing::of_trace(n, &steps, summary.complete, options)?, summary))
}
