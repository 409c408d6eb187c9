//! The state of a sweep, which may take gigabytes, in a file of its own beside the checkpoint.
//!
//! The file is replaced whole. It is a line of text that names the work, and then lists of numbers as they lie in memory,
//! each between its length and its CRC-32.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use bytemuck::Pod;

use super::{Notes, pause};
use crate::{Budget, Error, Result, write_file_within};

const MAGIC: &str = "linefree-snapshot ";
const FORMAT: u32 = 1;
const BYTE_ORDER: &str = if cfg!(target_endian = "little") { "little" } else { "big" };
/// Of the fingerprint of a call in a series or a replay, in the name of its files.
pub(super) const DIGITS: usize = 12;
/// What a stopped call may still spend on saving.
const LAST_SAVING: Duration = Duration::from_millis(300);

/// What a snapshot's name adds to the checkpoint's. Engines that run side by side need different ones.
#[derive(Clone, Copy)]
pub struct Ending(pub(super) &'static str);

impl Ending {
    pub const SWEEP: Self = Self("sweep");
    pub const STRIP: Self = Self("strip");
    pub const LEMMAS: Self = Self("lemmas");
    pub(super) const ALL: [Self; 3] = [Self::SWEEP, Self::STRIP, Self::LEMMAS];

    /// The fact that says that there is such a file. Without it none is read, so the checkpoint shows all that a run inherits.
    fn fact(self) -> String {
        format!("snapshot.{}", self.0)
    }
}

/// An engine whose state is a snapshot.
pub trait Resumable {
    /// A fingerprint of all on which the meaning of its state depends.
    fn work(&self) -> String;

    fn save(&mut self, saver: &mut Saver) -> io::Result<()>;

    /// Takes the place at which the same work was saved. If that fails, it is as it was.
    fn load(&mut self, loader: &mut Loader) -> io::Result<()>;
}

/// An engine, with the file that keeps its state.
pub struct Snapshot<Engine: ?Sized> {
    pub engine: Box<Engine>,
    notes: Notes,
    ending: Ending,
    is_loaded: bool,
    began: Instant,
    saved: Instant,
    /// The time that the last saving took.
    cost: Duration,
}

impl<Engine: Resumable + ?Sized> Snapshot<Engine> {
    pub fn new(engine: Box<Engine>, notes: &Notes, ending: Ending) -> Self {
        let (notes, now) = (notes.clone(), Instant::now());
        Self { engine, notes, ending, is_loaded: false, began: now, saved: now, cost: Duration::ZERO }
    }

    /// Gives the engine a turn, from where an earlier run left it, and saves it if it is time.
    /// `None` if the budget ends while the file is read.
    pub fn advance<T>(&mut self, budget: &Budget, turn: impl FnOnce(&mut Engine) -> T) -> Result<Option<T>> {
        if !self.is_loaded && !self.load(budget)? {
            return Ok(None);
        }
        if self.is_due(budget) {
            self.save(budget);
        }
        Ok(Some(turn(&mut self.engine)))
    }

    /// For a call that was stopped. If the state is too large to save at once, the one before stands.
    pub fn pause(&mut self) {
        if self.is_loaded && self.cost < LAST_SAVING {
            self.save(&Budget::default().with_time_limit(LAST_SAVING));
        }
    }

    fn first_line(&self) -> String {
        format!("{MAGIC}format={FORMAT} order={BYTE_ORDER} work={}\n", self.engine.work())
    }

    fn load(&mut self, budget: &Budget) -> Result<bool> {
        let is_named = self.notes.fact(self.ending.fact().as_str())? == Some(true);
        if let Some(path) = self.notes.snapshot_path(self.ending).filter(|path| is_named && is_snapshot(path)) {
            match self.read(&path, budget) {
                Ok(()) => {}
                Err(failure) if failure.kind() == ErrorKind::TimedOut && budget.exhausted() => return Ok(false),
                Err(failure) if matches!(failure.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof) => {
                    let cause = "this snapshot is damaged; delete it, and its work will be done again";
                    return Err(Error::in_file(&path, cause));
                }
                Err(failure) => return Err(Error::io(&path)(failure)),
            }
        }
        (self.is_loaded, self.saved) = (true, Instant::now());
        Ok(true)
    }

    /// A file of other work is passed over.
    fn read(&mut self, path: &Path, budget: &Budget) -> io::Result<()> {
        let (file, expected, mut first_line) = (File::open(path)?, self.first_line(), vec![]);
        let mut loader = Loader { length: file.metadata()?.len(), file: BufReader::new(file), budget };
        loader.file.by_ref().take(expected.len() as u64).read_until(b'\n', &mut first_line)?;
        if first_line == expected.as_bytes() { self.engine.load(&mut loader) } else { Ok(()) }
    }

    /// As often as a notebook is saved, or less often where that would take more than a twentieth of the time.
    /// Also just before a deadline, after which there would be too little time.
    fn is_due(&self, budget: &Budget) -> bool {
        const LONGEST: Duration = Duration::from_secs(40);
        const TURN: Duration = Duration::from_secs(2);
        let (age, unsaved) = (self.began.elapsed(), self.saved.elapsed());
        let wanted = pause(age).max((20 * self.cost).min(LONGEST.max(age / 15)));
        let is_ending = budget.time_left().is_some_and(|left| left < 2 * self.cost + TURN);
        let is_last_chance = is_ending && self.cost > LAST_SAVING / 2 && unsaved > 4 * self.cost + TURN;
        unsaved >= wanted || is_last_chance
    }

    fn save(&mut self, budget: &Budget) {
        let Some(path) = self.notes.snapshot_path(self.ending) else { return };
        self.notes.set_fact(&self.ending.fact(), &true);
        self.notes.save();
        let (began, first_line, silent) = (Instant::now(), self.first_line(), budget.clone().with_progress(|_| {}));
        let saved = if path.symlink_metadata().is_ok() && !is_snapshot(&path) {
            Err(Error::io(&path)(ErrorKind::AlreadyExists.into()))
        } else {
            write_file_within(&path, &silent, |file| {
                file.write_all(first_line.as_bytes())?;
                self.engine.save(&mut Saver(file))
            })
        };
        if !matches!(saved, Err(Error::Stopped(_))) {
            self.notes.passes(saved);
        }
        (self.saved, self.cost) = (Instant::now(), began.elapsed());
    }
}

/// Only what linefree wrote is replaced or removed.
fn is_snapshot(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == MAGIC.as_bytes()
}

pub(super) fn remove(path: &Path) {
    if is_snapshot(path) {
        _ = fs::remove_file(path);
    }
}

/// Removes the snapshots of all calls that wrote in this checkpoint.
pub fn remove_snapshots(checkpoint: &Path) {
    let Some(folder) = std::path::absolute(checkpoint).ok().and_then(|path| path.parent()?.read_dir().ok()) else {
        return;
    };
    for path in folder.flatten().map(|entry| entry.path()) {
        let stem = path.with_extension("");
        let has_digits = stem.extension().is_some_and(|digits| digits.len() == DIGITS);
        if has_digits && stem.file_stem() == checkpoint.file_name() {
            remove(&path);
        }
    }
}

/// The budget is asked after so many bytes.
const CHUNK: usize = 1 << 24;

pub struct Saver<'a>(&'a mut dyn Write);

impl Saver<'_> {
    pub fn list<T: Pod>(&mut self, list: &[T]) -> io::Result<()> {
        let bytes: &[u8] = bytemuck::cast_slice(list);
        self.0.write_all(&(bytes.len() as u64).to_ne_bytes())?;
        bytes.chunks(CHUNK).try_for_each(|chunk| self.0.write_all(chunk))?;
        self.0.write_all(&crc32fast::hash(bytes).to_ne_bytes())
    }

    pub fn numbers<const N: usize>(&mut self, numbers: [usize; N]) -> io::Result<()> {
        self.list(&numbers.map(|number| number as u64))
    }
}

pub struct Loader<'a> {
    file: BufReader<File>,
    length: u64,
    budget: &'a Budget,
}

impl Loader<'_> {
    pub fn list<T: Pod>(&mut self) -> io::Result<Vec<T>> {
        let (mut bytes, mut crc) = ([0; 8], [0; 4]);
        self.file.read_exact(&mut bytes)?;
        let bytes = u64::from_ne_bytes(bytes);
        Self::require(bytes <= self.length && bytes.is_multiple_of(size_of::<T>() as u64))?;
        let mut list = vec![T::zeroed(); bytes as usize / size_of::<T>()];
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut list);
        for chunk in bytes.chunks_mut(CHUNK) {
            if self.budget.exhausted() {
                return Err(ErrorKind::TimedOut.into());
            }
            self.file.read_exact(chunk)?;
        }
        self.file.read_exact(&mut crc)?;
        Self::require(crc32fast::hash(bytes).to_ne_bytes() == crc)?;
        Ok(list)
    }

    pub fn numbers<const N: usize>(&mut self) -> io::Result<[usize; N]> {
        let numbers = <[u64; N]>::try_from(self.list()?).map_err(|_| ErrorKind::InvalidData)?;
        Ok(numbers.map(|number| number as usize))
    }

    /// Refuses the file as damaged, unless this holds.
    pub fn require(holds: bool) -> io::Result<()> {
        if holds { Ok(()) } else { Err(ErrorKind::InvalidData.into()) }
    }
}
