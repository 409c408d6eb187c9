//! Which stones the words of an answer count: the few that go, or the few that stay.

use super::problem::StonesProblem;

/// What text, progress and pictures speak of. Results always store the stones removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    /// The stones that go.
    Removed,
    /// The stones that stay, of the `stones` that stood there at first.
    #[allow(missing_docs, reason = "the variant explains its field")]
    Kept { stones: u64 },
}

impl Focus {
    /// For a board that removes so many of these stones: those that stay, if they are fewer than those that go.
    pub fn of(stones: u64, removed: u64) -> Self {
        match stones.checked_sub(removed) {
            Some(kept) if kept < removed => Self::Kept { stones },
            _ => Self::Removed,
        }
    }

    /// Whether it is on the stones that stay.
    pub fn is_kept(self) -> bool {
        self != Self::Removed
    }

    /// The number that stands for a board, or for a bound, that removes so many.
    pub fn count(self, removed: u64) -> u64 {
        match self {
            Self::Removed => removed,
            Self::Kept { stones } => stones.saturating_sub(removed),
        }
    }

    /// `removed` or `kept`.
    pub fn participle(self) -> &'static str {
        if self.is_kept() { "kept" } else { "removed" }
    }

    /// The numbers of a board and of its bound, the smaller first.
    pub fn between(self, lower_bound: u64, removed: u64) -> [u64; 2] {
        let (bound, board) = (self.count(lower_bound), self.count(removed));
        if self.is_kept() { [board, bound] } else { [bound, board] }
    }
}

impl StonesProblem {
    /// The stones that stand before any is removed, unless they are too many for 64 bits.
    pub fn stones(&self) -> Option<u64> {
        self.kept(0)?.try_into().ok()
    }

    /// What to speak of, for a board that removes so many.
    pub fn focus(&self, removed: u64) -> Focus {
        self.stones().map_or(Focus::Removed, |stones| Focus::of(stones, removed))
    }
}
