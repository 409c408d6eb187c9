//! The choice of the reader for a file, and its documents one after another.

use std::rc::Rc;

use linefree_model::Document;
use linefree_run::Result;

use crate::context::Context;
use crate::entry::{self, Entries, Entry, until_error};
use crate::options::{self, Puzzle, ReadOptions};
use crate::source::Source;
use crate::text::Records;
use crate::{coded, facts, json, named, printed, stream};

/// The documents of a file, read as they are asked for. A board of two colours is two documents.
pub struct Documents<'a> {
    context: Rc<Context<'a>>,
    entries: Entries<'a>,
    colours: std::vec::IntoIter<Document>,
    /// Whether the file is the text of answers, which the options may only confirm.
    is_printed: bool,
}

impl<'a> Documents<'a> {
    pub(crate) fn new(source: &'a Source, options: ReadOptions, wants_answers: bool) -> Result<Self> {
        if options.base.is_some_and(|base| base > 1) {
            return Err(source.error("rows and columns count from 0 or from 1"));
        }
        source.refuse_size(source.text().len() as u64)?;
        let context = Rc::new(Context::new(source, options, wants_answers));
        let opening = Records::new(context.clone()).opening();
        let is_printed = printed::starts(source.text());
        let entries = if is_printed {
            until_error(printed::read(&context))
        } else if json::starts_results(source, opening) {
            json::results(&context, opening)
        } else if let Some(entries) = coded::read(&context) {
            entries
        } else if stream::starts(opening) {
            until_error(stream::read(&context, opening, read_inner))
        } else if let Some(facts) = facts::start(source, opening) {
            until_error(facts::read(&context, facts))
        } else {
            let (mut records, context) = (until_error(Records::new(context.clone())), context.clone());
            let first =
                records.next().ok_or_else(|| source.error("there is no board in it, in any known format"))??;
            let read = move |record: Result<_>| entry::flatten(record.and_then(|record| named::read(&context, record)));
            Box::new(std::iter::once(Ok(first)).chain(records).flat_map(read))
        };
        Ok(Self { context, entries, colours: vec![].into_iter(), is_printed })
    }

    /// What the documents so far were taken for, in words.
    pub fn read_as(&self) -> String {
        self.context.read_as()
    }

    /// What the user should hear of the documents so far: the keys that were passed over.
    pub fn remarks(&self) -> Vec<String> {
        self.context.remarks()
    }

    /// Whether the documents so far were sets of points.
    pub(crate) fn are_sets(&self) -> bool {
        self.context.cells_of_sets.get() > 0
    }

    /// The next entry, with the options applied. Others may follow an error.
    pub(crate) fn next_of_collection(&mut self) -> Option<Result<Entry>> {
        Some(self.entries.next()?.and_then(|Entry { document, drawn }| {
            let Context { source, options, .. } = &*self.context;
            let document = if self.is_printed { document } else { options::apply(document, source, options)? };
            self.context.refuse_unused().map(|()| Entry { document, drawn })
        }))
    }

    /// The same, but an error is the last.
    pub fn next_entry(&mut self) -> Option<Result<Entry>> {
        let entry = self.next_of_collection()?;
        if entry.is_err() {
            self.entries = Box::new(std::iter::empty());
        }
        Some(entry)
    }
}

impl Iterator for Documents<'_> {
    type Item = Result<Document>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.colours.len() == 0 {
            match self.next_entry()? {
                Ok(entry) => self.colours = entry.documents().into_iter(),
                Err(error) => return Some(Err(error)),
            }
        }
        self.colours.next().map(Ok)
    }
}

/// The entries of a text that another file holds. What they were taken for is noted of that file.
fn read_inner(inner: &Source, outer: &Context) -> Result<Vec<Result<Entry>>> {
    let mut documents = Documents::new(inner, outer.options.clone(), outer.wants_answers)?;
    let entries = std::iter::from_fn(|| documents.next_entry()).collect();
    outer.adopt(&documents.context);
    Ok(entries)
}

/// Recognises a file and gives its documents, each board with the answer that the file has for it.
pub fn read<'a>(source: &'a Source, options: &ReadOptions) -> Result<Documents<'a>> {
    let is_of_stones = !options.avoid.is_empty() || options.symmetry.is_some() || options.size.is_some();
    let puzzle = options.puzzle.or(is_of_stones.then_some(Puzzle::Stones)).or(options.stars.map(|_| Puzzle::Queens));
    Documents::new(source, ReadOptions { puzzle, ..options.clone() }, true)
}
