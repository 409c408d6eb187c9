//! Pictures as the pages of a PDF. The lettering is text, in a font that the file carries.

use itertools::Itertools;
use linefree_run::Result;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::writers::ExtGraphicsState;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::paths::{Painted, Segment, painted};
use super::pdf_font::Glyphs;
use super::tree::POINTS;
use crate::Paper;
use crate::canvas::{Canvas, Label};
use crate::marks::parts_of;

/// The longest side of a page that every reader shows.
const MAX_POINTS: f64 = 14_400.0;
const FONT: Name = Name(b"Sans");

/// With no paper, each page is cut to its picture.
pub(crate) fn pdf(canvases: &[Canvas], paper: Option<Paper>, title: &str) -> Result<Vec<u8>> {
    let (mut file, mut next, mut glyphs) = (Pdf::new(), Ref::new(1), Glyphs::default());
    let [catalog, tree, info, font] = [(); 4].map(|()| next.bump());
    let pages = canvases.iter().map(|_| next.bump()).collect_vec();
    file.catalog(catalog).pages(tree);
    file.pages(tree).kids(pages.iter().copied()).count(pages.len() as i32);
    file.document_info(info).title(TextStr(title));
    for (canvas, page) in canvases.iter().zip(pages) {
        let (paths, (width, height)) = (painted(&Canvas { labels: vec![], ..canvas.clone() })?, canvas.outer_size());
        let scale = POINTS.min(MAX_POINTS / width.max(height));
        let (width, height) = paper.map_or((width * scale, height * scale), Paper::points);
        let (width, height, scale) = (width as f32, height as f32, scale as f32);
        let (mut content, stream) = (Content::new(), next.bump());
        content.transform([scale, 0.0, 0.0, -scale, 0.0, height]).set_line_join(LineJoinStyle::RoundJoin);
        content.save_state();
        paths.iter().for_each(|path| paint(path, &mut content));
        content.restore_state();
        canvas.labels.iter().for_each(|label| letter(label, &mut glyphs, &mut content));

        let mut page = file.page(page);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
        let mut resources = page.resources();
        resources.fonts().pair(FONT, font);
        let mut states = resources.ext_g_states();
        for path in paths.iter().unique_by(|path| state_name(path)) {
            let mut state = states.insert(Name(state_name(path).as_bytes())).start::<ExtGraphicsState>();
            state.stroking_alpha(path.opacity).non_stroking_alpha(path.opacity);
        }
        states.finish();
        resources.finish();
        page.finish();
        file.stream(stream, &deflated(&content.finish())).filter(Filter::FlateDecode);
    }
    glyphs.embed(&mut file, font, &mut next)?;
    Ok(file.finish())
}

pub(super) fn deflated(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

fn letter(label: &Label, glyphs: &mut Glyphs, content: &mut Content) {
    let ((codes, ems), (x, y)) = (glyphs.encode(&label.text), label.baseline());
    let left = x - [0.0, 0.5, 1.0][label.anchor as usize] * ems * label.size;
    let [red, green, blue] = parts_of(label.colour).map(|part| f32::from(part) / 255.0);
    let matrix = [1.0, 0.0, 0.0, -1.0, (left + Canvas::MARGIN) as f32, (y + Canvas::MARGIN) as f32];
    content.set_fill_rgb(red, green, blue).begin_text().set_font(FONT, label.size as f32);
    content.set_text_matrix(matrix).show(Str(&codes)).end_text();
}

fn state_name(path: &Painted) -> String {
    format!("Opacity{:.0}", 100.0 * path.opacity)
}

fn paint(path: &Painted, content: &mut Content) {
    let [red, green, blue] = [path.colour.red, path.colour.green, path.colour.blue].map(|part| f32::from(part) / 255.0);
    content.set_parameters(Name(state_name(path).as_bytes()));
    match &path.pen {
        None => content.set_fill_rgb(red, green, blue),
        Some(pen) => content
            .set_stroke_rgb(red, green, blue)
            .set_line_width(pen.width)
            .set_line_cap(if pen.is_round { LineCapStyle::RoundCap } else { LineCapStyle::ButtCap })
            .set_dash_pattern(pen.dashes.iter().copied(), 0.0),
    };
    let short = |pixels: f32| (pixels * 100.0).round() / 100.0;
    for segment in &path.segments {
        match *segment {
            Segment::Move(to) => content.move_to(short(to.x), short(to.y)),
            Segment::Line(to) => content.line_to(short(to.x), short(to.y)),
            Segment::Curve([a, b, to]) => {
                content.cubic_to(short(a.x), short(a.y), short(b.x), short(b.y), short(to.x), short(to.y))
            }
            Segment::Close => content.close_path(),
        };
    }
    if path.pen.is_some() {
        content.stroke()
    } else {
        content.fill_nonzero()
    };
}
