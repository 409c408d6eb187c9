//! One call's or one engine's part of a notebook.
//!
//! A call opens its own checkpoint, or, within a series or a replay, takes the names in theirs that begin with a fingerprint of
//! its problem. A failure to save never ends the work, since that would lose what is in hand: it is reported, and tried again.

use std::fmt::{self, Display};
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use linefree_model::Shard;
use linefree_model::cover::Outline;
use serde::Serialize;
use serde::de::DeserializeOwned;
use siphasher::sip128::{Hasher128, SipHasher};

use super::{Ending, Header, Notebook, SharedNotebook, snapshot};
use crate::checkpoint::{Keeping, Place};
use crate::{Budget, Error, Result};

/// The fact that a finished count leaves.
const RESULT: &str = "result";

/// The default keeps nothing.
#[derive(Clone, Default)]
pub struct Notes {
    call: Option<Arc<Call>>,
    prefix: String,
}

struct Call {
    notebook: SharedNotebook,
    /// Its fingerprint, unless the notebook is its own.
    section: Option<String>,
    budget: Budget,
}

/// 128 bits that tell one value from another, the same on every machine.
pub fn fingerprint(value: &impl Serialize) -> String {
    struct Hashing(SipHasher);
    impl std::io::Write for Hashing {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0.write(bytes);
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let mut hashing = Hashing(SipHasher::new());
    serde_json::to_writer(&mut hashing, value).expect("facts have string keys");
    format!("{:032x}", hashing.0.finish128().as_u128())
}

impl fmt::Debug for Notes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Notes").field("prefix", &self.prefix).finish_non_exhaustive()
    }
}

impl Notes {
    /// Opens the checkpoint that is `named`, or else the budget's. The budget that it gives is for the calls that this one
    /// makes, which then write in the same notebook.
    pub fn open(work: &str, subject: &impl Serialize, named: Option<&Path>, budget: &Budget) -> Result<(Self, Budget)> {
        let (place, unkept) = (budget.place(named), budget.clone().in_place(Place::Nowhere));
        let (notebook, scope, section) = match place {
            Place::Nowhere => return Ok((Self::default(), unkept)),
            Place::Within(notebook, scope) => {
                let section = fingerprint(&(&scope, work, subject));
                (notebook, scope, Some(section))
            }
            place => {
                let subject = serde_json::to_string(subject).expect("a problem has string keys");
                let header = Header { work: work.into(), shard: Shard::WHOLE, subject };
                (Notebook::in_place(place, &header, &unkept)?, String::new(), None)
            }
        };
        let prefix = section.as_ref().map(|section| format!("{scope}{section}/")).unwrap_or_default();
        let inner = budget.clone().in_place(Place::Within(notebook.clone(), scope));
        let call = Call { notebook, section, budget: unkept };
        Ok((Self { call: Some(Arc::new(call)), prefix }, inner))
    }

    /// The part in which the name `48` is `board:48`, for the `name` "board".
    pub fn of(&self, name: impl Display) -> Self {
        Self { call: self.call.clone(), prefix: format!("{}{name}:", self.prefix) }
    }

    pub fn notebook(&self) -> Option<&SharedNotebook> {
        self.call.as_ref().map(|call| &call.notebook)
    }

    /// Whether anything that is noted may reach a file.
    pub fn are_kept(&self) -> bool {
        self.call.is_some()
    }

    fn name(&self, name: impl Display) -> String {
        format!("{}{name}", self.prefix)
    }

    pub fn fact<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.notebook().map_or(Ok(None), |notebook| notebook.lock().fact(&self.name(name)))
    }

    pub fn set_fact(&self, name: &str, value: &impl Serialize) {
        self.notebook().inspect(|notebook| notebook.lock().set_fact(&self.name(name), value));
    }

    /// The closed cases of the tree for this bound.
    pub fn cases(&self, bound: u64) -> Outline {
        self.notebook().map(|notebook| notebook.lock().cases(&self.name(bound)).clone()).unwrap_or_default()
    }

    pub fn add_cases(&self, bound: u64, outline: Outline) {
        if let Some(notebook) = self.notebook() {
            notebook.lock().add_cases(&self.name(bound), outline);
        }
    }

    /// The error for a fact that is whole, but cannot be right.
    pub fn blame(&self, name: &str, cause: impl Display) -> Error {
        self.notebook().cloned().unwrap_or_default().lock().blame(&self.name(name), cause)
    }

    /// Whether it is time to note what has changed, and to [`save`](Self::save).
    pub fn are_due(&self) -> bool {
        self.notebook().is_some_and(|notebook| notebook.lock().is_due())
    }

    /// Whether it is worth noting the last state, before the call closes its notes.
    pub fn outlast_call(&self) -> bool {
        self.call.as_ref().is_some_and(|call| call.section.is_some() || call.notebook.lock().file().is_some())
    }

    pub fn save(&self) {
        self.notebook().inspect(|notebook| _ = self.passes(notebook.lock().save()));
    }

    pub fn save_if_due(&self) {
        if self.are_due() {
            self.save();
        }
    }

    /// Reports a failure to save.
    pub(super) fn passes(&self, saved: Result<()>) -> bool {
        saved.inspect_err(|failure| _ = self.call.as_ref().inspect(|call| call.budget.report_unsaved(failure))).is_ok()
    }

    /// Ends the call. The snapshots of one that is complete are removed, once its last facts are safe.
    pub fn close(&self, is_complete: bool) {
        let Some(call) = &self.call else { return };
        let paths = Ending::ALL.into_iter().filter(|_| is_complete).filter_map(|ending| self.snapshot_path(ending));
        let snapshots: Vec<PathBuf> = paths.filter(|path| path.exists()).collect();
        let mut notebook = call.notebook.lock();
        let saved = match call.section {
            None => notebook.close(),
            Some(_) if notebook.is_due() || !snapshots.is_empty() => notebook.save(),
            Some(_) => Ok(()),
        };
        drop(notebook);
        if self.passes(saved) {
            snapshots.iter().for_each(|path| snapshot::remove(path));
        }
    }

    /// What an earlier run has computed, or else what `compute` gives, which is `None` if it was stopped. It closes the notes.
    pub fn result<T: Serialize + DeserializeOwned>(
        &self,
        compute: impl FnOnce() -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let result = self.fact(RESULT).and_then(|known| if known.is_some() { Ok(known) } else { compute() });
        if let Ok(Some(result)) = &result {
            self.set_fact(RESULT, result);
        }
        self.close(matches!(result, Ok(Some(_))));
        result
    }

    /// The checkpoint's name with one more ending, if it is on the disk.
    pub(super) fn snapshot_path(&self, ending: Ending) -> Option<PathBuf> {
        let call = self.call.as_ref()?;
        let mut name = call.notebook.lock().file()?.into_os_string();
        call.section.iter().for_each(|section| name.push(format!(".{}", &section[..snapshot::DIGITS])));
        name.push(format!(".{}", ending.0));
        Some(name.into())
    }
}
