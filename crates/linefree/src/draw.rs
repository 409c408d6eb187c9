//! Pictures of boards and results, as SVG, PNG, PDF, TikZ or a self-contained HTML page.
//!
//! Make a [`Drawing`] of results, of a file's documents or of a bare problem, and take it as text or bytes or
//! [save it](Drawing::save_as). Several results make a sheet. A board of stones stands alone, with the reason for its
//! bound and the crystal that it is cut from as panels beside it; [`DrawOptions`] hides those, or asks for black and white.
//! [`trace_page`] and [`puzzle_page`] make pages that play a search and a puzzle.
//!
//! Whatever is drawn goes through the checker first. A false claim is drawn as the attack or the
//! row that refutes it.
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

pub use linefree_draw::{DrawOptions, Drawing, Excerpt, MAX_BOARDS, MAX_PAGE_STEPS, PictureFormat, PicturePart, Style};
use linefree_draw::{TracePage, page_of_explanation};
use linefree_model::queens::{QueensProblem, TraceSummary};
use linefree_queens::{explain, trace};
use linefree_run::{Budget, Result};

/// A self-contained HTML page on which a puzzle can be played, with hints and its whole [explanation](explain).
///
/// ```
/// let mut puzzle = linefree::queens::QueensProblem::new(6)?;
/// puzzle.queens.push((0, 2).into());
/// assert!(linefree::draw::puzzle_page(&puzzle, &linefree::Budget::default())?.contains("Hint"));
/// # Ok::<(), linefree::Error>(())
/// ```
pub fn puzzle_page(problem: &QueensProblem, budget: &Budget) -> Result<String> {
    Ok(page_of_explanation(problem, explain(problem, budget)?.collect::<Result<_>>()?))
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
