use linefree::draw::{DrawOptions, Drawing, MAX_BOARDS, MAX_PAGE_STEPS, PicturePart, trace_page};
use linefree::read::{Document, ReadOptions, Source, read};
use linefree::{Budget, Report, queens, stones};
use serde_json::{Value, json};
use tiny_skia::Pixmap;

fn draw_with(text: &str, options: &DrawOptions) -> Drawing {
    let source = Source::new("test", text);
    let documents: Vec<Document> = read(&source, &ReadOptions::default()).unwrap().map(Result::unwrap).collect();
    Drawing::of_documents(&documents, options).unwrap()
}

fn draw(text: &str) -> Drawing {
    draw_with(text, &DrawOptions::default())
}

/// The paper's 6x7 board, with its crystal and its eight windows.
fn six_by_seven() -> Value {
    let knight = |rows: usize, columns: usize, shift: usize| -> Vec<[usize; 2]> {
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| [row, column]));
        cells.filter(|[row, column]| (row + 2 * (column + shift)).is_multiple_of(5)).collect()
    };
    let across = (0..6).map(|row| json!({"start": [row, 0], "direction": [0, 1]}));
    let windows: Vec<Value> = across.chain([5, 6].map(|at| json!({"start": [0, at], "direction": [1, 0]}))).collect();
    json!({
        "format": 1, "kind": "stones-solve", "problem": {"shape": [6, 7], "k": 5}, "status": "optimal",
        "removed": 8, "lower_bound": 8, "cells": knight(6, 7, 1),
        "grown_from": {"crystal": {"lattice": [[5, 0], [0, 5]], "cells": knight(5, 5, 0)}, "offset": [0, 1], "changed": []},
        "certificate": {"bound": 8, "proof": {"disjoint_windows": windows}},
    })
}

/// The cells whose centre is dark in the PNG of a flat board, seen in grey.
fn dark_cells(drawing: &Drawing, rows: usize, columns: usize, pitch: usize) -> Vec<[usize; 2]> {
    let (left, top) = (16 + 10, 16 + 16);
    let pixmap = Pixmap::decode_png(&drawing.png().unwrap()).unwrap();
    let centre = |margin: usize, at: usize| (2 * (margin + at * pitch) + pitch) as u32;
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| [row, column]));
    let is_dark = |&[row, column]: &[usize; 2]| {
        let pixel = pixmap.pixel(centre(left, column), centre(top, row) + 4).unwrap();
        0.3 * f64::from(pixel.red()) + 0.59 * f64::from(pixel.green()) + 0.11 * f64::from(pixel.blue()) < 100.0
    };
    cells.filter(is_dark).collect()
}

#[test]
fn queens_and_crosses_are_dark_in_grey_and_in_their_places() {
    assert_eq!(dark_cells(&draw("2 4 1 3"), 4, 4, 48), [[0, 1], [1, 3], [2, 0], [3, 2]]);
    let options = DrawOptions::default().with_hide([PicturePart::Bound, PicturePart::Crystal]);
    let result = six_by_seven();
    assert_eq!(json!(dark_cells(&draw_with(&result.to_string(), &options), 6, 7, 30)), result["cells"]);
}

#[test]
fn overlays_come_and_go() {
    let result = six_by_seven().to_string();
    let svg = draw(&result).svg();
    for part in
        ["8 removed, optimal", "8 windows (lines of 5 cells) share no cell", "crystal cell", "M5 0l0 4", "class='crop'"]
    {
        assert!(svg.contains(part), "{part}");
    }
    let options = DrawOptions::default().with_hide([PicturePart::Bound, PicturePart::Crystal, PicturePart::Caption]);
    let bare = draw_with(&result, &options).svg();
    assert!(!["class='bound'", "class='crystal'", "No board"].iter().any(|part| bare.contains(part)));
}

#[test]
fn a_false_claim_is_drawn_as_its_refutation() {
    let attack = draw("[2, 1, 3, 0]").svg();
    assert!(attack.contains("class='fault'") && attack.contains("(row 1, column 3) and (row 2, column 2)"));
    assert!(!draw("2 4 1 3").svg().contains("class='fault'"));
    let mut result = six_by_seven();
    result["cells"].as_array_mut().unwrap().pop();
    let row = draw(&result.to_string());
    assert!(row.svg().contains("class='fault'") && row.svg().contains("invalid"));
    assert!(!row.svg().contains("optimal") && !row.html().contains("optimal"));
}

#[test]
fn labels_and_names_stay_text() {
    let labels = ["<script>alert(1)</script>", "a&b'\"", "@@ é\u{0}", "]]><!--"];
    let regions = json!({"labels": labels, "squares": [0, 0, 1, 1, 0, 2, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3]});
    let result =
        json!({"format": 1, "kind": "queens-list", "problem": {"n": 4, "regions": regions}, "columns": [1, 3, 0, 2]});
    let options = DrawOptions::default().with_name("</title><img src=x>");
    let drawing = draw_with(&result.to_string(), &options);
    let svg = drawing.svg();
    let parsed = usvg::roxmltree::Document::parse(&svg).unwrap();
    let text: String = parsed.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect();
    for part in [labels[0], labels[1], "@@ é\u{fffd}", labels[3], "</title><img src=x>"] {
        assert!(text.contains(part), "{part}");
    }
    assert!(!drawing.html().contains("<img") && !drawing.html().contains("<script>alert"));
    drawing.png().unwrap();
}

#[test]
fn a_million_cells_make_a_small_file_and_more_are_cropped() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut row = |_| (0..1000).map(|_| if rng.u8(..4) == 0 { '.' } else { 'O' }).chain(['\n']).collect::<String>();
    let whole = draw(&(0..1000).map(&mut row).collect::<String>());
    assert!(whole.notes().is_empty() && whole.svg().len() < 3_000_000 && whole.png().unwrap().len() < 3_000_000);

    assert!(whole.svg().contains("20x20 corner, enlarged"));

    let huge = queens::solve(&queens::QueensProblem::new(100_000).unwrap(), &Budget::default()).unwrap();
    let corner = Drawing::of_reports(&[huge.into()], &DrawOptions::default()).unwrap();
    assert!(corner.notes()[0].contains("50x50 corner") && corner.svg().contains("50x50 corner"));
}

#[test]
fn a_long_list_is_cut_with_a_note() {
    let problem = queens::QueensProblem::new(9).unwrap();
    let list = queens::solutions(9).unwrap().map(|board| queens::QueensSolution::new(problem.clone(), board).into());
    let sheet = Drawing::of_reports(&list.collect::<Vec<Report>>(), &DrawOptions::default()).unwrap();
    assert_eq!(sheet.svg().matches("class='cells'").count(), MAX_BOARDS);
    assert_eq!(sheet.notes(), ["only the first 200 boards are drawn"]);
}

#[test]
fn a_long_trace_is_cut_with_a_note() {
    let (whole, summary) = trace_page(10, None).unwrap();
    assert!(summary.complete && whole.len() < 2_000_000 && !whole.contains("is cut after"));
    let (cut, summary) = trace_page(64, Some(u64::MAX)).unwrap();
    assert!(!summary.complete && cut.contains(&format!("is cut after {MAX_PAGE_STEPS} steps")));
}

fn numbers(value: &Value, path: String) -> Vec<String> {
    match value {
        Value::Number(_) => vec![path],
        Value::Array(items) => {
            (0..).zip(items).take(3).flat_map(|(at, item)| numbers(item, format!("{path}/{at}"))).collect()
        }
        Value::Object(fields) => fields.iter().flat_map(|(key, item)| numbers(item, format!("{path}/{key}"))).collect(),
        _ => vec![],
    }
}

#[test]
fn tampered_numbers_never_panic_or_swell_the_picture() {
    let most = queens::most(&"3x3x3".parse().unwrap(), &Budget::default()).unwrap();
    let problem = json!({"n": 5, "torus": true, "queens": [[0, 0]], "blocked": [[1, 1]], "diagonals": [{"sum": 1}, {"difference": 0}]});
    let results = [
        six_by_seven(),
        json!(Report::from(most)),
        json!(Report::from(stones::cell(&stones::CellOptions::new(2, 5), &Budget::default()).unwrap())),
        json!(Report::from(stones::info(&stones::StonesProblem::new("6x7".parse().unwrap(), 5).unwrap()).unwrap())),
        json!(Report::from(queens::trace(5).unwrap().nth(9).unwrap())),
        json!({"format": 1, "kind": "queens-solve", "problem": problem, "status": "solved", "columns": [0, 2, 4, 1, 3]}),
    ];
    let mut drawn = 0;
    for result in results {
        for path in numbers(&result, String::new()) {
            for number in [0, 3, 100_000, u64::from(u32::MAX), 1_000_000_000_000_000_000, u64::MAX] {
                let mut tampered = result.clone();
                *tampered.pointer_mut(&path).unwrap() = number.into();
                let Ok(report) = Report::from_json(&tampered.to_string()) else { continue };
                assert!(format!("{report} {report:#}").len() < 1_000_000, "{path} = {number}");
                if let Ok(drawing) = Drawing::of_reports(&[report], &DrawOptions::default()) {
                    assert!(drawing.html().len() < 1_000_000, "{path} = {number}");
                    drawn += 1;
                }
            }
        }
    }
    assert!(drawn > 300, "{drawn}");
}
