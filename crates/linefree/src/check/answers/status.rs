//! A solver's status, which each spells a little differently.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Optimal,
    Infeasible,
    Other,
}

impl Status {
    /// The meaning of a text that is known to be a status.
    pub fn of(text: &str) -> Self {
        let text = text.to_ascii_lowercase();
        let has = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
        if has(&["infeas", "unsat", "empty"]) {
            Self::Infeasible
        } else if has(&["optim"]) && !has(&["non-optim", "not optim", "suboptim"]) {
            Self::Optimal
        } else {
            Self::Other
        }
    }
}

/// Whether a text that was not understood may hold a claim, though it has no number.
pub(super) fn may_claim(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    ["optim", "feas", "unsat", "no solution", "error"].iter().any(|part| lower.contains(part))
}
