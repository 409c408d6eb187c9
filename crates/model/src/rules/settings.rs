//! The choices that refine a rule: the slopes of its lines, and the copies of its shape.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::Malformed;

/// The slopes of the lines that a rule speaks of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Directions {
    /// Along the axes.
    Axes,
    /// Along the axes and all diagonals.
    Queen,
    /// Every slope.
    Any,
    /// Along these vectors, whose length and sign do not matter.
    Listed(Vec<Vec<i32>>),
}

/// Which copies of a drawn shape are forbidden. Each choice includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Copies {
    /// The shape slid anywhere.
    Moved,
    /// Also turned and mirrored.
    #[default]
    Turned,
    /// Also enlarged by whole factors.
    Scaled,
    /// Every similar figure whose points are cells.
    Similar,
}

/// What users give beside the names of their rules. Each goes to every rule that takes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleSettings {
    /// For the rules about lines.
    pub directions: Option<Directions>,
    /// For shapes.
    pub copies: Option<Copies>,
}

/// A field of [`RuleSettings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The slopes of lines.
    Directions,
    /// The copies of a shape.
    Copies,
}

impl RuleSettings {
    pub(super) fn given(&self) -> impl Iterator<Item = Setting> {
        let Self { directions, copies } = self;
        [directions.as_ref().map(|_| Setting::Directions), copies.map(|_| Setting::Copies)].into_iter().flatten()
    }
}

impl Directions {
    /// Whether they are sure to be the same however the board is turned.
    pub(super) fn are_turnable(&self) -> bool {
        match self {
            Self::Axes | Self::Queen | Self::Any => true,
            Self::Listed(_) => false,
        }
    }
}

impl FromStr for Directions {
    type Err = Malformed;

    /// Takes `axes`, `queen`, `any`, or vectors such as `1,0;0,1;1,1`.
    fn from_str(text: &str) -> Result<Self, Malformed> {
        let vector = |steps: &str| {
            steps.trim_matches([' ', '(', ')']).split(',').map(|step| step.trim().parse()).collect::<Result<_, _>>()
        };
        match text.trim().to_ascii_lowercase().as_str() {
            "axes" => Ok(Self::Axes),
            "queen" => Ok(Self::Queen),
            "any" => Ok(Self::Any),
            list => {
                list.trim_end_matches(';').split(';').map(vector).collect::<Result<_, _>>().map(Self::Listed).map_err(
                    |_| {
                        Malformed::new(format!(
                            "directions are axes, queen, any, or vectors such as \"1,0;0,1;1,1\", not `{text}`"
                        ))
                    },
                )
            }
        }
    }
}

impl FromStr for Copies {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        let all = [Self::Moved, Self::Turned, Self::Scaled, Self::Similar];
        let named = all.into_iter().find(|copies| copies.to_string().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| Malformed::new(format!("copies are moved, turned, scaled or similar, not `{text}`")))
    }
}

impl fmt::Display for Copies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Moved => "moved",
            Self::Turned => "turned",
            Self::Scaled => "scaled",
            Self::Similar => "similar",
        })
    }
}

impl fmt::Display for Directions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Axes => f.write_str("axes"),
            Self::Queen => f.write_str("queen"),
            Self::Any => f.write_str("any"),
            Self::Listed(vectors) if vectors.len() > 16 => write!(f, "{} listed", vectors.len()),
            Self::Listed(vectors) => {
                write!(f, "{}", vectors.iter().map(|vector| format!("({})", vector.iter().join(","))).join(" "))
            }
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Directions => "directions",
            Self::Copies => "copies",
        })
    }
}
