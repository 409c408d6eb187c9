//! Why a problem or a result is refused before any work is done on it.

/// A problem or a result that makes no sense, such as a side of 0, or else that [passes a limit](Self::is_too_large).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(pub String, Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Nonsense,
    TooLarge,
}

impl Malformed {
    /// It makes no sense, for this reason.
    pub fn new(words: impl Into<String>) -> Self {
        Self(words.into(), Cause::Nonsense)
    }

    /// It passes the limit that these words state.
    pub fn too_large(words: impl Into<String>) -> Self {
        Self(words.into(), Cause::TooLarge)
    }

    /// For a number outside the range that the words state. Below it lies nonsense.
    pub(crate) fn out_of_range(is_above: bool, words: String) -> Self {
        if is_above { Self::too_large(words) } else { Self::new(words) }
    }

    /// Whether it was refused only for its size.
    pub fn is_too_large(&self) -> bool {
        self.1 == Cause::TooLarge
    }
}
