//! `--step`: the trace under the user's keys.
//!
//! The search only runs forward. To go back, the stepper replays it from the nearest bookmark.

use std::io::{self, Write};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::{cursor, execute, queue, terminal};
use linefree::Budget;
use linefree::queens::{Trace, TraceEvent, TraceStep, TraceSummary};

use super::screen;

/// A few milliseconds of replay.
const BOOKMARK_EVERY: u64 = 1 << 16;

struct Stepper {
    trace: Trace,
    last: Option<TraceStep>,
    limit: u64,
    bookmarks: Vec<Trace>,
}

impl Stepper {
    fn position(&self) -> u64 {
        self.last.as_ref().map_or(0, |step| step.step)
    }

    fn forward(&mut self) -> Option<TraceEvent> {
        if self.position() == self.limit {
            return None;
        }
        let step = self.last.insert(self.trace.next()?);
        if step.step == self.bookmarks.len() as u64 * BOOKMARK_EVERY {
            self.bookmarks.push(self.trace.clone());
        }
        Some(step.event)
    }

    fn rewind(&mut self, position: u64) {
        let before = position.checked_sub(1);
        self.trace = self.bookmarks[(before.unwrap_or(0) / BOOKMARK_EVERY) as usize].clone();
        self.last = before.and_then(|before| self.trace.nth((before % BOOKMARK_EVERY) as usize));
    }

    /// Takes a bounded number of steps towards the next solution, and says whether more are needed.
    fn seek(&mut self) -> bool {
        (0..4 * BOOKMARK_EVERY).all(|_| self.forward().is_some_and(|event| event != TraceEvent::Solution))
    }
}

/// Puts the terminal back, also after an error.
struct Fullscreen;

impl Fullscreen {
    fn enter() -> io::Result<Self> {
        crate::signals::end_with_terminal();
        terminal::enable_raw_mode()?;
        let guard = Self;
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        Ok(guard)
    }

    fn show(&self, stepper: &Stepper, seeking: bool) -> io::Result<()> {
        let notice = match stepper.trace.summary() {
            _ if seeking => "Searching for the next solution. Any key stops.",
            summary if summary.complete => "The search is over.",
            summary if summary.steps == stepper.limit => "This is the last step that --limit allows.",
            _ => "",
        };
        let (width, height) = terminal::size()?;
        let mut frame = vec![];
        let lines = screen::lines(&stepper.trace, stepper.last.as_ref(), notice, width.into(), height.into());
        for (row, line) in (0..height).zip(lines) {
            queue!(frame, cursor::MoveTo(0, row), terminal::Clear(terminal::ClearType::CurrentLine))?;
            frame.extend(line.bytes());
        }
        queue!(frame, terminal::Clear(terminal::ClearType::FromCursorDown))?;
        io::stdout().write_all(&frame).and_then(|()| io::stdout().flush())
    }
}

impl Drop for Fullscreen {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), cursor::Show, terminal::EnableLineWrap, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// Runs until the user quits or a signal ends the budget, and returns the totals up to there.
pub fn run(trace: Trace, limit: u64, budget: &Budget) -> io::Result<TraceSummary> {
    let mut stepper = Stepper { bookmarks: vec![trace.clone()], trace, last: None, limit };
    let fullscreen = Fullscreen::enter()?;
    let mut seeking = false;
    fullscreen.show(&stepper, seeking)?;
    while !budget.exhausted() {
        if event::poll(Duration::from_millis(if seeking { 0 } else { 100 }))? {
            if let Event::Key(key) = event::read()?
                && key.kind != KeyEventKind::Release
            {
                let was_seeking = std::mem::take(&mut seeking);
                match key.code {
                    KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => break,
                    KeyCode::Char('q' | 'Q') | KeyCode::Esc => break,
                    _ if was_seeking => {}
                    KeyCode::Right | KeyCode::Enter | KeyCode::Char(' ' | 'f') => _ = stepper.forward(),
                    KeyCode::Left | KeyCode::Backspace | KeyCode::Char('b') => {
                        stepper.rewind(stepper.position().saturating_sub(1));
                    }
                    KeyCode::Char('n' | 's') => seeking = stepper.seek(),
                    KeyCode::Home | KeyCode::Char('r') => stepper.rewind(0),
                    _ => {}
                }
            }
        } else if seeking {
            seeking = stepper.seek();
        } else {
            continue;
        }
        fullscreen.show(&stepper, seeking)?;
    }
    Ok(stepper.trace.summary())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn going_back_shows_the_same_steps_on_both_sides_of_a_bookmark() {
        let trace = linefree::queens::trace(9).unwrap();
        let mut stepper = Stepper { bookmarks: vec![trace.clone()], trace: trace.clone(), last: None, limit: 70_000 };
        while stepper.forward().is_some() {}
        assert_eq!(stepper.position(), 70_000);
        for position in [BOOKMARK_EVERY + 1, BOOKMARK_EVERY, BOOKMARK_EVERY - 1, 1] {
            stepper.rewind(position);
            assert_eq!(stepper.last, trace.clone().nth(position as usize - 1));
        }
        stepper.rewind(0);
        assert!(!stepper.seek());
        assert_eq!(stepper.last.map(|step| step.columns), linefree::queens::solutions(9).unwrap().next());
    }
}
