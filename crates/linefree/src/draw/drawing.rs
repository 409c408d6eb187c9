//! A finished picture: one board or a sheet of them, with its key and caption.

use std::path::Path;

use serde_json::Value;

use super::board::Room;
use super::canvas::{Canvas, clip, escape};
use super::marks::{FAINT, INK, RED};
use super::scene::{self, Scene, sentence};
use super::{DrawOptions, MAX_BOARDS, PictureFormat, page};
use crate::read::Document;
use crate::{Budget, Error, Report, Result, Verdict, write_file_within};

/// Words are never squeezed into less than this, however narrow the board.
const LEAST_TEXT_WIDTH: f64 = 340.0;

/// A picture that is laid out and can be written in any format.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The boards and their key.
    figure: Canvas,
    heading: String,
    remarks: Vec<String>,
    notes: Vec<String>,
    verdict: Verdict,
    windows: Option<Value>,
    options: DrawOptions,
}

impl Drawing {
    /// Draws one result, or several as a sheet. Those without a board, such as counts, are passed over.
    pub fn of_reports(reports: &[Report], options: &DrawOptions) -> Result<Self> {
        Self::of(reports, options, Scene::of_report)
    }

    /// Draws what [`format::read`](crate::format::read) found in a file.
    pub fn of_documents(documents: &[Document], options: &DrawOptions) -> Result<Self> {
        Self::of(documents, options, Scene::of_document)
    }

    fn of<T>(
        items: &[T],
        options: &DrawOptions,
        draw: fn(&T, Room, &DrawOptions) -> Result<Option<Scene>>,
    ) -> Result<Self> {
        let drawn = &items[..items.len().min(MAX_BOARDS)];
        let room = Room { boards: drawn.len(), detail: false, is_written_on: false };
        let scenes = drawn.iter().filter_map(|item| draw(item, room, options).transpose());
        let mut scenes = scenes.collect::<Result<Vec<Scene>>>()?;
        let mut drawing = match &mut scenes[..] {
            [] => return Err(Error::Invalid("there is no board to draw".into())),
            [scene] => Self::single(scene, options),
            scenes => Self::sheet(scenes, options),
        };
        if let ([item], [whole]) = (drawn, &mut scenes[..])
            && whole.board.is_dense()
            && let Some(mut detail) = draw(item, Room { detail: true, ..room }, options)?
        {
            let name = format!("Its first {} corner, enlarged", detail.board.shown);
            drawing.append(Canvas::paragraph(&name, LEAST_TEXT_WIDTH, 12.0, INK), 14.0);
            drawing.append(detail.board.finish(), 4.0);
            // What the whole board had no room for is in the corner.
            whole.board.notes.clear();
            scenes.push(detail);
        }
        let mut key = vec![];
        for scene in scenes {
            extend_without_repeats(&mut key, scene.board.key);
            extend_without_repeats(&mut drawing.notes, scene.board.notes);
        }
        if items.len() > MAX_BOARDS {
            drawing.notes.push(format!("only the first {MAX_BOARDS} boards are drawn"));
        }
        if !options.hide_caption {
            drawing.append(scene::key(&key, drawing.text_width()), 12.0);
        }
        Ok(drawing)
    }

    fn single(scene: &mut Scene, options: &DrawOptions) -> Self {
        Self {
            figure: scene.board.finish(),
            heading: scene.heading(),
            remarks: scene.remarks(),
            notes: vec![],
            verdict: scene.checked.clone().unwrap_or_default(),
            windows: scene.windows.take(),
            options: options.clone(),
        }
    }

    /// What all boards have in common is said once, and the rest under each.
    fn sheet(scenes: &mut [Scene], options: &DrawOptions) -> Self {
        let (first, count) = (&scenes[0], scenes.len());
        let title = scenes.iter().all(|scene| scene.title == first.title).then(|| first.title.clone());
        let outcome = scenes.iter().all(|scene| scene.outcome == first.outcome).then(|| first.outcome.clone());
        let mut remarks =
            if scenes.iter().all(|scene| scene.reasons == first.reasons) { first.reasons.clone() } else { vec![] };
        let (mut panels, mut verdict) = (vec![], Verdict::default());
        for (number, scene) in (1..).zip(scenes) {
            let own = [
                title.is_none().then_some(&scene.title),
                outcome.is_none().then_some(&scene.outcome),
                scene.tag.as_ref(),
            ];
            let own: Vec<&str> =
                own.into_iter().flatten().map(String::as_str).filter(|part| !part.is_empty()).collect();
            let caption = if own.is_empty() { number.to_string() } else { format!("{number}: {}", own.join(", ")) };
            let caption = scene
                .caption
                .as_ref()
                .map_or(caption, |own| format!("{}: {own}", sentence(&scene.outcome).trim_end_matches('.')));
            let mut panel = scene.board.finish();
            let colour = if scene.checked.is_ok() { FAINT } else { RED };
            panel.append(&Canvas::paragraph(&caption, panel.width.max(80.0), 11.0, colour), 3.0);
            panels.push(panel);
            match &scene.checked {
                Ok(checked) => extend_without_repeats(&mut verdict.unchecked, checked.unchecked.clone()),
                Err(fault) if remarks.len() < 10 => remarks.push(format!("Board {number}: {fault}.")),
                Err(_) => {}
            }
        }
        let width = panels.iter().map(|panel| panel.width).fold(0.0, f64::max);
        let height = panels.iter().map(|panel| panel.height).fold(0.0, f64::max);
        panels.iter_mut().for_each(|panel| panel.width = width);
        let fit = (700.0 / width).max((count as f64 * height / width).sqrt()).round().max(1.0) as usize;
        let across = count.div_ceil(count.div_ceil(fit));
        let boards = [Some(format!("{count} boards")), outcome.filter(|outcome| !outcome.is_empty())];
        let boards = boards.into_iter().flatten().collect::<Vec<_>>().join(", ");
        Self {
            figure: Canvas::flow(panels, across as f64 * (width + 18.0), (18.0, 12.0)),
            heading: title.map_or(boards.clone(), |title| format!("{title}: {boards}")),
            remarks,
            notes: vec![],
            verdict,
            windows: None,
            options: options.clone(),
        }
    }

    /// What was left out because of its size. The picture says so too.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The picture as SVG.
    pub fn svg(&self) -> String {
        self.captioned().svg(&self.title())
    }

    /// The picture as PNG. Its lettering covers ASCII, and shows a box for any other character.
    pub fn png(&self) -> Result<Vec<u8>> {
        self.captioned().png()
    }

    /// A page with the picture, the bound and its reason, and what the checker made of them.
    pub fn html(&self) -> String {
        let sentences = |clauses: &[String]| clauses.iter().map(sentence).collect::<Vec<_>>();
        let mut body: String = self.remarks.iter().map(|remark| format!("<p>{}</p>\n", escape(remark))).collect();
        body.extend(sentences(&self.notes).iter().map(|note| page::note(note)));
        body += &format!("<p id=\"switches\"></p>\n<div id=\"picture\">{}</div>\n", self.figure.svg(&self.heading));
        if self.windows.is_some() {
            body += "<p id=\"pointed\" role=\"status\"></p>\n";
        }
        body += &page::section("Verified by the checker", &sentences(&self.verdict.checked));
        body += &page::section("Not verified", &sentences(&self.verdict.unchecked));
        let data = self.windows.as_ref().unwrap_or(&Value::Null);
        page::assemble(&self.title(), &body, data, include_str!("page/result.js"))
    }

    /// Writes the file whole or not at all, in the format that its name ends in.
    pub fn save(&self, path: &Path) -> Result<()> {
        self.save_within(path, &Budget::default())
    }

    /// The same, unless the budget ends before the picture is rendered and written.
    #[doc(hidden)]
    pub fn save_within(&self, path: &Path, budget: &Budget) -> Result<()> {
        let bytes = match PictureFormat::of(path)? {
            PictureFormat::Svg => self.svg().into_bytes(),
            PictureFormat::Png => self.png()?,
            PictureFormat::Html => self.html().into_bytes(),
        };
        write_file_within(path, budget, |file| file.write_all(&bytes))
    }

    fn title(&self) -> String {
        self.options
            .name
            .as_ref()
            .map_or(self.heading.clone(), |name| format!("{} ({})", self.heading, clip(name, 200)))
    }

    /// Lettering grows with a wide picture, which will be seen shrunk.
    fn append(&mut self, part: Canvas, gap: f64) {
        let zoom = (self.figure.width / 600.0).floor().clamp(2.0, 8.0) / 2.0;
        self.figure.append(&part.scaled(zoom), gap * zoom);
    }

    fn text_width(&self) -> f64 {
        self.figure.width.clamp(LEAST_TEXT_WIDTH, 900.0)
    }

    fn captioned(&self) -> Canvas {
        let (mut whole, width) = (self.clone(), self.text_width());
        if !self.options.hide_caption {
            whole.append(Canvas::paragraph(&self.heading, width, 15.0, INK), 10.0);
            self.remarks.iter().for_each(|remark| whole.append(Canvas::paragraph(remark, width, 12.0, FAINT), 1.0));
        }
        self.notes.iter().for_each(|note| whole.append(Canvas::paragraph(&sentence(note), width, 12.0, RED), 2.0));
        whole.figure
    }
}

fn extend_without_repeats<T: PartialEq>(known: &mut Vec<T>, more: Vec<T>) {
    for item in more {
        if !known.contains(&item) {
            known.push(item);
        }
    }
}
