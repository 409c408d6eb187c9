//! What the command and Python know of an option.

use std::ffi::OsStr;

use super::word::{Field, Kind};
use crate::error::Result;

/// A struct that [`options!`](crate::options!) has declared.
pub trait Options: Default + 'static {
    /// Its fields that are marked `#[flag]`, in their order.
    fn flags() -> Vec<Flag<Self>>;
}

/// A field of the options `O` that can be set in words.
pub struct Flag<O> {
    /// Its keyword in Python, which is the field's name unless the declaration gives another.
    pub keyword: String,
    /// Its name on the command line, after the two dashes.
    pub long: String,
    /// What stands for its value in the command's help, such as `FILE`.
    pub value: String,
    /// The field's comment, without `otherwise` and without its last full stop.
    pub help: String,
    /// The word for its default.
    pub default: Option<String>,
    /// What holds without it, from a last sentence of the comment that begins "The default is".
    pub otherwise: Option<String>,
    /// What sort of word it takes.
    pub kind: Kind,
    /// Whether it collects several words.
    pub repeats: bool,
    /// Whether one word may list several, with commas between them.
    pub commas: bool,
    /// Sets the field to what a word means, or adds that to it.
    pub set: fn(&mut O, &OsStr) -> Result<()>,
}

impl<O> Flag<O> {
    /// The flag of the field with this name, comment and default.
    pub fn of_field<F: Field>(name: &str, doc: &str, default: &F, set: fn(&mut O, &OsStr) -> Result<()>) -> Self {
        let doc = doc.trim().trim_end_matches('.');
        let parts = doc.split_once(". The default is ");
        Self {
            keyword: name.into(),
            long: name.replace('_', "-"),
            value: name.to_uppercase(),
            help: parts.map_or(doc, |(help, _)| help).into(),
            default: default.spelled(),
            otherwise: parts.map(|(_, otherwise)| otherwise.into()),
            kind: F::KIND,
            repeats: F::REPEATS,
            commas: false,
            set,
        }
    }
}
