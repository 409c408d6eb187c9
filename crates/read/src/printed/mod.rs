//! The text that linefree prints as an answer, read back as the result that it states.
//!
//! ```text
//! 2x4, k = 3: remove 2, keep 6 (optimal)        the headline: the problem, and what is claimed of it
//! The rule: no three adjacent stones ...        which only explains
//!
//! O . O O                                       the board, or a list of its stones
//! O . O O
//!
//! No board removes fewer than 2: ...            sentences and figures, which only explain
//! ```
//!
//! Nothing is guessed here. A text holds no certificate, so its bound is a claim that only a replay settles. A drawing with
//! no such headline is left to `layout`.

mod crystal;
mod most;
mod page;
mod points;
mod stones;

use std::rc::Rc;

use linefree_model::stones::{Certificate, Proof, StonesProblem};
use linefree_model::text::RULE_IN_WORDS;
use linefree_model::{Document, Report};
use linefree_run::Result;

use crate::context::Context;
use crate::entry::Entries;
use crate::options;
use crate::{ReadOptions, Source};
use page::{Headline, Page};

/// The first headline stands within so many lines, below any prompt, remark or title.
const MAX_LINES_ABOVE: usize = 64;

pub(super) fn starts(text: &str) -> bool {
    text.lines().take(MAX_LINES_ABOVE).any(|line| Headline::of(line).is_some())
}

/// The entries come with the options applied.
pub(super) fn read<'a>(context: &Rc<Context<'a>>) -> Entries<'a> {
    context.note("the text of an answer of linefree");
    let (context, mut page) = (context.clone(), Page::new(context.source));
    Box::new(std::iter::from_fn(move || {
        let headline = page.next_headline().transpose()?;
        Some(headline.and_then(|headline| document(&context, &headline, &mut page)).map(Into::into))
    }))
}

/// The first result, if the file is such a text.
pub(super) fn first_result(source: &Source) -> Option<Report> {
    let context = starts(source.text()).then(|| Rc::new(Context::new(source, ReadOptions::default(), true)))?;
    match read(&context).next()?.ok()?.document {
        Document::Report(result) => Some(result),
        _ => None,
    }
}

fn document<'a>(context: &Context<'a>, headline: &Headline<'a>, page: &mut Page<'a>) -> Result<Document> {
    page.take_if(|line| line.starts_with(RULE_IN_WORDS));
    let result = match headline.kind {
        page::Kind::Stones => stones::read(headline, page)?,
        page::Kind::Crystal { axes } => crystal::read(headline, axes, page)?,
        page::Kind::Most => most::read(headline, page)?,
    };
    let problem = match &result {
        Report::CrystalCell(cell) => Some(&cell.problem),
        other => other.stones_answer().map(|answer| &answer.problem),
    };
    match problem {
        Some(problem) => {
            confirm_options(context, headline, problem)?;
            Ok(if context.wants_answers { Document::Report(result) } else { Document::Stones(problem.clone()) })
        }
        None => options::apply(Document::Report(result), context.source, &context.options),
    }
}

/// An option may repeat what the headline says. If it says more or less, neither of the two may be dropped in silence.
fn confirm_options(context: &Context, headline: &Headline, stated: &StonesProblem) -> Result<()> {
    match options::apply(Document::Stones(stated.clone()), context.source, &context.options)? {
        Document::Stones(asked) if asked.clone().spelled_with_rules() != stated.clone().spelled_with_rules() => {
            let cause = format!(
                "this is an answer for `{stated}`, and the options ask for `{asked}`; \
                 leave them out, or keep only the rows of the board"
            );
            Err(context.source.error_at(headline.line, cause))
        }
        _ => Ok(()),
    }
}

/// The bound that a text states.
pub(super) fn unrecorded(bound: u64) -> Certificate {
    let proof = if bound == 0 { Proof::DisjointWindows(vec![]) } else { Proof::Search(Certificate::UNRECORDED.into()) };
    Certificate { bound, lemmas: vec![], proof, checkable: None }
}
