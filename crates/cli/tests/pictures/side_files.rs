//! Files that a command writes beside the one that the user has named.

use std::fs;

use super::run_in;

#[test]
fn the_answers_of_a_sheet_replace_only_answers() {
    for ending in ["svg", "png", "pdf", "tex", "html"] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, answers) = (folder.path(), folder.path().join(format!("sheet-answers.{ending}")));
        let generate = |more: &str, code| {
            run_in(folder, &format!("queens generate 5 --count 2 -o sheet.{ending}{more}"), "", code)
        };
        generate("", 0);
        let first = fs::read(&answers).unwrap();
        generate(" --seed 5 --regions", 0);
        assert_ne!(fs::read(&answers).unwrap(), first);

        let mut edited = first;
        edited[20] ^= 1;
        for own in [&b"mine"[..], b"", &edited] {
            fs::write(&answers, own).unwrap();
            assert!(generate("", 2).starts_with(&format!("error: sheet-answers.{ending} would be replaced")));
            assert_eq!(fs::read(&answers).unwrap(), own);
        }
        generate(&format!(" --answers sheet-answers.{ending}"), 0);
    }
}

#[test]
fn the_model_of_a_proof_replaces_only_that_of_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, model) = (folder.path(), folder.path().join("m.opb"));
    fs::write(folder.join("r.json"), run_in(folder, "stones solve 5x5 --json", "", 0)).unwrap();
    let commands = ["stones solve 6x7 --proof m.pbp", "check r.json --proof m.pbp"];
    for line in [commands, commands].concat() {
        run_in(folder, line, "", 0);
    }
    fs::remove_file(folder.join("m.pbp")).unwrap();
    for own in
        ["* #variable= 1 #constraint= 0\n* mine\n".into(), run_in(folder, "export stones 5x5 --format opb", "", 0)]
    {
        fs::write(&model, &own).unwrap();
        for line in commands {
            assert!(run_in(folder, line, "", 2).starts_with("error: m.opb: the proof's model would replace"));
        }
        assert!(fs::read_to_string(&model).unwrap() == own && !folder.join("m.pbp").exists());
    }
}
