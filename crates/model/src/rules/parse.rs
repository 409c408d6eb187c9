//! Rules from their names.

use std::str::FromStr;

use super::definition::{Naming, Spelling};
use super::settings::{RuleSettings, Setting};
use super::table::{Rule, TABLE};
use crate::Malformed;
use crate::words::in_series;

/// How each rule of the table is named and written.
pub fn namings() -> impl Iterator<Item = Naming> {
    TABLE.iter().map(|entry| (entry.naming)())
}

/// The name before any colon, as the table spells it.
fn name_in(text: &str) -> String {
    let name = text.split_once(':').map_or(text, |(name, _)| name);
    name.trim().to_ascii_lowercase().replace(['_', ' '], "-")
}

impl Rule {
    /// Every way to write a rule, as a list in words.
    pub fn forms() -> String {
        in_series(namings().flat_map(|naming| naming.forms.iter().copied()), "or")
    }

    /// Takes a name such as `square`, `line:3` or `shape:OO/.O`, and whichever of the settings applies to it.
    pub fn parse_with(text: &str, settings: &RuleSettings) -> Result<Self, Malformed> {
        let (name, argument) = (name_in(text), text.split_once(':').map(|(_, rest)| rest.trim()));
        let spelling = Spelling { text, name: &name, argument, settings };
        let entry = TABLE.iter().find(|entry| (entry.naming)().name == name);
        let parsed = entry.map_or(Ok(None), |entry| (entry.parse)(&spelling))?;
        let rule = parsed.ok_or_else(|| Malformed::new(format!("a rule is {}, not `{text}`", Self::forms())))?;
        rule.definition().validate().map(|()| rule)
    }
}

impl FromStr for Rule {
    type Err = Malformed;

    /// Takes a name such as `square`, `line:3` or `shape:OO/.O`, and gives it the default directions or copies.
    fn from_str(text: &str) -> Result<Self, Malformed> {
        Self::parse_with(text, &RuleSettings::default())
    }
}

impl RuleSettings {
    /// Refuses a setting that applies to none of the rules that are written so.
    pub fn refuse_unused(&self, texts: &[impl AsRef<str>]) -> Result<(), Malformed> {
        self.given().try_for_each(|setting: Setting| {
            let takers: Vec<&str> =
                namings().filter(|naming| naming.takes == Some(setting)).map(|naming| naming.name).collect();
            if texts.iter().any(|text| takers.contains(&name_in(text.as_ref()).as_str())) {
                return Ok(());
            }
            let rules = if takers.len() == 1 { "rule" } else { "rules" };
            Err(Malformed::new(format!("{setting} apply only to the {rules} {}", in_series(takers, "and"))))
        })
    }
}
