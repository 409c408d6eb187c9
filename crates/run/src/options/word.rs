//! The values of flags, read from words.

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use linefree_model::queens::{Level, Placement};
use linefree_model::{Shape, Shard};

use crate::error::{Error, Result};

/// What sort of word a flag takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// None on the command line, where naming the flag stands for `true`.
    Switch,
    /// A whole number.
    Number,
    /// The name of a file, which need not be UTF-8.
    Path,
    /// One of these names, each of which is followed by its other spellings.
    Choice(&'static [&'static [&'static str]]),
    /// Anything that the type's `FromStr` reads.
    Text,
}

/// A value that a flag can take. For a type with `FromStr`, an empty `impl` will do.
pub trait Word: FromStr<Err: Display> {
    /// What sort of word it is.
    const KIND: Kind = Kind::Text;

    /// What the word means.
    fn read(word: &OsStr) -> Result<Self> {
        word.to_string_lossy().parse().map_err(|cause: Self::Err| Error::Invalid(cause.to_string()))
    }

    /// Its word, if help is to show it as a default.
    fn spelled(&self) -> Option<String> {
        None
    }
}

impl Word for bool {
    const KIND: Kind = Kind::Switch;
}

impl Word for u32 {
    const KIND: Kind = Kind::Number;
}

impl Word for usize {
    const KIND: Kind = Kind::Number;

    fn spelled(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl Word for PathBuf {
    const KIND: Kind = Kind::Path;

    fn read(word: &OsStr) -> Result<Self> {
        Ok(word.into())
    }
}

impl Word for Level {
    const KIND: Kind = Kind::Choice(&[&["easy"], &["medium"], &["hard"]]);
}

impl Word for Placement {}
impl Word for Shape {}
impl Word for Shard {}
impl Word for String {}

/// The type of a field that is a flag: a [`Word`], or an `Option` or a `Vec` of one.
pub trait Field {
    /// What sort of word it takes.
    const KIND: Kind;
    /// Whether it collects several.
    const REPEATS: bool = false;

    /// Takes in one word.
    fn take(&mut self, word: &OsStr) -> Result<()>;

    /// Its word, if help is to show it as a default.
    fn spelled(&self) -> Option<String> {
        None
    }
}

impl<W: Word> Field for W {
    const KIND: Kind = W::KIND;

    fn take(&mut self, word: &OsStr) -> Result<()> {
        W::read(word).map(|value| *self = value)
    }

    fn spelled(&self) -> Option<String> {
        Word::spelled(self)
    }
}

impl<W: Word> Field for Option<W> {
    const KIND: Kind = W::KIND;

    fn take(&mut self, word: &OsStr) -> Result<()> {
        W::read(word).map(|value| *self = Some(value))
    }
}

impl<W: Word> Field for Vec<W> {
    const KIND: Kind = W::KIND;
    const REPEATS: bool = true;

    fn take(&mut self, word: &OsStr) -> Result<()> {
        W::read(word).map(|value| self.push(value))
    }
}

/// The error for a word that is none of the names, as in "a style is colour or print, not `red`".
pub fn no_such_choice(noun: &str, names: &[&str], word: &str) -> Error {
    let (last, others) = names.split_last().expect("a choice has names");
    Error::Invalid(format!("{noun} is {} or {last}, not `{word}`", others.join(", ")))
}
