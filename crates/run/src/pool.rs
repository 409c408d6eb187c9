//! The open tasks of one search, shared by its threads.
//!
//! A thread takes some tasks and is *busy* until it hands back what is left of them. One that finds none waits, which a
//! busy one can see, and then gives some of its own away. So each task is with exactly one thread, and the search is over when
//! the pool is empty and nobody is busy.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// The longest wait, after which a thread looks at its budget again.
const PATIENCE: Duration = Duration::from_millis(2);

pub struct Pool<Task, Notes = ()> {
    stock: Mutex<Stock<Task, Notes>>,
    news: Condvar,
    waiting: AtomicUsize,
}

pub struct Stock<Task, Notes> {
    /// The next is last.
    pub open: Vec<Task>,
    /// What else the threads share, and must see together with the tasks.
    pub notes: Notes,
    busy: usize,
}

impl<Task, Notes> Stock<Task, Notes> {
    pub fn is_finished(&self) -> bool {
        self.is_at_rest() && self.open.is_empty()
    }

    /// Whether no thread is busy, so that all that is left is here.
    pub fn is_at_rest(&self) -> bool {
        self.busy == 0
    }
}

pub enum Taken<Work> {
    Work(Work),
    /// There was nothing to take, and the thread has waited for this many nanoseconds.
    Waited(usize),
    Finished,
}

impl<Task, Notes> Pool<Task, Notes> {
    pub fn new(open: Vec<Task>, notes: Notes) -> Self {
        Self { stock: Mutex::new(Stock { open, notes, busy: 0 }), news: Condvar::new(), waiting: AtomicUsize::new(0) }
    }

    pub fn stock(&self) -> MutexGuard<'_, Stock<Task, Notes>> {
        self.stock.lock().expect("no thread panics with the lock")
    }

    /// Makes this thread busy with what `pick` takes out of the stock.
    pub fn take<Work>(&self, pick: impl FnOnce(&mut Stock<Task, Notes>) -> Option<Work>) -> Taken<Work> {
        let mut stock = self.stock();
        if let Some(work) = pick(&mut stock) {
            stock.busy += 1;
            return Taken::Work(work);
        } else if stock.is_finished() {
            return Taken::Finished;
        }
        let began = Instant::now();
        self.waiting.fetch_add(1, Relaxed);
        drop(self.news.wait_timeout(stock, PATIENCE));
        self.waiting.fetch_sub(1, Relaxed);
        Taken::Waited(began.elapsed().as_nanos() as usize)
    }

    /// Whether a thread is waiting, and the pool has nothing for it.
    pub fn is_hungry(&self) -> bool {
        self.waiting.load(Relaxed) > 0 && self.stock().open.is_empty()
    }

    /// Adds tasks of a thread that stays busy.
    pub fn give(&self, tasks: impl IntoIterator<Item = Task>) {
        self.stock().open.extend(tasks);
        self.wake();
    }

    /// Ends this thread's work, with whatever `leave` puts back.
    pub fn hand_back(&self, leave: impl FnOnce(&mut Stock<Task, Notes>)) {
        let mut stock = self.stock();
        stock.busy -= 1;
        leave(&mut stock);
        drop(stock);
        self.wake();
    }

    /// Ends every wait.
    pub fn wake(&self) {
        if self.waiting.load(Relaxed) > 0 {
            self.news.notify_all();
        }
    }
}
