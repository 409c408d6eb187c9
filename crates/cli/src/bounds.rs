//! The best board and the bound of a running search, in words.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use linefree::stones::{Focus, StonesProblem};

/// It knows the stones of the board that is being searched, or 0 if the search is of another kind. Its clones know too.
#[derive(Clone, Default)]
pub struct BoundsWords(Arc<AtomicU64>);

impl BoundsWords {
    /// From now on, the numbers are the stones removed from this board.
    pub fn follow(&self, problem: &StonesProblem) {
        self.0.store(problem.stones().unwrap_or(0), Ordering::Relaxed);
    }

    pub fn of(&self, best: u64, bound: u64) -> String {
        match Focus::of(self.0.load(Ordering::Relaxed), best) {
            Focus::Removed => format!("best {best}, bound {bound}"),
            kept => format!("kept {}, at most {}", kept.count(best), kept.count(bound)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_counts_the_stones_kept_once_they_are_fewer() {
        let words = BoundsWords::default();
        assert_eq!(words.of(362, 360), "best 362, bound 360");
        words.clone().follow(&StonesProblem::new("20x20".parse().unwrap(), 5).unwrap());
        assert_eq!(words.of(362, 360), "kept 38, at most 40");
        assert_eq!(words.of(200, 80), "best 200, bound 80");
    }
}
