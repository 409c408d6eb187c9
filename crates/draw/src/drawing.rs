//! A finished picture: one board or a sheet of them, with its key and caption.

use std::path::Path;

use linefree_model::queens::{Placement, QueensProblem, TraceStep};
use linefree_model::{Checker, Document, Problem, Report, Verdict};
use linefree_run::{Budget, Error, Result, write_file_within};

use super::board::Room;
use super::canvas::{Canvas, clip};
use super::figure::Figure;
use super::panel::Topic;
use super::scene::{Checked, Scene, rejection};
use super::{
    DrawOptions, Excerpt, PictureFormat, PicturePart, Style, handout, paper, puzzle, render, result_page, search_tree,
};

/// The most boards on one sheet. A longer list is cut there, with a note.
pub const MAX_BOARDS: usize = 200;
const NO_STACK: &str = "only a board of three dimensions can be drawn as a stack";

/// A picture that can be written in any format.
#[derive(Clone, Debug)]
pub struct Drawing {
    figure: Figure,
    options: DrawOptions,
    doubt: Option<String>,
}

impl Drawing {
    /// Draws a result that you have computed, or several as a sheet. What rests on its search is captioned as true.
    /// Those without a board, such as counts, are passed over. The size of a model alone is drawn as its directions.
    pub fn of_reports(reports: &[Report], options: &DrawOptions) -> Result<Self> {
        if let [Report::ModelSize(size)] = reports
            && let Some(k) = size.problem.spelled_k().filter(|_| !options.stack)
        {
            return Self::new(Figure::of_directions(size, k)?, options);
        }
        let mut checker = Checker::default();
        let checked: Vec<_> =
            reports.iter().take(MAX_BOARDS + 1).map(|report| (report, checker.check(report))).collect();
        Self::of(&checked, options, |(report, checked), room, options| {
            let mut scene = Scene::of_report(report, checked.clone(), room, options)?;
            // Two solutions of a region puzzle are those of a draft.
            if let (
                [Report::QueensSolution(first), Report::QueensSolution(second)],
                Report::QueensSolution(own),
                Some(scene),
            ) = (reports, report, &mut scene)
                && first.problem == second.problem
                && own.problem.regions.is_some()
            {
                puzzle::ring_differences(
                    scene,
                    &own.columns,
                    if own == first { &second.columns } else { &first.columns },
                );
            }
            Ok(scene)
        })
    }

    /// Draws a puzzle with two different solutions beside it, and rings where they differ.
    pub fn of_draft(problem: &QueensProblem, solutions: [&Placement; 2], options: &DrawOptions) -> Result<Self> {
        solutions.iter().try_for_each(|solution| problem.check(solution)).map_err(Error::refuted)?;
        if solutions[0] == solutions[1] {
            return Err(Error::Invalid("the two solutions of a draft must differ".into()));
        }
        Self::of(&[problem], options, |problem, room, _| puzzle::draft(problem, solutions, room).map(Some))
    }

    /// Draws the tree that the steps of a search for `n` queens make, as far as it is small.
    #[doc(hidden)]
    pub fn of_trace(n: usize, steps: &[TraceStep], is_complete: bool, options: &DrawOptions) -> Result<Self> {
        if options.stack {
            return Err(Error::Invalid(NO_STACK.into()));
        }
        Self::new(search_tree::figure(n, steps, is_complete), options)
    }

    /// Draws what a reader found in a file, with no search: what rests on one is captioned as unsettled.
    /// A stone grid claims to obey its rule, and is judged.
    pub fn of_documents(documents: &[Document], options: &DrawOptions) -> Result<Self> {
        Self::of_settled(documents, options, &mut |verdict| Ok(Ok(verdict)))
    }

    /// The same, after `settle` has gone on with each verdict that has claims left.
    #[doc(hidden)]
    pub fn of_settled(
        documents: &[Document],
        options: &DrawOptions,
        settle: &mut dyn FnMut(Verdict) -> Result<Checked>,
    ) -> Result<Self> {
        if let [Document::Report(size @ Report::ModelSize(_))] = documents {
            return Self::of_reports(std::slice::from_ref(size), options);
        }
        let (mut checker, mut judged) = (Checker::default(), vec![]);
        for document in documents.iter().take(MAX_BOARDS + 1) {
            let checked = match document {
                Document::Queens(problem) => problem.check_given(),
                Document::Stones(problem) => problem.validate().map(|()| problem.check_grid())?,
                Document::Report(Report::Count(_) | Report::Estimate(_) | Report::TraceSummary(_)) => continue,
                Document::Report(report) => match checker.check(report) {
                    Ok(verdict) if !verdict.settled() => settle(verdict)?,
                    checked => checked,
                },
            };
            judged.push((document, checked));
        }
        let drawing = Self::of(&judged, options, |(document, checked), room, options| {
            Scene::of_document(document, checked.clone(), room, options)
        })?;
        let outcomes = judged.iter().map(|(_, checked)| checked);
        let fault = outcomes.clone().find_map(|checked| checked.as_ref().err());
        let left = outcomes.flatten().find_map(|verdict| verdict.unchecked.first());
        let doubt = fault.map(|fault| format!("{}: {fault}", rejection(fault)));
        Ok(Self { doubt: doubt.or(left.map(|claim| format!("unsettled: {claim}"))), ..drawing })
    }

    /// Draws a board as it is posed. Its stones are not judged, since they are still to be removed.
    pub fn of_problem(problem: &Problem, options: &DrawOptions) -> Result<Self> {
        Self::of(std::slice::from_ref(problem), options, |problem, room, _| Scene::of_problem(problem, room))
    }

    fn of<T>(
        items: &[T],
        options: &DrawOptions,
        draw: impl Fn(&T, Room, &DrawOptions) -> Result<Option<Scene>>,
    ) -> Result<Self> {
        let (drawn, is_cut) = (&items[..items.len().min(MAX_BOARDS)], items.len() > MAX_BOARDS);
        let (is_print, is_stack) = (options.style == Style::Print, options.stack);
        let room = Room { boards: drawn.len(), detail: false, is_written_on: false, is_print, is_stack };
        let scenes = drawn.iter().filter_map(|item| draw(item, room, options).transpose());
        let scenes = scenes.collect::<Result<Vec<Scene>>>()?;
        if is_stack && scenes.iter().any(|scene| scene.board.shown.dimensions() != 3) {
            return Err(Error::Invalid(NO_STACK.into()));
        }
        let excerpt = if is_cut && options.excerpt == Excerpt::Whole { Excerpt::First } else { options.excerpt };
        let mut figure = match <[Scene; 1]>::try_from(scenes) {
            Err(scenes) if scenes.is_empty() => return Err(Error::Invalid("there is no board to draw".into())),
            Err(scenes) => Figure::sheet(&scenes, excerpt),
            Ok([scene]) => match drawn {
                [item] if scene.board.is_dense() && !scene.board.is_nearly_bare => {
                    Figure::single(scene, draw(item, Room { detail: true, ..room }, options)?)
                }
                _ => Figure::single(scene, None),
            },
        };
        figure.notes.extend(is_cut.then(|| format!("only the first {MAX_BOARDS} boards are drawn")));
        Self::new(figure, options)
    }

    fn new(mut figure: Figure, options: &DrawOptions) -> Result<Self> {
        if !options.shows(PicturePart::Board) {
            figure.panels.retain(|panel| panel.topic != Topic::Board);
            figure.pointing = None;
        }
        if figure.panels.is_empty() {
            return Err(Error::Invalid("without its board, this picture has no bound or crystal to show".into()));
        }
        Ok(Self { figure, options: options.clone(), doubt: None })
    }

    /// If its file has a claim that is false or unsettled, the words for that. The caption, which may be hidden, says so too.
    pub fn doubt(&self) -> Option<&str> {
        self.doubt.as_deref()
    }

    /// What was left out because of its size. The picture says so too.
    pub fn notes(&self) -> &[String] {
        &self.figure.notes
    }

    /// The picture as SVG.
    pub fn svg(&self) -> String {
        self.on_paper().svg(&self.title())
    }

    /// The picture as PNG. Its font covers Latin, Greek and Cyrillic, and shows a box for any other character.
    pub fn png(&self) -> Result<Vec<u8>> {
        render::png(&self.on_paper())
    }

    /// The picture as a PDF, lettered as the PNG is. It is one page, cut to size, unless it has a [paper](DrawOptions::paper).
    pub fn pdf(&self) -> Result<Vec<u8>> {
        let Self { figure, options, .. } = self;
        let paper = if figure.is_handout { options.paper_for_puzzles() } else { options.paper };
        let pages = match paper {
            Some(paper) => handout::pages(figure, paper, options),
            None => vec![self.on_paper()],
        };
        render::pdf(&pages, paper, &self.title())
    }

    /// The picture as LaTeX, to `\input` after `\usepackage{tikz}` or to compile alone. It fails if it is too much for TeX.
    pub fn tikz(&self) -> Result<String> {
        render::tikz(&self.on_paper())
    }

    /// A page with the picture, the bound and its reason, and what the checker made of them.
    pub fn html(&self) -> String {
        result_page::html(&self.figure, &self.title(), &self.options)
    }

    /// The picture in any format.
    pub fn bytes(&self, format: PictureFormat) -> Result<Vec<u8>> {
        self.options.validate_for(format)?;
        match format {
            PictureFormat::Svg => Ok(self.svg().into_bytes()),
            PictureFormat::Png => self.png(),
            PictureFormat::Html => Ok(self.html().into_bytes()),
            PictureFormat::Pdf => self.pdf(),
            PictureFormat::Tikz => self.tikz().map(String::into_bytes),
        }
    }

    /// Writes the file whole or not at all, in the format that its name ends in.
    pub fn save_as(&self, path: impl AsRef<Path>) -> Result<()> {
        let bytes = self.bytes(PictureFormat::from_path(&path)?)?;
        write_file_within(path, &Budget::default(), |file| file.write_all(&bytes))
    }

    fn title(&self) -> String {
        let heading = &self.figure.heading;
        self.options.name.as_ref().map_or(heading.clone(), |name| format!("{heading} ({})", clip(name, 200)))
    }

    fn on_paper(&self) -> Canvas {
        self.options.style.applied(paper::canvas(&self.figure, self.options.shows(PicturePart::Caption)))
    }
}
