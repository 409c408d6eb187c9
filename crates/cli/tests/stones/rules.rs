//! `--avoid` and its like, and the options for tables.

use super::{json, run, text};

#[test]
fn a_rule_works_in_every_verb_and_its_results_pass_check() {
    assert!(text("solve 5x5 --avoid square").starts_with("5x5, avoiding square: remove 8, keep 17 (optimal)"));
    for (words, kind, strict) in [
        ("solve 5x5 --avoid square --avoid line:4", "avoid-solve", 0),
        ("solve 13x17 --avoid row:5", "avoid-solve", 0),
        ("solve 3^2 --avoid circle:4", "avoid-solve", 0),
        ("solve 3x4 --avoid formula:a+b==c+d", "avoid-solve", 0),
        ("solve 6x6 -k 3 --directions axes --torus", "avoid-solve", 0),
        ("list 2x2 --avoid square --unique", "avoid-list", 0),
        ("info 9x9 --avoid any-square", "avoid-info", 0),
        ("count 3x3 --avoid square --by-size", "avoid-count", 1),
        ("list 3x3 --avoid square --count", "avoid-list-count", 1),
        ("list 6x7 --count", "stones-list-count", 1),
    ] {
        let result = json(words);
        assert_eq!(result["kind"], kind);
        run("check -", &result.to_string(), 0);
        run("check - --strict", &result.to_string(), strict);
    }
    assert!(text("info 4x4 --avoid square --avoid any-square").ends_with("    14  square\n     6  any-square\n"));
    let again = run("stones solve - --kept", &json("info 5x5 --avoid square").to_string(), 0);
    assert_eq!(again.0, "17\n");
}

#[test]
fn tables_come_as_bare_numbers() {
    assert_eq!(text("solve 1..4x1 --avoid progression:3 --kept"), "1 1\n2 2\n3 2\n4 3\n");
    assert_eq!(text("solve 5x4..6"), "4 4\n5 5\n6 6\n");
    assert_eq!(text("count 1..3x2 -k 2"), "1 3\n2 5\n3 11\n");
    assert_eq!(text("count 2x2 --avoid square --by-size"), "0 1\n1 4\n2 6\n3 4\n");
    assert_eq!(text("list 6x7 --count") + &text("list 2..3 --avoid square --count --unique"), "6\n2 1\n3 1\n");
    assert_eq!(text("solve 6x7 --kept"), "34\n");
}

#[test]
fn remarks_say_what_a_number_means() {
    assert!(run("stones solve 9", "", 0).1.contains("`9` is a single row"));
    assert_eq!(run("stones solve 9 -q", "", 0).1, "");
    assert!(
        text("solve 4x4 -k 3 --symmetry all").contains("keep 8 (optimal only among the boards with this symmetry)")
    );
    assert!(text("solve 6x6 --avoid line:3 --symmetry half-turn").contains("keep 12 (optimal)"));
    assert_eq!(run("stones solve 6x6 --avoid line:3 --symmetry half-turn --kept", "", 0).1, "");
    assert!(run("stones solve 4x4 -k 3 --symmetry all --kept", "", 0).1.contains("optimal only among"));
}

#[test]
fn a_false_grid_is_named_and_drawn_with_its_copy() {
    let (grid, folder) = (".O.\nO.O\n.O.\n", tempfile::tempdir().unwrap());
    run("check - --avoid square", grid, 0);
    assert!(run("check - --avoid any-square", grid, 1).0.contains(
        "(row 1, column 2), (row 2, column 1), (row 2, column 3), (row 3, column 2) break the rule any-square"
    ));
    assert!(run("check - --symmetry mirror", "OO.\n...\n", 1).0.contains("lacks the symmetry mirror"));
    let picture = folder.path().join("copy.svg");
    run(&format!("draw - --avoid any-square -o {}", picture.display()), grid, 0);
    assert!(std::fs::read_to_string(picture).unwrap().contains("forbidden copy"));
    assert!(run("stones solve - --avoid square", "##O\n##O\n", 0).0.contains("unsolvable"));
}

#[test]
fn a_shape_may_come_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ell.txt");
    std::fs::write(&file, "\u{feff}An ell\r\no o\r\n. o\r\n").unwrap();
    assert_eq!(text(&format!("count 4x4 --avoid shape:{}", file.display())), text("count 4x4 --avoid shape:OO/.O"));
    std::fs::write(&file, "O.\n..\n").unwrap();
    assert!(
        run(&format!("stones count 4x4 --avoid shape:{}", file.display()), "", 2)
            .1
            .contains("ell.txt: a shape has 2 to")
    );
}

#[test]
fn what_makes_no_sense_is_refused_with_its_cause() {
    for (words, cause) in [
        ("solve 5x5 --avoid ellipse", "a rule is row:K"),
        ("solve 5x5 --avoid circle", "as in circle:4"),
        ("solve 5x5 --avoid isosceles --torus", "needs a box"),
        ("solve 5x5 --avoid formula:a+==b", "formula, column 3: expected"),
        ("solve 3^13 --avoid line:3", "1 to 12 dimensions"),
        ("solve 5x5 --avoid line", "as in line:3"),
        ("solve 5x5 --avoid line:1", "2 to 256"),
        ("solve 5x5 --avoid shape:O.", "2 to 256 stones, not 1"),
        ("solve 5x5 --avoid shape:../..", "2 to 256 stones, not 0"),
        ("solve 5x5 --avoid shape:OX/OO", "not with `X`"),
        ("solve 5x5 --avoid shape:missing.txt", "missing.txt"),
        ("solve 9 --avoid square", "write 9x9"),
        ("solve 5x5 -k 3 --avoid square", "in place of -k"),
        ("solve 5x5 --avoid square --directions axes", "directions apply only"),
        ("solve 5x5 --avoid line:3 --copies moved", "copies apply only"),
        ("solve 5x5 --directions 0,0", "other than 0"),
        ("solve 5x5 --directions 1,0,1", "a step for each axis"),
        ("solve 5x6 --symmetry quarter-turn", "as many rows as columns"),
        ("solve 5x5 --avoid square --method crystal", "fixed size"),
        ("solve 5000x5000 --avoid square", "the limit is"),
        ("solve 1..3x1..3x1..3", "two sides"),
        ("count 1..3 --by-size", "to a range"),
        ("list 6x7 --count --limit 2", "--limit does not apply"),
    ] {
        let error = run(&format!("stones {words}"), "", 2).1;
        assert!(error.contains(cause), "{words}: {error}");
    }
}
