//! A document as the readers give it.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use linefree_model::Document;
use linefree_model::queens::QueensProblem;
use linefree_model::stones::StonesProblem;
use linefree_run::Result;

/// The cells of a stone grid, by their position in reading order. As lists, they would take fifty times their text.
pub struct Drawn {
    /// On a board of two colours, the one whose stones these are.
    pub colour: Option<String>,
    pub empty: FixedBitSet,
    pub fixed: FixedBitSet,
}

pub struct Entry {
    pub document: Document,
    /// If the document is a drawn grid of stones, the cells that it does not list: once for each colour.
    pub drawn: Vec<Drawn>,
}

/// After an error, only what the fault cannot have spoilt may follow.
pub(super) type Entries<'a> = Box<dyn Iterator<Item = Result<Entry>> + 'a>;

pub(super) fn of_queens<'a>(boards: impl Iterator<Item = Result<QueensProblem>> + 'a) -> Entries<'a> {
    Box::new(boards.map(|board| board.map(|board| Document::Queens(board).into())))
}

/// For a reader that has lost its place once it fails.
pub(super) fn until_error<'a, T: 'a>(
    items: impl Iterator<Item = Result<T>> + 'a,
) -> Box<dyn Iterator<Item = Result<T>> + 'a> {
    Box::new(items.take_while_inclusive(Result::is_ok))
}

/// The entries, or their error as the only one.
pub(super) fn flatten(entries: Result<Entries<'_>>) -> Entries<'_> {
    entries.unwrap_or_else(|error| Box::new(std::iter::once(Err(error))))
}

impl From<Document> for Entry {
    fn from(document: Document) -> Self {
        Self { document, drawn: vec![] }
    }
}

impl Entry {
    /// The document with all its cells listed: one for each colour.
    pub(super) fn documents(self) -> Vec<Document> {
        if self.drawn.is_empty() {
            return vec![self.document];
        }
        let listed = |drawn: &Drawn| {
            let mut document = self.document.clone();
            if let Document::Stones(StonesProblem { shape, empty, fixed, .. }) = &mut document {
                empty.extend(drawn.empty.ones().map(|position| shape.cell(position)));
                fixed.extend(drawn.fixed.ones().map(|position| shape.cell(position)));
            }
            document
        };
        self.drawn.iter().map(listed).collect()
    }
}
