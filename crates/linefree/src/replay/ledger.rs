//! The books of a replay: which errands are still to be run, and what the others found.

use linefree_model::{Origin, Searched, Shard, Standing, Unfinished};
use linefree_read::Source;
use linefree_run::checkpoint::{Keeping, Place};
use linefree_run::meter::MILLION;
use linefree_run::notebook::{Header, Notebook, SharedNotebook, remove_snapshots};
use linefree_run::{Budget, Error, Progress, Result, Spending};

use super::backlog::{Backlog, units_of};
use super::cases::{CaseSearch, Grown};
use super::claim::{Finding, tree_of};
use super::errand::{Errand, Job, News, Outcome, Worker};
use super::inheritance::Inheritance;
use super::options::ReplayOptions;
use super::subject::{Subject, line, top, top_name, work_name};
use crate::check::{CheckOptions, Checked, Inspection, Tally, inspect};

pub(super) const WORK: &str = "replay";

/// For those who spread the errands of a replay over machines themselves.
pub struct Ledger {
    subject: Subject,
    shard: Shard,
    notebook: SharedNotebook,
    /// What the checkpoint held when it was opened.
    inheritance: Inheritance,
    /// The claims that are to be computed again, and the trees.
    waiting: Vec<Errand>,
    backlogs: Vec<Backlog>,
    is_refuted: bool,
}

impl Ledger {
    /// Enough for a shard to take about as long as the others.
    const UNITS_A_SHARD: usize = 64;
    /// Every tree gets this many ticks before any gets more, so that the size of all is roughly known.
    const TRIAL: u64 = 1000 * MILLION;

    /// Reads the results, creates or resumes the checkpoint, and cuts the trees into units.
    pub fn open(results: &Source, options: &ReplayOptions, budget: &Budget) -> Result<Self> {
        Self::of_file(inspect(results, &CheckOptions::default())?, options, budget)
    }

    pub(crate) fn of_file(file: Inspection, options: &ReplayOptions, budget: &Budget) -> Result<Self> {
        let shard = options.shard.unwrap_or(Shard::WHOLE);
        let open = |place, subject| Notebook::in_place(place, &Header { work: WORK.into(), shard, subject }, budget);
        let notebook = match budget.place(options.checkpoint.as_deref()) {
            place @ Place::File(_) => open(place, line(file.source)?)?,
            _ if shard != Shard::WHOLE => {
                return Err(Error::Invalid("a shard of a replay needs a checkpoint, which is what is merged".into()));
            }
            // Only results of our own can be named in a checkpoint.
            place @ Place::Automatic(_) => {
                line(file.source).map_or(Ok(Default::default()), |line| open(place, line))?
            }
            Place::Nowhere | Place::Within(..) => SharedNotebook::default(),
        };
        Self::new(file.tally, shard, notebook, budget)
    }

    pub(crate) fn new(tally: Tally, shard: Shard, notebook: SharedNotebook, budget: &Budget) -> Result<Self> {
        let subject = Subject::new(tally);
        let inheritance = Inheritance::new(&subject, shard, &notebook.lock(), Origin::Checkpoint)?;
        inheritance.challenge(&subject, &mut notebook.lock(), budget);
        let claims: Vec<_> = subject.claims_of(shard).cloned().collect();
        let mut ledger =
            Self { subject, shard, notebook, inheritance, waiting: vec![], backlogs: vec![], is_refuted: false };
        for (name, claim) in claims {
            let finding = ledger.notebook.lock().fact(&name)?;
            match (finding, tree_of(&claim)) {
                // What could not be done may be done now, with more memory.
                (None | Some(Finding::Stands(Standing::Unchecked(_))), None) => {
                    ledger.waiting.push(Errand { name, job: Job::Again(claim) })
                }
                (Some(finding), _) => ledger.is_refuted |= finding.refutes(),
                (None, Some(bound)) => match ledger.add_tree(&name, bound, budget) {
                    Err(Error::Stopped(_)) => break,
                    added => added?,
                },
            }
        }
        ledger.waiting.reverse();
        ledger.notebook.lock().save()?;
        Ok(ledger)
    }

    fn add_tree(&mut self, name: &str, claim: &Searched, budget: &Budget) -> Result<()> {
        let units = Backlog::UNITS.max(Self::UNITS_A_SHARD * self.shard.parts() as usize);
        let cut = || CaseSearch::new(claim, budget)?.cut(units, budget);
        let noted = top(name, &self.notebook.lock())?;
        match noted.map_or_else(cut, |top| Ok(Grown::Cases(top))) {
            Ok(Grown::Cases(top)) => {
                let units = units_of(&top, self.shard);
                let mut notebook = self.notebook.lock();
                notebook.set_fact(&top_name(name), &top.to_string());
                notebook.add_cases(name, top);
                self.backlogs.push(Backlog::new(name.into(), claim.clone(), units, &notebook));
            }
            Ok(Grown::Better(cells)) => self.conclude(name, &Finding::Better(cells)),
            Err(Error::Invalid(cause) | Error::TooLarge(cause)) => self.conclude(name, &Finding::unchecked(cause)),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn conclude(&mut self, name: &str, finding: &Finding) {
        self.is_refuted |= finding.refutes();
        self.notebook.lock().set_fact(name, finding);
    }

    /// Whether a claim has been found false, so that no errand matters any more.
    pub fn is_refuted(&self) -> bool {
        self.is_refuted
    }

    /// An errand for one of this many workers. Where there is none, more may follow from those that are out.
    pub fn take(&mut self, workers: usize) -> Option<Errand> {
        if self.is_refuted {
            return None;
        }
        let mut first_of = |wanted: fn(&Backlog) -> bool| {
            self.backlogs
                .iter_mut()
                .filter(|backlog| wanted(backlog))
                .find_map(|backlog| backlog.take(workers.max(1), &self.notebook.lock()))
        };
        self.waiting.pop().or_else(|| first_of(|backlog| backlog.spent < Self::TRIAL)).or_else(|| first_of(|_| true))
    }

    /// Enters what became of an errand.
    pub fn record(&mut self, errand: &Errand, Outcome(news): Outcome) -> Result<()> {
        match news {
            News::Finding(finding) => self.conclude(&errand.name, &finding),
            News::Cases(outline, ticks) => {
                let mut own = self.backlogs.iter_mut().filter(|backlog| backlog.name == errand.name);
                own.try_for_each(|backlog| backlog.record(errand, &outline, ticks, &mut self.notebook.lock()))?;
                if !self.notebook.lock().is_due() {
                    return Ok(());
                }
            }
        }
        self.notebook.lock().save()
    }

    /// How much of the trees is closed, with each weighted by its likely size.
    pub fn progress(&self) -> Progress {
        const TOTAL: u64 = 1_000_000_000;
        Progress::Work { done: (self.share_closed().unwrap_or(0.0) * TOTAL as f64) as u64, total: TOTAL }
    }

    fn share_closed(&self) -> Option<f64> {
        let notebook = self.notebook.lock();
        let sizes = self.backlogs.iter().map(|backlog| (backlog.size(&notebook), backlog.share_closed(&notebook)));
        let (all, closed) = sizes.map(|(size, share)| (size, size * share)).reduce(|a, b| (a.0 + b.0, a.1 + b.1))?;
        Some(closed / all)
    }

    /// Runs the errands here, until none is left or the budget ends, and gives the verdict.
    pub(crate) fn work_off(mut self, budget: &Budget) -> Result<Checked> {
        let mut worker = Worker::default();
        while let Some(errand) = self.take(1).filter(|_| !budget.exhausted()) {
            match self.run_here(&mut worker, &errand, budget) {
                Err(Error::Stopped(_)) => break,
                outcome => self.record(&errand, outcome?)?,
            }
            budget.report(self.progress());
        }
        self.finish()
    }

    /// What computes a claim again keeps its state in the notebook, where it may also find that of an earlier run.
    fn run_here(&mut self, worker: &mut Worker, errand: &Errand, budget: &Budget) -> Result<Outcome> {
        if !matches!(errand.job, Job::Again(_)) || !self.notebook.lock().has_checkpoint() {
            return worker.run(errand, &budget.clone().in_place(Place::Nowhere));
        }
        let scope = work_name(&errand.name);
        let mut notebook = self.notebook.lock();
        let goes_on = notebook.has_names_under(&scope);
        let before = notebook.start_clock(&format!("{}/seconds", errand.name))?;
        drop(notebook);
        let outcome = worker.run(errand, &budget.clone().in_place(Place::Within(self.notebook.clone(), scope)));
        let in_all = self.notebook.lock().stop_clock();
        if goes_on {
            self.inheritance.add(&errand.name, if before > 0.0 { before / in_all } else { 1.0 });
        }
        outcome
    }

    /// Closes the checkpoint, and gives the verdict as it stands.
    pub fn finish(self) -> Result<Checked> {
        let file = self.notebook.lock().file();
        self.notebook.lock().close()?;
        let share = self.subject.unfinished(self.shard, &self.notebook.lock())?;
        file.filter(|_| share.is_none()).inspect(|file| remove_snapshots(file));
        let share = share.map(|roughly| self.share_closed().filter(|&share| share < 1.0).unwrap_or(roughly));
        let otherwise = match share {
            Some(_) => "the replay was stopped".into(),
            None => format!("this is only shard {} of the replay, and the other shards have the rest", self.shard),
        };
        let mut checked = self.subject.judge(&self.notebook.lock(), &self.inheritance, &otherwise)?;
        checked.unfinished.extend(share.map(|share| Unfinished::new(self.shard, share)));
        checked.shard = Some(self.shard).filter(|&shard| shard != Shard::WHOLE);
        Ok(checked)
    }
}
