//! What a picture holds, before it is laid out on paper or on a page.

use itertools::Itertools;
use linefree_model::stones::ModelSize;
use linefree_model::text::{counted, sentence};
use linefree_model::{Report, Verdict};
use linefree_run::{Error, Result};

use super::marks::Mark;
use super::panel::Panel;
use super::pointing::Pointing;
use super::scene::Scene;
use super::{Excerpt, directions, stones};

/// The most false boards of a sheet whose fault is spelled out.
const MAX_FAULTS: usize = 10;
/// On a sheet, the panels that explain a board are left out once there are so many in all.
const MAX_PANELS: usize = 400;

#[derive(Clone, Debug, Default)]
pub(super) struct Figure {
    pub panels: Vec<Panel>,
    /// Whether the panels are equals, and not a board with what explains it.
    pub is_sheet: bool,
    /// Whether they are puzzles to hand out.
    pub is_handout: bool,
    pub heading: String,
    pub remarks: Vec<String>,
    /// What was left out because of its size.
    pub notes: Vec<String>,
    pub verdict: Verdict,
    /// What a page needs to explain a chosen cell.
    pub pointing: Option<Pointing>,
}

impl Figure {
    /// One board. If it is dense, `detail` is its enlarged corner, which has what the whole had no room for.
    pub fn single(scene: Scene, detail: Option<Scene>) -> Self {
        let (heading, remarks, mut panels) = (scene.heading(), scene.remarks(), vec![Panel::of(&scene.board)]);
        let (beside, notes) = match detail {
            Some(detail) => {
                let title = format!("Its first {} corner, enlarged", detail.board.shown);
                panels.push(Panel { title, ..Panel::of(&detail.board) });
                (detail.beside, detail.board.notes)
            }
            None => (scene.beside, scene.board.notes),
        };
        // The parts of a long case are read in order.
        let (is_sheet, is_handout) = (beside.len() > 2, scene.noun == Scene::PUZZLE);
        if panels.len() == 1 && !beside.is_empty() && !is_sheet {
            panels[0].title = "The board".into();
        }
        panels.extend(beside);
        let (verdict, pointing) = (scene.checked.unwrap_or_default(), scene.pointing);
        Self { panels, is_sheet, is_handout, heading, remarks, notes, verdict, pointing }
    }

    /// What all boards have in common is said once, and the rest under each.
    pub fn sheet(scenes: &[Scene], excerpt: Excerpt) -> Self {
        let common = |part: fn(&Scene) -> &String| scenes.iter().map(part).all_equal_value().ok().cloned();
        let (title, outcome, doubt) =
            (common(|scene| &scene.title), common(|scene| &scene.outcome), common(|scene| &scene.doubt));
        let is_shared = |sentence: &&String| scenes.iter().all(|scene| scene.legend.contains(sentence));
        let reasons = scenes.iter().map(|scene| &scene.reasons).all_equal_value().ok();
        let remarks = scenes[0].legend.iter().filter(is_shared).chain(reasons.into_iter().flatten()).cloned().collect();
        let is_handout = scenes.iter().all(|scene| scene.noun == Scene::PUZZLE);
        let (mut figure, mut is_cut) = (Self { is_sheet: true, is_handout, remarks, ..Self::default() }, false);
        for (number, scene) in (1..).zip(scenes) {
            let class = scene.class_size.map(|size| format!("class of {size}"));
            // A puzzle may be cut out of its sheet, so each has its level.
            let own_outcome = (outcome.is_none() || is_handout).then_some(&scene.outcome);
            let own = [title.is_none().then_some(&scene.title), own_outcome, class.as_ref()];
            let caption = match (&scene.caption, own.into_iter().flatten().filter(|part| !part.is_empty()).join(", ")) {
                (Some(words), _) => format!("{}: {words}", sentence(&scene.outcome).trim_end_matches('.')),
                (None, own) if own.is_empty() => number.to_string(),
                (None, own) => format!("{number}: {own}"),
            };
            let caption = if doubt.is_none() { scene.after_doubt(&caption) } else { caption };
            figure.panels.push(match is_handout {
                true => {
                    let rules = scene.legend.iter().filter(|sentence| !is_shared(sentence)).join(" ");
                    Panel { title: format!("Puzzle {caption}"), caption: rules, ..Panel::of(&scene.board) }
                }
                false => Panel { caption, ..Panel::of(&scene.board) },
            });
            is_cut |= figure.panels.len() + scene.beside.len() > MAX_PANELS;
            figure.panels.extend(scene.beside.iter().filter(|_| !is_cut).cloned());
            match &scene.checked {
                Err(fault) if figure.remarks.len() < MAX_FAULTS => {
                    figure.remarks.push(format!("Board {number}: {fault}."))
                }
                _ => {}
            }
        }
        let verdicts = scenes.iter().filter_map(|scene| scene.checked.as_ref().ok());
        figure.verdict.unchecked = verdicts.flat_map(|verdict| &verdict.unchecked).unique().cloned().collect();
        figure.notes = scenes.iter().flat_map(|scene| &scene.board.notes).unique().cloned().collect();
        figure.notes.extend(is_cut.then(|| format!("past {MAX_PANELS} panels, no case is drawn in parts")));
        let held =
            [Some(contents(scenes, excerpt)), outcome].into_iter().flatten().filter(|part| !part.is_empty()).join(", ");
        let heading = title.into_iter().chain([held]).join(": ");
        figure.heading = if doubt.is_some() { scenes[0].after_doubt(&heading) } else { heading };
        figure
    }

    pub fn of_directions(size: &ModelSize, k: usize) -> Result<Self> {
        let verdict = Report::from(size.clone()).check().map_err(Error::refuted)?;
        let (title, directions) = (stones::title(&size.problem), counted(size.directions, "direction"));
        Ok(Self {
            panels: directions::panels(size)?,
            is_sheet: true,
            heading: format!("{title}: {directions}, {}", counted(&size.windows, "window")),
            remarks: vec![format!("A window is a line of {k} cells. Each is one constraint of the 0-1 model.")],
            verdict,
            ..Self::default()
        })
    }

    /// Each sign that is used, with the first panel that uses it.
    pub fn key(&self) -> impl Iterator<Item = (&Panel, &(Mark, String))> {
        let entries = self.panels.iter().flat_map(|panel| panel.key.iter().map(move |entry| (panel, entry)));
        entries.unique_by(|&(_, entry)| entry)
    }
}

/// As in `12 classes of 92 boards`, or `the first 5 boards`.
fn contents(scenes: &[Scene], excerpt: Excerpt) -> String {
    let noun = scenes.iter().map(|scene| scene.noun).all_equal_value().unwrap_or("board");
    let members = scenes.iter().try_fold(0_u64, |sum, scene| sum.checked_add(scene.class_size?));
    let shown = counted(scenes.len(), if members.is_some() { "class" } else { noun });
    match (excerpt, members) {
        (Excerpt::Whole, Some(members)) => format!("{shown} of {}", counted(members, noun)),
        (Excerpt::Whole, None) => shown,
        (Excerpt::First, _) => format!("the first {shown}"),
        (Excerpt::Answers, _) => format!("the answers to {}", counted(scenes.len(), Scene::PUZZLE)),
        (Excerpt::Later, _) => format!("{shown} from within the list"),
    }
}
