//! Sizes as people type them.

use linefree_model::{Cell, Shape};

#[test]
fn every_separator_parts_the_sides() {
    for text in ["6x7", "6X7", "6×7", "6*7", "6 x 7"] {
        assert_eq!(text.parse::<Shape>().unwrap().sides(), [6, 7]);
    }
}

#[test]
fn bad_sizes_name_their_cause() {
    let cause = |text: &str| text.parse::<Shape>().unwrap_err().0;
    for text in ["0x5", "-3", "abc", &"9".repeat(40)] {
        assert!(cause(text).contains("from 1 to 10^18"), "{text}");
    }
    assert!(cause("8x").contains("missing"));
    assert!(cause("2^12x2").contains("1 to 12 dimensions"));
}

#[test]
fn index_and_cell_are_inverse() {
    let shape = Shape::new([2, 3, 4]).unwrap();
    assert_eq!(shape.cell(23), Cell(vec![1, 2, 3]));
    assert!(shape.cells().enumerate().all(|(index, cell)| shape.index(&cell) == index));
}
