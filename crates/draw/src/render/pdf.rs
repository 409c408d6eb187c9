//! A picture as a PDF of one page, cut to its size. The lettering is outlines, so it needs no font.

use itertools::Itertools;
use linefree_run::Result;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use super::paths::{Painted, Segment, painted};
use super::tree::POINTS;
use crate::canvas::Canvas;

/// The longest side of a page that every reader shows.
const MAX_POINTS: f64 = 14_400.0;

pub(crate) fn pdf(canvas: &Canvas, title: &str) -> Result<Vec<u8>> {
    let (paths, (width, height)) = (painted(canvas)?, canvas.outer_size());
    let scale = POINTS.min(MAX_POINTS / width.max(height));
    let (width, height, scale) = ((width * scale) as f32, (height * scale) as f32, scale as f32);
    let mut content = Content::new();
    content.transform([scale, 0.0, 0.0, -scale, 0.0, height]).set_line_join(LineJoinStyle::RoundJoin);
    paths.iter().for_each(|path| paint(path, &mut content));

    let (mut file, [catalog, pages, page, stream, info]) = (Pdf::new(), [1, 2, 3, 4, 5].map(Ref::new));
    file.catalog(catalog).pages(pages);
    file.pages(pages).kids([page]).count(1);
    file.document_info(info).title(TextStr(title));
    let mut page = file.page(page);
    page.parent(pages).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
    let mut resources = page.resources();
    let mut states = resources.ext_g_states();
    for path in paths.iter().unique_by(|path| state_name(path)) {
        let mut state =
            states.insert(Name(state_name(path).as_bytes())).start::<pdf_writer::writers::ExtGraphicsState>();
        state.stroking_alpha(path.opacity).non_stroking_alpha(path.opacity);
    }
    states.finish();
    resources.finish();
    page.finish();
    file.stream(stream, &miniz_oxide::deflate::compress_to_vec_zlib(&content.finish(), 6)).filter(Filter::FlateDecode);
    Ok(file.finish())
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
