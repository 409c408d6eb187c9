//! Keys that a stored result should not have.
//!
//! A key that is passed over could claim anything, as `"unique": true` does beside one board of many. So a result that
//! has been read is written again, and a key of the file that does not come back is a stray, however deep it lies.

use std::{fmt, io, iter};

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use crate::Report;

/// The path of the first key in `json` that `result`, which was read from it, does not have.
pub(crate) fn first_stray(json: &str, result: &Report) -> serde_json::Result<Option<String>> {
    let mut unmatched = Unmatched(json.trim().as_bytes());
    if serde_json::to_writer(&mut unmatched, result).is_ok() && unmatched.0.is_empty() {
        return Ok(None);
    }
    let (given, known): (Keys, Keys) = (serde_json::from_str(json)?, serde_json::from_str(&result.to_json())?);
    // These are written only if they are true.
    let switches: &[&str] =
        if let Report::Count(_) = result { &["torus", "unique", "shard_finished"] } else { &["torus"] };
    Ok(given.first_stray(&known, switches).map(|path| path.trim_start_matches('.').into()))
}

/// What is left of a text, as long as all that is written matches it. Most files are just as linefree wrote them.
struct Unmatched<'a>(&'a [u8]);

impl io::Write for Unmatched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.strip_prefix(bytes).ok_or(io::ErrorKind::InvalidData)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A JSON value without its data, so that a board of millions of cells takes no room.
#[derive(PartialEq)]
enum Keys {
    /// `null` or `[]`.
    Nothing,
    False,
    /// Any other value that has no object in it.
    Data,
    Object(Vec<(String, Keys)>),
    /// Runs of items that are alike, each with its length.
    List(Vec<(Keys, usize)>),
}

impl Keys {
    fn first_stray(&self, known: &Self, switches: &[&str]) -> Option<String> {
        match self {
            Self::Object(entries) => entries.iter().find_map(|(key, value)| {
                let deeper = match (known.entry(key), value) {
                    (Some(known), _) => value.first_stray(known, switches)?,
                    (None, Self::Nothing) => return None,
                    (None, Self::False) if switches.contains(&key.as_str()) => return None,
                    (None, _) => String::new(),
                };
                Some(format!(".{}{deeper}", key.escape_debug()))
            }),
            Self::List(_) => {
                let pairs = self.items().zip(known.items().chain(iter::repeat(&Self::Data)));
                pairs
                    .enumerate()
                    .find_map(|(at, (item, known))| Some(format!("[{at}]{}", item.first_stray(known, switches)?)))
            }
            _ => None,
        }
    }

    fn entry(&self, key: &str) -> Option<&Self> {
        let Self::Object(entries) = self else { return None };
        entries.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    fn items(&self) -> impl Iterator<Item = &Self> {
        let runs = if let Self::List(runs) = self { &runs[..] } else { &[] };
        runs.iter().flat_map(|(item, length)| iter::repeat_n(item, *length))
    }
}

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(KeysVisitor)
    }
}

struct KeysVisitor;

impl<'de> Visitor<'de> for KeysVisitor {
    type Value = Keys;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Keys, E> {
        Ok(Keys::Nothing)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Keys, E> {
        Ok(if value { Keys::Data } else { Keys::False })
    }

    fn visit_u64<E>(self, _: u64) -> Result<Keys, E> {
        Ok(Keys::Data)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Keys, E> {
        Ok(Keys::Data)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Keys, E> {
        Ok(Keys::Data)
    }

    fn visit_str<E>(self, _: &str) -> Result<Keys, E> {
        Ok(Keys::Data)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Keys, A::Error> {
        let (mut runs, mut plain) = (Vec::<(Keys, usize)>::new(), 0);
        while let Some(item) = list.next_element()? {
            match (item, runs.last_mut()) {
                (Keys::Nothing | Keys::False | Keys::Data, None) => plain += 1,
                (item, Some((last, length))) if item == *last => *length += 1,
                (item, _) => runs.push((item, 1)),
            }
        }
        if runs.is_empty() {
            return Ok(if plain == 0 { Keys::Nothing } else { Keys::Data });
        }
        runs.insert(0, (Keys::Data, plain));
        Ok(Keys::List(runs))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Keys, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = object.next_entry()? {
            entries.push(entry);
        }
        entries.shrink_to_fit();
        Ok(Keys::Object(entries))
    }
}
