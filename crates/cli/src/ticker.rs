//! The command's chores that go by the clock. They share a thread that starts with the command, so that a system
//! which refuses threads does so before any work is done.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use linefree::{Error, Result};

pub const TICK: Duration = Duration::from_millis(50);
const STACK_BYTES: usize = 1 << 18;

type Chore = Box<dyn FnMut() -> bool + Send>;

static CHORES: Mutex<Vec<Chore>> = Mutex::new(vec![]);

fn chores() -> MutexGuard<'static, Vec<Chore>> {
    CHORES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Calls `chore` at every tick on a thread of its own, which only the first call with this `started` makes.
pub fn on_own_thread(started: &Once, mut chore: impl FnMut() + Send + 'static) -> Result<()> {
    if !started.is_completed() {
        let for_ever = move || loop {
            thread::sleep(TICK);
            chore();
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(for_ever).map_err(Error::Thread)?;
        started.call_once(|| ());
    }
    Ok(())
}

pub fn start() -> Result<()> {
    static STARTED: Once = Once::new();
    on_own_thread(&STARTED, || {
        // A chore may wait for a full pipe, and must not hold the lock meanwhile.
        let mut due = std::mem::take(&mut *chores());
        due.retain_mut(|chore| chore());
        chores().append(&mut due);
    })
}

/// Calls `chore` after each `pause`, until it returns false.
pub fn every(pause: Duration, mut chore: impl FnMut() -> bool + Send + 'static) {
    let mut last = Instant::now();
    chores().push(Box::new(move || {
        last.elapsed() < pause || {
            last = Instant::now();
            chore()
        }
    }));
}
