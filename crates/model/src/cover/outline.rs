//! The top of a tree of cases, down to those that are closed or still open.
//!
//! That a case is closed is a fact about its path alone, whichever search closed it and with whichever symmetries. So the
//! outlines of one claim add up, and the claim is proved when their sum is closed. As text, an outline is in prefix order:
//! `7,x,3,?,x` splits on variable 7, has closed the half that removes it, and in the other half has split on 3.

use std::fmt;
use std::str::FromStr;

use crate::Malformed;

/// The splits from the root to a case: each a variable, and whether it is kept.
pub type Path = Vec<(u32, bool)>;

/// What is known of a case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Outline {
    /// Nothing.
    #[default]
    Open,
    /// It holds no solution below the bound.
    Closed,
    /// It falls into the half that removes a variable and the half that keeps it. They are not both closed.
    Split(u32, Box<[Outline; 2]>),
}

impl Outline {
    /// The most splits on a path, and so the most variables of a tree.
    pub const MAX_DEPTH: usize = 4096;

    pub(super) fn split(variable: u32, halves: [Self; 2]) -> Self {
        if matches!(halves, [Self::Closed, Self::Closed]) { Self::Closed } else { Self::Split(variable, halves.into()) }
    }

    /// Adds what another outline knows. Where the two split a case on different variables, this one stands.
    pub fn add(&mut self, other: Self) {
        *self = match (std::mem::take(self), other) {
            (Self::Open, other) | (_, other @ Self::Closed) => other,
            (Self::Split(variable, mut halves), Self::Split(same, more)) if variable == same => {
                halves.iter_mut().zip(*more).for_each(|(half, more)| half.add(more));
                Self::split(variable, *halves)
            }
            (known, _) => known,
        };
    }

    /// The closed cases that an earlier outline lacks, with the splits that lead to them.
    pub fn since(&self, earlier: &Self) -> Self {
        match (self, earlier) {
            (Self::Open, _) | (_, Self::Closed) => Self::Open,
            (Self::Closed, _) => Self::Closed,
            (Self::Split(variable, halves), _) => {
                match [false, true].map(|kept| halves[usize::from(kept)].since(earlier.at(&[(*variable, kept)]))) {
                    [Self::Open, Self::Open] => Self::Open,
                    news => Self::split(*variable, news),
                }
            }
        }
    }

    /// What is known of the case at the end of a path.
    pub fn at(&self, path: &[(u32, bool)]) -> &Self {
        path.iter().fold(self, |known, &(variable, kept)| match known {
            Self::Split(same, halves) if *same == variable => &halves[usize::from(kept)],
            Self::Closed => known,
            _ => &Self::Open,
        })
    }

    /// The open cases that are, or lie in, the one at the end of `path`, in prefix order.
    pub fn open_cases(&self, path: &[(u32, bool)]) -> Vec<Path> {
        let (mut waiting, mut open) = (vec![(self.at(path), path.to_vec())], vec![]);
        while let Some((known, path)) = waiting.pop() {
            match known {
                Self::Open => open.push(path),
                Self::Closed => {}
                Self::Split(variable, halves) => waiting.extend(
                    [true, false].map(|kept| (&halves[usize::from(kept)], [&path[..], &[(*variable, kept)]].concat())),
                ),
            }
        }
        open
    }

    /// The share that is closed, if the halves of a case count alike.
    pub fn share_closed(&self) -> f64 {
        match self {
            Self::Open => 0.0,
            Self::Closed => 1.0,
            Self::Split(_, halves) => (halves[0].share_closed() + halves[1].share_closed()) / 2.0,
        }
    }

    fn read<'a>(words: &mut impl Iterator<Item = &'a str>, depth: usize) -> Option<Self> {
        Some(match words.next().filter(|_| depth <= Self::MAX_DEPTH)? {
            "?" => Self::Open,
            "x" => Self::Closed,
            variable => {
                Self::split(variable.parse().ok()?, [Self::read(words, depth + 1)?, Self::read(words, depth + 1)?])
            }
        })
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut waiting = vec![self];
        while let Some(known) = waiting.pop() {
            match known {
                Self::Open => f.write_str("?")?,
                Self::Closed => f.write_str("x")?,
                Self::Split(variable, halves) => {
                    write!(f, "{variable}")?;
                    waiting.extend(halves.iter().rev());
                }
            }
            f.write_str(if waiting.is_empty() { "" } else { "," })?;
        }
        Ok(())
    }
}

impl FromStr for Outline {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        let mut words = text.split(',');
        let whole = Self::read(&mut words, 0).filter(|_| words.next().is_none());
        whole.ok_or_else(|| Malformed::new("this is no whole tree of cases"))
    }
}
