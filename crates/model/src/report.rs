//! Results as they are stored: one JSON object that holds its version, its kind and its problem.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer, de::Error};

use crate::queens::{GeneratedPuzzle, MostQueens, PuzzleStep, QueensAnswer, QueensSolution, TraceStep, TraceSummary};
use crate::stones::{CrystalCell, ModelSize, StonesAnswer, StonesOptimum};
use crate::stray_keys::first_stray;
use crate::{Count, Estimate, Verdict, Violation};

#[derive(Serialize)]
struct Envelope<'a, Body> {
    format: u64,
    kind: &'static str,
    #[serde(flatten)]
    body: &'a Body,
}

#[derive(Deserialize)]
struct Header {
    format: u64,
    kind: String,
}

#[derive(Deserialize)]
struct Class {
    class_size: Option<u64>,
}

/// A line of a list is read in two passes, because flattening would hold a copy of its board.
macro_rules! read_body {
    ($json:ident, $body:ident) => {
        serde_json::from_str::<$body>($json)
    };
    ($json:ident, $line:ident, $answer:ident) => {
        serde_json::from_str::<$answer>($json)
            .and_then(|answer| Ok($line::new(answer, serde_json::from_str::<Class>($json)?.class_size)))
    };
}

/// A body that has several kinds says which is its own.
macro_rules! kind_of {
    ($body:ident, $kind:literal) => {{
        _ = $body;
        $kind
    }};
    ($body:ident, $($kind:literal),+) => {
        $body.kind()
    };
}

macro_rules! reports {
    ($($kind:literal $(| $other:literal)* => $body:ident $(of $answer:ident)?,)*) => {
        /// Any result. It prints as the command prints it, and serializes to the JSON in which it is stored.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Report {
            $(#[doc = concat!("A result of kind `", $kind, $("` or `", $other,)* "`.")] $body($body),)*
        }

        $(impl From<$body> for Report {
            fn from(body: $body) -> Self {
                Self::$body(body)
            }
        })*

        $(impl $body {
            /// The JSON object in which it is stored, on one line. [`Report::from_json`] reads it.
            pub fn to_json(&self) -> String {
                let kind = kind_of!(self, $kind $(, $other)*);
                serde_json::to_string(&Envelope { format: Report::FORMAT, kind, body: self }).expect("keys are strings")
            }
        })*

        impl fmt::Display for Report {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$body(body) => body.fmt(f),)*
                }
            }
        }

        impl Serialize for Report {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    $(Self::$body(body) => Envelope { format: Self::FORMAT, kind: self.kind(), body }.serialize(serializer),)*
                }
            }
        }

        impl Report {
            /// Verifies every claim that can be verified without a search, and lists the others as unchecked.
            pub fn check(&self) -> Result<Verdict, Violation> {
                match self {
                    $(Self::$body(body) => body.check(),)*
                }
            }

            fn kind(&self) -> &'static str {
                match self {
                    $(Self::$body(body) => kind_of!(body, $kind $(, $other)*),)*
                }
            }

            fn body_from_json(kind: &str, json: &str) -> serde_json::Result<Self> {
                match kind {
                    $($kind $(| $other)* => read_body!(json, $body $(, $answer)?).map(Self::$body),)*
                    _ => Err(Error::unknown_variant(kind, &[$($kind $(, $other)*),*])),
                }
            }
        }
    };
}

reports! {
    "queens-solve" => QueensAnswer,
    "queens-list" => QueensSolution,
    "queens-most" => MostQueens,
    "queens-trace" => TraceStep,
    "queens-trace-summary" => TraceSummary,
    "count" | "stones-list-count" | "avoid-count" | "avoid-list-count" => Count,
    "count-estimate" => Estimate,
    "stones-solve" | "avoid-solve" => StonesAnswer,
    "stones-list" | "avoid-list" => StonesOptimum of StonesAnswer,
    "stones-cell" => CrystalCell,
    "stones-info" | "avoid-info" => ModelSize,
    "queens-explain" => PuzzleStep,
    "queens-generate" => GeneratedPuzzle,
}

impl StonesAnswer {
    fn kind(&self) -> &'static str {
        if self.problem.spelled_k().is_some() { "stones-solve" } else { "avoid-solve" }
    }
}

impl StonesOptimum {
    fn kind(&self) -> &'static str {
        if self.answer.problem.spelled_k().is_some() { "stones-list" } else { "avoid-list" }
    }
}

impl ModelSize {
    fn kind(&self) -> &'static str {
        if self.problem.spelled_k().is_some() { "stones-info" } else { "avoid-info" }
    }
}

impl Report {
    /// The version of the stored format that this release writes.
    pub const FORMAT: u64 = 1;

    /// The JSON object in which it is stored, on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("keys are strings")
    }

    /// The board of stones with its bound, if this is a result of solving or of listing.
    pub fn stones_answer(&self) -> Option<&StonesAnswer> {
        match self {
            Self::StonesAnswer(answer) | Self::StonesOptimum(StonesOptimum { answer, .. }) => Some(answer),
            _ => None,
        }
    }

    /// Reads one result. The error of a damaged one has its line and column. A key that its kind lacks is refused.
    pub fn from_json(json: &str) -> serde_json::Result<Self> {
        // Two passes, because a tagged enum would hold a copy of a ten-million-queen board.
        let Header { format, kind } = serde_json::from_str(json)?;
        if format != Self::FORMAT {
            let known = Self::FORMAT;
            return Err(Error::custom(format!(
                "this result has format {format}, and this release reads format {known}"
            )));
        }
        let report = Self::body_from_json(&kind, json)?;
        let fitting = report.kind();
        if fitting != kind {
            return Err(Error::custom(format!("a result with these keys has the kind `{fitting}`, not `{kind}`")));
        }
        match first_stray(json, &report)? {
            Some(key) => Err(Error::custom(format!(
                "this result of kind `{kind}` should have no key `{key:.200}`, and what that says cannot be checked"
            ))),
            None => Ok(report),
        }
    }
}
