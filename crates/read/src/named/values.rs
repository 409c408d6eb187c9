//! The named values of a record, and what each says by itself.

use std::rc::Rc;

use linefree_model::Shape;
use linefree_run::{Error, Result};
use serde::de::DeserializeOwned;

use crate::context::Context;
use crate::keys::Key;
use crate::source::is_number;
use crate::text::{Field, Table, table_of};
use crate::{json, quote};

/// The values of one record that bear on its problem.
pub(super) struct Values<'a> {
    pub context: Rc<Context<'a>>,
    pub fields: Vec<Field<'a>>,
}

impl<'a> Values<'a> {
    pub(super) fn new(context: &Rc<Context<'a>>, fields: Vec<Field<'a>>) -> Result<Self> {
        let values = Self { context: context.clone(), fields };
        for (at, field) in values.fields.iter().enumerate() {
            let may_repeat = matches!(field.key, Key::Side | Key::Board | Key::Regions | Key::Queens | Key::Unknown);
            let repeats =
                |other: &Field| other.key == field.key && (!may_repeat || other.name.eq_ignore_ascii_case(field.name));
            if values.fields[..at].iter().any(repeats) {
                return Err(values.error(*field, "is given twice"));
            } else if field.key == Key::Unknown && values.fields[..at].iter().any(|other| other.key == Key::Unknown) {
                return Err(values.unknown(*field));
            }
        }
        Ok(values)
    }

    pub(super) fn error(&self, field: Field, cause: &str) -> Error {
        self.context.source.error_at(field.value, format!("{} {cause}", quote(field.name)))
    }

    pub(super) fn unknown(&self, field: Field) -> Error {
        let known = "given queens are `queens`, and blocked squares `blocked`";
        let advice = format!(
            "to pass over it, give {}",
            self.context.source.setting("skip_keys", quote(field.name).trim_matches('`'))
        );
        self.error(field, &format!("is not a known name, and may hold a constraint ({known}); {advice}"))
    }

    pub(super) fn all(&self, key: Key) -> impl Iterator<Item = Field<'a>> + use<'a, '_> {
        self.fields.iter().copied().filter(move |field| field.key == key)
    }

    pub(super) fn get(&self, key: Key) -> Option<Field<'a>> {
        self.all(key).next()
    }

    pub(super) fn table(&self, field: Field<'a>) -> Result<Table<'a>> {
        table_of(self.context.source, field.value)
    }

    pub(super) fn number(&self, field: Field) -> Result<usize> {
        let number = self.context.source.integer(field.word())?;
        usize::try_from(number).map_err(|_| self.error(field, &format!("cannot be {number}")))
    }

    /// A value in the form in which linefree writes it.
    pub(super) fn json<T: DeserializeOwned>(&self, field: Field) -> Result<T> {
        serde_json::from_str(field.value).map_err(|error| json::blame(self.context.source, field.value, &error))
    }

    pub(super) fn stored<T: DeserializeOwned>(&self, key: Key) -> Result<Option<T>> {
        self.get(key).map(|field| self.json(field)).transpose()
    }

    /// A size such as `8`, `6x7` or `[6, 7]`.
    pub(super) fn sides(&self, field: Field) -> Result<Shape> {
        let source = self.context.source;
        match field.is_list() {
            true => self.json(field),
            false if is_number(field.word()) && field.key == Key::Side => {
                Ok(Shape::new([source.board(field.word())?.n])?)
            }
            false => {
                field.word().parse().map_err(|cause: linefree_model::Malformed| source.error_at(field.value, cause.0))
            }
        }
    }
}
