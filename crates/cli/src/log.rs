//! Progress for a batch job, whose standard error is a file: one line each minute.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::HumanDuration;
use linefree::Progress;

use crate::bounds::BoundsWords;
use crate::{output, ticker};

const PAUSE: Duration = Duration::from_secs(60);

/// The first and the latest news of one piece of work.
type News = Option<[(Instant, Progress); 2]>;

/// It falls silent when it is dropped.
pub struct Log {
    news: Arc<Mutex<News>>,
}

impl Log {
    pub fn start(words: BoundsWords) -> Self {
        let news = Arc::new(Mutex::new(None));
        let (watched, start) = (Arc::downgrade(&news), Instant::now());
        ticker::every(PAUSE, move || {
            let Some(news) = watched.upgrade() else { return false };
            let news: News = *news.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some([(since, first), (_, latest)]) = news {
                let minutes = start.elapsed().as_secs() / 60;
                output::remark(format_args!(
                    "after {minutes} min: {}",
                    describe(first, latest, since.elapsed(), &words)
                ));
            }
            true
        });
        Self { news }
    }

    pub fn hear(&self, progress: Progress) {
        let (mut news, now) = (self.news.lock().unwrap_or_else(PoisonError::into_inner), (Instant::now(), progress));
        *news = match (*news, progress) {
            (Some([first @ (_, Progress::Work { total: before, .. }), _]), Progress::Work { total, .. })
                if before == total =>
            {
                Some([first, now])
            }
            _ => Some([now, now]),
        };
    }
}

fn describe(first: Progress, latest: Progress, between: Duration, words: &BoundsWords) -> String {
    match (first, latest) {
        (Progress::Work { done: resumed, .. }, Progress::Work { done, total }) => {
            let share = format!("{:.3}% done", 100.0 * done as f64 / total.max(1) as f64);
            // Work resumed from a checkpoint says nothing about the speed.
            let left = between.as_secs_f64() * total.saturating_sub(done) as f64 / done.saturating_sub(resumed) as f64;
            match Duration::try_from_secs_f64(left) {
                Ok(left) => format!("{share}, about {} left", HumanDuration(left)),
                Err(_) => share,
            }
        }
        (_, Progress::Bounds { best, bound }) => words.of(best, bound),
        _ => "running".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_work_of_this_run() {
        let work = |done| Progress::Work { done, total: 1000 };
        let words = BoundsWords::default();
        assert_eq!(
            describe(work(500), work(600), Duration::from_secs(3600), &words),
            "60.000% done, about 4 hours left"
        );
        assert_eq!(describe(work(500), work(500), PAUSE, &words), "50.000% done");
    }
}
