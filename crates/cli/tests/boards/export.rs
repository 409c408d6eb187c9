use crate::run;

const FORMATS: [&str; 8] = ["lp", "mps", "lng", "cnf", "wcnf", "wcnf22", "opb", "mzn"];

#[test]
fn the_models_have_the_size_that_the_formula_gives() {
    for (board, windows) in [("13x17", 556), ("6x7x6", 524), ("4x4", 0), ("5x5 --torus", 20), ("6x6 --torus", 144)] {
        let model = run(&format!("export stones {board} --format lp"), "", 0).0;
        assert_eq!(model.matches(" window").count(), windows, "{board}");
    }
}

#[test]
fn lines_are_short_and_lingo_statements_end() {
    for format in ["lp", "mps", "lng", "mzn"] {
        for subject in ["queens 120", "queens 4x4x4", "stones 2x2x2x2x2x2x2x10 --at-most 9"] {
            let model = run(&format!("export {subject} --format {format}"), "", 0).0;
            assert!(model.is_ascii() && model.lines().all(|line| line.len() < 160), "{subject} {format}");
        }
    }
    let model = run("export stones 6x7 --format lng", "", 0).0;
    let body = model.strip_prefix("MODEL:\n").unwrap().strip_suffix(";\nEND\n").unwrap();
    let statements = |start: &str| body.split(';').filter(|statement| statement.trim().starts_with(start)).count();
    assert_eq!([statements("[obj] MIN = "), statements("[window"), statements("@BIN(")], [1, 44, 42]);
    assert_eq!(body.split(';').count(), 87 + statements("!"));
}

#[test]
fn the_files_keep_to_what_all_solvers_read() {
    let export = |arguments: &str| run(&format!("export {arguments}"), "", 0).0;
    let mps = export("queens 2x3 --format mps");
    assert!(!mps.contains("OBJSENSE") && mps.matches("  obj  -1\n").count() == 6);
    assert!(export("queens 4 --format opb").starts_with("* #variable= 16 #constraint= 18\n"));
    assert!(export("stones 1x2 --format lp").contains("Subject To\n always1: x_1_1 >= 0\nBinary"));
    let soft = "1 -1 0\n1 -2 0\n1 -3 0\n";
    assert!(export("stones 1x3 -k 3 --format wcnf").ends_with(&format!("x_1_3\np wcnf 3 4 4\n4 1 2 3 0\n{soft}")));
    assert!(export("stones 1x3 -k 3 --format wcnf22").ends_with(&format!("x_1_3\nh 1 2 3 0\n{soft}")));
}

#[test]
fn every_format_carries_its_problem_and_keeps_labels_out_of_the_model() {
    let puzzle = r#"[["a;\nEND","a;\nEND","é */ %","é */ %"],["a;\nEND","c","é */ %","é */ %"],["c","c","d","é */ %"],["c","d","d","d"]]"#;
    let folder = tempfile::tempdir().unwrap();
    for format in FORMATS {
        let path = folder.path().join(format!("model.{format}"));
        run(&format!("export queens - -o {}", path.display()), puzzle, 0);
        let model = std::fs::read_to_string(&path).unwrap();
        assert!(model.is_ascii() && !model.contains("a;") && !model.contains("*/"), "{format}");
        let line = format!("check - --model {}", path.display());
        assert!(run(&line, "v 2 8 9 15 0", 0).0.contains("their columns are 2 4 1 3"));
        assert!(run(&line, "v 3 5 12 14 0", 1).0.contains("share a region"));
    }
}

#[test]
fn false_and_damaged_answers_are_told_apart() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("model.lp").display().to_string();
    run(&format!("export stones - -k 3 --at-most 2 -o {model}"), "OOO#O", 0);
    for (answer, code, words) in [
        ("x_3 1", 0, "removes 1 stones"),
        ("Optimal\nx_3 0.9999999", 0, "  checked: the solver's claim that no board is better"),
        ("s UNSATISFIABLE", 1, "enough to remove these 1"),
        ("v 00100", 0, "removes 1 stones"),
        ("x_1 1", 1, "3 stones stand in a row"),
        ("x_2 1\nx_4 1", 1, "must stay"),
        ("v 1 2 3", 1, "at most 2"),
        ("Objective 0\nx_3 1", 1, "the objective is stated as 0"),
        ("x_3 0.5", 2, "not 0 or 1"),
        ("x_1 0\nx_2 0\nx_3 1", 2, "cut short"),
        ("x_6 1", 2, "no variable of this model"),
        ("v 3 -3", 2, "both as 0 and as 1"),
        ("hello", 2, "no values"),
    ] {
        let (out, remarks) = run(&format!("check - --model {model}"), answer, code);
        assert!((out + &remarks).contains(words), "{answer}");
    }
}

#[test]
fn a_refused_export_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, file, cause) in [
        ("stones 6x7", "a.cnf", "--at-most"),
        ("queens 3x3x3", "a.cnf", "--at-least"),
        ("queens 8 --at-least 3", "a.lp", "does not apply"),
        ("queens 3x3x3 --torus", "a.lp", "does not apply"),
        ("queens 8", "a.txt", "not `txt`"),
        ("stones 1000000x1000000", "a.lp", "limit"),
        ("stones 6x7 -k 1", "a.lp", "at least 2"),
    ] {
        let remarks = run(&format!("export {arguments} -o {}", folder.path().join(file).display()), "", 2).1;
        assert!(remarks.contains(cause), "{remarks}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
