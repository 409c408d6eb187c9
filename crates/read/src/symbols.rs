//! The user's word on what the signs of a drawing mean.

use std::str::FromStr;

use linefree_run::options::Word;
use linefree_run::{Error, Result};

use crate::signs::MINUS_ONE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Queen,
    Stone,
    Empty,
    Blocked,
    Fixed,
}

/// What some signs of a drawing mean: `queen`, `stone`, `empty`, `blocked` or `fixed`. The others keep their usual meaning.
///
/// ```
/// # use linefree_read::{ReadOptions, Source, read_queens};
/// let options = ReadOptions::default().with_symbols("*=blocked,x=empty".parse()?);
/// assert_eq!(read_queens(&Source::new("board", "x*\nxx"), &options)?.blocked.len(), 1);
/// # Ok::<(), linefree_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbols(Vec<(char, Meaning)>);

impl Symbols {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A letter stands for both its cases, unless the other has a meaning of its own.
    pub(super) fn meaning(&self, sign: char) -> Option<Meaning> {
        let exact = self.0.iter().find(|named| named.0 == sign);
        exact.or_else(|| self.0.iter().find(|named| named.0.eq_ignore_ascii_case(&sign))).map(|named| named.1)
    }
}

impl Word for Symbols {}

impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut symbols = Self::default();
        for entry in text.split(',').map(|entry| entry.trim().replace('\u{fe0f}', "")) {
            let refuse =
                |cause: &str| Err(Error::Invalid(format!("{cause}, as in `*=blocked,x=empty`, not `{entry}`")));
            let (sign, name) = entry.rsplit_once('=').unwrap_or(("", ""));
            let sign = match (sign.trim(), sign.trim().parse()) {
                ("-1", _) => MINUS_ONE,
                (_, Ok(sign)) => sign,
                _ => return refuse("a symbol is one character, then `=` and its meaning"),
            };
            let meaning = match name.trim().to_ascii_lowercase().as_str() {
                "queen" => Meaning::Queen,
                "stone" => Meaning::Stone,
                "empty" => Meaning::Empty,
                "blocked" => Meaning::Blocked,
                "fixed" => Meaning::Fixed,
                _ => return refuse("a symbol means queen, stone, empty, blocked or fixed"),
            };
            if symbols.0.iter().any(|&(named, earlier)| named == sign && earlier != meaning) {
                return refuse("a symbol has one meaning");
            }
            symbols.0.push((sign, meaning));
        }
        Ok(symbols)
    }
}
