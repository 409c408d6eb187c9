//! Counts of boards, whole, partial or estimated.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::violation::ensure;
use crate::{Claim, Malformed, Problem, Verdict, Violation, decimal};

/// Part I of M of a count. I counts from 1, in JSON too, as in `"3/16"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    part: u32,
    parts: u32,
}

impl Shard {
    /// The count in one piece.
    pub const WHOLE: Self = Self { part: 1, parts: 1 };
    const MAX_PARTS: u32 = 1_000_000;

    /// Part `part` of `parts`.
    pub fn new(part: u32, parts: u32) -> Result<Self, Malformed> {
        if (1..=parts).contains(&part) && parts <= Self::MAX_PARTS {
            Ok(Self { part, parts })
        } else {
            Err(bad_shard(&format!("{part}/{parts}")))
        }
    }

    /// Which part this is, from 1.
    pub fn part(self) -> u32 {
        self.part
    }

    /// How many parts there are.
    pub fn parts(self) -> u32 {
        self.parts
    }
}

fn bad_shard(text: &str) -> Malformed {
    Malformed::new(format!("a shard is I/M with 1 <= I <= M <= {}, not `{text}`", Shard::MAX_PARTS))
}

impl FromStr for Shard {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        match text.split_once('/').map(|(part, parts)| (part.trim().parse(), parts.trim().parse())) {
            Some((Ok(part), Ok(parts))) => Self::new(part, parts),
            _ => Err(bad_shard(text)),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = Malformed;

    fn try_from(text: String) -> Result<Self, Malformed> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

/// How far a shard has got.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unfinished {
    /// The shard.
    pub shard: Shard,
    /// The share of its work that is done, from 0 to 1, with each unit weighted by its rough cost.
    pub share_done: f64,
}

impl Unfinished {
    /// A shard that has done this share of its work.
    pub fn new(shard: Shard, share_done: f64) -> Self {
        Self { shard, share_done }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Total {
    Complete {
        #[serde(with = "decimal")]
        count: BigUint,
    },
    Partial {
        #[serde(with = "decimal")]
        count_so_far: BigUint,
    },
}

/// How many boards solve a problem. A partial count cannot be mistaken for the whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    /// What was counted.
    pub problem: Problem,
    /// Whether boards that are images of each other counted once.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unique: bool,
    /// The part of the work that was asked for, if not all of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Whether all of that part is done, although the count of the board is partial.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shard_finished: bool,
    /// The units of work that a second method counted again, with the same result.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub audited: Vec<u64>,
    /// For shards and their sum, the version of the cut into units. Shards of two splits cannot be added up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub split: Option<u32>,
    /// In a sum of shards, those that are not finished.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unfinished: Vec<Unfinished>,
    /// If only the optimal boards were counted, how many stones each removes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub removed: Option<u64>,
    /// If the count was split by size: entry i is the number of boards that keep i stones.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "decimal::list")]
    pub by_size: Vec<BigUint>,
    #[serde(flatten)]
    total: Total,
}

impl Count {
    fn new(problem: Problem, total: Total) -> Self {
        Self {
            problem,
            unique: false,
            shard: None,
            shard_finished: false,
            audited: vec![],
            split: None,
            unfinished: vec![],
            removed: None,
            by_size: vec![],
            total,
        }
    }

    /// The whole count of a problem.
    pub fn complete(problem: Problem, count: impl Into<BigUint>) -> Self {
        Self::new(problem, Total::Complete { count: count.into() })
    }

    /// What had been counted when the work stopped.
    pub fn partial(problem: Problem, so_far: impl Into<BigUint>) -> Self {
        Self::new(problem, Total::Partial { count_so_far: so_far.into() })
    }

    /// The count, if it is complete.
    pub fn value(&self) -> Option<&BigUint> {
        matches!(self.total, Total::Complete { .. }).then(|| self.so_far())
    }

    /// What was counted, complete or not.
    pub fn so_far(&self) -> &BigUint {
        let (Total::Complete { count } | Total::Partial { count_so_far: count }) = &self.total;
        count
    }

    /// Counts that the first release would take for something else have kinds that it refuses.
    pub(crate) fn kind(&self) -> &'static str {
        let has_listed_rules = matches!(&self.problem, Problem::Stones(problem) if problem.spelled_k().is_none());
        match (has_listed_rules, self.removed) {
            (true, None) => "avoid-count",
            (true, Some(_)) => "avoid-list-count",
            (false, None) => "count",
            (false, Some(_)) => "stones-list-count",
        }
    }

    pub(crate) fn check(&self) -> Result<Verdict, Violation> {
        self.problem.admit()?;
        if !self.by_size.is_empty() && self.by_size.iter().sum::<BigUint>() != *self.so_far() {
            return Err(Violation::Claim("the counts by size do not add up to the count".into()));
        }
        self.check_parts()?;
        let count = self.so_far();
        let words = match (self.value(), self.shard) {
            (Some(_), _) if self.removed.is_some() => format!("the optimum, and the count {count} of its boards"),
            (Some(_), _) => format!("the count {count}"),
            (None, _) if self.removed.is_some() => format!("the optimum, and the partial count {count} of its boards"),
            (None, Some(shard)) if self.shard_finished => format!("the count {count} of shard {shard}"),
            (None, _) if *count == BigUint::ZERO => {
                return Ok(Verdict::default().remarking("a partial count of 0 says nothing about the problem"));
            }
            (None, _) => format!("the partial count {count}"),
        };
        Ok(Verdict::default().resting_on(vec![Claim::Figures(self.to_json())], words + ", which has no certificate"))
    }

    /// Verifies that what it says of shards and sizes fits its status.
    fn check_parts(&self) -> Result<(), Violation> {
        let is_complete = self.value().is_some();
        if let Some(shard) = self.shard.filter(|&shard| shard != Shard::WHOLE) {
            ensure(!is_complete, || format!("shard {shard} alone cannot be a complete count"))?;
            let has_shards = matches!(&self.problem, Problem::Queens(problem) if problem.is_plain() && !self.unique);
            ensure(has_shards, || "only the count of all solutions of the empty board has shards".into())?;
        }
        ensure(!self.shard_finished || self.shard.is_some(), || "`shard_finished` goes with a `shard`".into())?;
        ensure(!is_complete || self.unfinished.is_empty(), || "a complete count has no unfinished shard".into())?;
        ensure(is_complete || self.by_size.is_empty(), || "a partial count has no counts by size".into())
    }
}

/// A sampled value with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    /// The best guess.
    pub estimate: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// What a count would cost and give, predicted from a sample of its work.
#[derive(Clone, Debug, Serialize, Deserialize, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// What would be counted.
    pub problem: Problem,
    /// The part of the work that is predicted, if not all of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// The count.
    pub solutions: Interval,
    /// The time on `threads` threads.
    pub seconds: Interval,
    /// The number of threads that the time and the memory assume.
    pub threads: usize,
    /// The working memory of all threads.
    pub memory_bytes: u64,
    /// How many pieces of work were measured.
    pub samples: u64,
}

impl Estimate {
    /// A prediction from `samples` measurements.
    pub fn new(
        problem: Problem,
        shard: Option<Shard>,
        solutions: Interval,
        seconds: Interval,
        threads: usize,
        memory_bytes: u64,
        samples: u64,
    ) -> Self {
        Self { problem, shard, solutions, seconds, threads, memory_bytes, samples }
    }

    pub(crate) fn check(&self) -> Result<Verdict, Violation> {
        self.problem.admit()?;
        let is_plain = matches!(&self.problem, Problem::Queens(problem) if problem.is_plain());
        ensure(is_plain, || "an estimate is of the empty board".into())?;
        let Interval { estimate, low, high } = self.solutions;
        ensure(low <= estimate && estimate <= high, || "the estimate lies outside its own interval".into())?;
        let words = format!("an estimate that the count is between {low:.0} and {high:.0}");
        let verdict = Verdict::default().resting_on(vec![Claim::Figures(self.to_json())], words);
        Ok(verdict
            .remarking("the time and the memory of an estimate say nothing about the problem, and are not checked"))
    }
}
