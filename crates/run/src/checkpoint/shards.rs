//! Finding the checkpoints of a merge, and making sure that each shard is among them once.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use linefree_model::Shard;

use super::MAGIC;
use crate::{Error, Result};

const MAX_NAMED_SHARDS: usize = 20;

/// These files, with the checkpoints in a folder in place of the folder.
pub fn files(checkpoints: &[impl AsRef<Path>]) -> Result<Vec<PathBuf>> {
    let mut paths = vec![];
    for path in checkpoints.iter().map(AsRef::as_ref) {
        paths.extend(if path.is_dir() { checkpoints_in(path)? } else { vec![path.into()] });
    }
    Ok(paths)
}

/// The files of a folder that begin as a checkpoint does, or are named as one. Logs and results are neither.
fn checkpoints_in(folder: &Path) -> Result<Vec<PathBuf>> {
    const BYTES_OF_START: u64 = 64;
    let mut found = vec![];
    for entry in folder.read_dir().map_err(Error::io(folder))? {
        let path = entry.map_err(Error::io(folder))?.path();
        let begins_as_one = || -> io::Result<bool> {
            let mut start = vec![];
            File::open(&path)?.take(BYTES_OF_START).read_to_end(&mut start)?;
            Ok(String::from_utf8_lossy(&start).trim_start_matches('\u{feff}').trim_start().starts_with(MAGIC))
        };
        let named_as_one = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ckpt"));
        if path.is_file() && (named_as_one || begins_as_one().map_err(Error::io(&path))?) {
            found.push(path);
        }
    }
    found.sort();
    if found.is_empty() { Err(Error::in_file(folder, "this folder holds no checkpoint")) } else { Ok(found) }
}

/// The shards of one cut, each with its file and a `T`.
pub struct ShardSet<T>(BTreeMap<Shard, (PathBuf, T)>);

impl<T> Default for ShardSet<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> ShardSet<T> {
    pub fn first(&self) -> Option<&(PathBuf, T)> {
        self.0.values().next()
    }

    pub fn insert(&mut self, path: &Path, shard: Shard, value: T) -> Result<()> {
        match self.0.insert(shard, (path.into(), value)) {
            Some((first, _)) => {
                Err(Error::in_file(path, format!("shard {shard} is given twice, here and in {}", first.display())))
            }
            None => Ok(()),
        }
    }

    /// The shards in order, unless one is missing.
    pub fn whole(self) -> Result<Vec<(PathBuf, T)>> {
        let first = self.0.keys().next().ok_or_else(|| Error::Invalid("there is no checkpoint to merge".into()))?;
        let all = first.parts();
        let missing = (1..=all).flat_map(|part| Shard::new(part, all)).filter(|shard| !self.0.contains_key(shard));
        let named: Vec<String> = missing.take(MAX_NAMED_SHARDS).map(|shard| shard.to_string()).collect();
        let named = named.join(", ");
        match all as usize - self.0.len() {
            0 => Ok(self.0.into_values().collect()),
            1 => Err(Error::Invalid(format!("shard {named} is missing"))),
            2..=MAX_NAMED_SHARDS => Err(Error::Invalid(format!("shards {named} are missing"))),
            many => Err(Error::Invalid(format!("{many} shards are missing, the first of them {named}"))),
        }
    }
}
