//! A running command's link to the terminal: Ctrl-C, the progress bar or log, and remarks.

use std::cell::Cell;
use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use linefree::{Budget, Progress};

use crate::bounds::BoundsWords;
use crate::log::Log;
use crate::options::RunOptions;
use crate::{output, saving, signals, ticker};

const UNLOCKED: &str =
    "warning: this file system has no locks, so take care that no other process uses the same checkpoint";

pub struct Session {
    pub budget: Budget,
    pub bounds: BoundsWords,
    bar: ProgressBar,
    quiet: bool,
    began: Instant,
    /// Whether the user gave the time limit. A default one is for the search alone.
    has_own_limit: bool,
    has_work_left: Cell<Option<bool>>,
    has_failed_to_save: Arc<AtomicBool>,
}

impl Session {
    /// Starts the clock and catches Ctrl-C. Read the input first, so that Ctrl-C still ends a wait for it.
    pub fn start(options: &RunOptions, default_limit: Option<Duration>) -> Self {
        let target = if options.quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr_with_hz(5) };
        let bar = ProgressBar::with_draw_target(None, target);
        let mut budget = Budget::default().with_cancel(signals::interrupt()).with_seed(options.seed.unwrap_or(0));
        if let Some(limit) = options.time_limit.map(crate::clock::left_of).or(default_limit) {
            budget = budget.with_time_limit(limit);
        }
        if let Some(threads) = options.threads {
            budget = budget.with_threads(threads as usize);
        }
        if let Some(bytes) = options.memory {
            budget = budget.with_memory(bytes);
        }
        keep_spinning(&bar);
        let bounds = BoundsWords::default();
        let (shown, words) = (bar.clone(), bounds.clone());
        let log = (bar.is_hidden() && !options.quiet).then(|| Log::start(bounds.clone()));
        let has_failed_to_save = Arc::<AtomicBool>::default();
        let has_warned = has_failed_to_save.clone();
        let budget = budget.with_progress(move |progress| match (progress, &log) {
            (Progress::Unsaved(_), _) if has_warned.swap(true, Ordering::Relaxed) => {}
            (Progress::Unsaved(cause), _) => shown.suspend(|| {
                output::remark(format_args!("warning: the checkpoint cannot be saved ({cause}); the work goes on"))
            }),
            (Progress::Unlocked, _) => shown.suspend(|| output::remark(UNLOCKED)),
            (_, Some(log)) => log.hear(progress),
            _ if shown.is_hidden() => {}
            _ => show(&shown, progress, &words),
        });
        let (quiet, began, has_own_limit) = (options.quiet, Instant::now(), options.time_limit.is_some());
        Self { budget, bounds, bar, quiet, began, has_own_limit, has_work_left: None.into(), has_failed_to_save }
    }

    /// Says whether a later run could add to an answer, which otherwise the exit code tells.
    pub fn leave_work_if(&self, is_left: bool) {
        self.has_work_left.set(Some(is_left || self.has_work_left.get() == Some(true)));
    }

    pub fn has_work_left(&self) -> Option<bool> {
        self.has_work_left.get()
    }

    pub fn has_failed_to_save(&self) -> bool {
        self.has_failed_to_save.load(Ordering::Relaxed)
    }

    /// Prints a line above the bar, from any thread, even under `--quiet`.
    pub fn warner(&self) -> impl Fn(&str) + Send + Sync + use<> {
        let bar = self.bar.clone();
        move |text| bar.suspend(|| output::remark(text))
    }

    /// The time for writing a file, once the search is over.
    pub fn time_to_save(&self) -> Option<Duration> {
        let left = match signals::interrupt().is_cancelled() {
            true => Some(Duration::ZERO),
            false => self.budget.time_left().filter(|_| self.has_own_limit),
        };
        left.map(|left| left.saturating_add(saving::grace(self.began.elapsed())))
    }

    /// Takes the bar off the screen. Call it before printing an answer; more progress brings it back.
    pub fn clear_bar(&self) {
        self.bar.finish_and_clear();
    }

    pub fn remark(&self, text: impl Display) {
        if !self.quiet {
            self.clear_bar();
            output::remark(text);
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.clear_bar();
    }
}

/// Bounds come with long pauses, in which the spinner and its clock go on.
fn keep_spinning(bar: &ProgressBar) {
    let bar = bar.downgrade();
    let spin = |bar: ProgressBar| (!bar.is_finished() && !bar.message().is_empty()).then(|| bar.tick());
    ticker::every(Duration::from_millis(200), move || bar.upgrade().map(spin).is_some());
}

fn show(bar: &ProgressBar, progress: Progress, words: &BoundsWords) {
    let restart = |template: &str| {
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are constant"));
        bar.reset();
    };
    match progress {
        Progress::Work { done, total } => {
            if bar.is_finished() || bar.length() != Some(total) {
                restart("{bar:40} {percent}%  {elapsed} gone, {eta} left");
                bar.set_length(total);
                bar.set_position(done);
                // Work resumed from a checkpoint says nothing about the speed.
                bar.reset_eta();
            }
            bar.set_position(done);
        }
        Progress::Bounds { best, bound } => {
            if bar.is_finished() || bar.message().is_empty() {
                restart("{spinner} {elapsed}  {msg}");
            }
            bar.set_message(words.of(best, bound));
        }
        _ => {}
    }
}
