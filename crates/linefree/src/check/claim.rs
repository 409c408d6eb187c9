//! What a result claims on the word of a search.

use linefree_model::queens::QueensStatus;
use linefree_model::{Report, Searched, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Claim {
    Bound(Box<Searched>),
    /// All that a count or an answer about queens says, as its JSON.
    Result(String),
}

impl Claim {
    /// The claims that its verdict leaves unchecked, and that a replay can do something about.
    pub fn all_of(result: &Report, verdict: &Verdict) -> Vec<Self> {
        match result {
            _ if verdict.verified() => vec![],
            Report::Count(count) if count.value().is_none() => vec![],
            Report::QueensAnswer(answer) if answer.status != QueensStatus::Unsolvable => vec![],
            Report::Count(_) | Report::QueensAnswer(_) | Report::MostQueens(_) => {
                vec![Self::Result(result.to_json())]
            }
            _ => verdict.searches().map(|searched| Self::Bound(searched.clone().into())).collect(),
        }
    }
}
