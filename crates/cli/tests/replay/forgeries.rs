//! No false claim passes a check that is given no option.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;

/// Commands that between them print every kind of result, and each with and without a search where it can be both.
const COMMANDS: [&str; 29] = [
    "queens solve 8",
    "queens solve begun.json",
    "queens list 6 --unique",
    "queens most 3x3x3",
    "queens most 4x4x4",
    "queens trace 5 --limit 40",
    "queens trace 5 --summary",
    "queens count 8",
    "queens count 9 --unique",
    "queens count 7 --torus",
    "queens count 12 --shard 2/3",
    "queens count 8 --estimate",
    "queens explain puzzle.json",
    "queens generate 6 --regions",
    "stones solve 6x7",
    "stones solve 7x7 -k 3 --max-cases 0",
    "stones solve 5x5 --avoid square",
    "stones solve 5x5 --avoid square --max-cases 0",
    "stones solve 5x5 --avoid right-isosceles --max-cases 0",
    "stones list 6x7 --unique",
    "stones list 3x3 --avoid square --unique",
    "stones list 6x7 --count",
    "stones list 4x4 --avoid square --count",
    "stones count 4x4 -k 3",
    "stones count 3x4 -k 3 --by-size",
    "stones count 3x4 --avoid square",
    "stones cell --dims 2",
    "stones info 6x7x6",
    "stones info 5x5 --avoid square",
];

/// The keys that pose the problem, that only argue for a claim, or that say nothing about the problem.
const NO_CLAIMS: &str = "format kind problem certificate density_bound refutation steps units within known grown_from \
    lattice reason technique places excludes shard shard_finished split seconds threads memory_bytes samples";

/// The last line of each command, which passes.
fn honest_results() -> Vec<Value> {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("begun.json"), json!({"n": 6, "queens": [[0, 0]]}).to_string()).unwrap();
    fs::write(folder.path().join("puzzle.json"), json!({"n": 6, "queens": [[0, 2]]}).to_string()).unwrap();
    let last = |words: &str| {
        let printed = command(folder.path(), &format!("{words} --json")).output().unwrap().stdout;
        let result = serde_json::from_str(String::from_utf8(printed).unwrap().lines().last().expect(words)).unwrap();
        assert_eq!(json(holding(&result).path(), "check r.json", 0)["status"], "valid", "{words}");
        result
    };
    COMMANDS.map(last).into()
}

fn exit_code(result: &Value) -> i32 {
    command(holding(result).path(), "check r.json").output().unwrap().status.code().unwrap()
}

/// Another value of the same type.
fn changed(value: &Value, random: &mut Rng) -> Value {
    const OPPOSITES: [[&str; 2]; 7] = [
        ["optimal", "feasible"],
        ["solved", "unsolvable"],
        ["complete", "partial"],
        ["easy", "hard"],
        ["medium", "hard"],
        ["column", "diagonal"],
        ["place", "solution"],
    ];
    match value {
        Value::Bool(flag) => json!(!flag),
        Value::Number(number) if number.is_f64() => json!(number.as_f64().unwrap() * 2.0),
        Value::Number(number) => json!(number.as_u64().unwrap() + random.u64(1..4)),
        Value::String(word) => match (word.parse::<u64>(), OPPOSITES.iter().find(|pair| pair.contains(&word.as_str())))
        {
            (Ok(count), _) => json!((count + random.u64(1..4)).to_string()),
            (_, Some(pair)) => json!(pair[usize::from(pair[0] == word)]),
            _ => json!("place"),
        },
        Value::Array(items) => {
            let (mut items, at) = (items.clone(), random.usize(..items.len()));
            // A cell that is moved may give another true board.
            match items[at].is_array() {
                true => drop(items.remove(at)),
                false => items[at] = changed(&items[at], random),
            }
            items.into()
        }
        Value::Object(keys) => keys.iter().map(|(key, value)| (key.clone(), changed(value, random))).collect(),
        Value::Null => json!(1),
    }
}

/// The JSON pointer of every object in a value.
fn objects(value: &Value, pointer: String) -> Vec<String> {
    let within = |key: String, inner: &Value| objects(inner, format!("{pointer}/{key}"));
    match value {
        Value::Object(keys) => {
            keys.iter().flat_map(|(key, inner)| within(key.clone(), inner)).chain([pointer.clone()]).collect()
        }
        Value::Array(items) => items.iter().enumerate().flat_map(|(at, inner)| within(at.to_string(), inner)).collect(),
        _ => vec![],
    }
}

#[test]
fn no_forged_claim_of_any_kind_of_result_passes() {
    let (mut random, mut kinds, mut forgeries) = (Rng::with_seed(24), BTreeSet::new(), 0);
    for honest in honest_results() {
        let kind = honest["kind"].as_str().unwrap();
        kinds.insert(kind.to_string());
        let is_claim = |key: &str| match key {
            "step" | "steps" => kind.starts_with("queens-trace"),
            _ => !NO_CLAIMS.split_whitespace().any(|listed| listed == key),
        };
        for (key, value) in honest.as_object().unwrap().iter().filter(|(key, _)| is_claim(key)) {
            let mut result = honest.clone();
            result[key] = changed(value, &mut random);
            assert!(matches!(exit_code(&result), 1 | 2), "`{key}` of {result}");
            forgeries += 1;
        }
        // A forger keeps the keys in agreement, and puts the bound down to a search.
        if honest["cells"].is_array() && honest["removed"].is_u64() && kind != "stones-cell" {
            for method in
                ["branch and bound", "sweep", "clique search", "Russian doll search", "orderly search", "my own"]
            {
                let mut result = forged(honest.clone(), method);
                result.as_object_mut().unwrap().remove("class_size");
                assert_eq!(exit_code(&result), 1, "{result}");
            }
        } else if kind == "queens-most" {
            let (mut result, fewer) = (honest.clone(), json!(honest["placed"].as_u64().unwrap() - 1));
            result["cells"] = changed(&honest["cells"], &mut random);
            (result["placed"], result["upper_bound"]) = (fewer.clone(), fewer);
            result["certificate"] = json!({"kind": "search"});
            assert_eq!(exit_code(&result), 1, "{result}");
        }
        let mut places = objects(&honest, String::new());
        random.shuffle(&mut places);
        for place in places.iter().take(5).chain([&String::new()]) {
            let mut result = honest.clone();
            result.pointer_mut(place).unwrap()["best"] = random.choice([json!(40), json!(true), json!(false)]).unwrap();
            assert_eq!(exit_code(&result), 2, "{result}");
        }
    }
    assert!(kinds.len() == 19 && forgeries > 90, "{forgeries} of {kinds:?}");
}

#[test]
fn the_forgeries_that_once_passed_do_not() {
    let forged = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replay/forged");
    for (name, code, words) in [
        ("no-solution", 1, "there is a solution: "),
        ("search-steps", 1, "there is a solution with no queen on (row 1, column 2)"),
        ("lemma-without-rules", 1, "no rule holds in every box of 2"),
        ("partial-count", 1, "92 in all"),
        ("extra-key", 1, "keeps 34 stones, not 40"),
        ("bound", 1, "enough to remove these 23"),
    ] {
        for option in ["", "--replay"] {
            let (output, error) = finish(command(&forged, &format!("check {name}.json {option}")), code);
            assert!((output + &error).contains(words), "{name}");
        }
    }
    let folder = holding(&stored("tests/replay/forged/bound.json"));
    fs::copy(forged.join("bound.ckpt"), folder.path().join("c")).unwrap();
    for words in ["merge c", "check r.json --replay --checkpoint c"] {
        assert_eq!(json(folder.path(), words, 1)["better"]["removed"], 23);
    }
}

#[test]
fn what_a_lone_step_takes_as_known_is_replayed() {
    let folder = holding(&json!({"n": 6, "queens": [[0, 2]]}));
    let steps = answer(folder.path(), "queens explain r.json --json");
    let mut last: Value = serde_json::from_str(steps.lines().last().unwrap()).unwrap();
    assert_eq!(exit_code(&last), 0);
    last["known"]["placed"].as_array_mut().unwrap().push(json!([0, 2]));
    last["problem"] = json!({"n": 6});
    let reason = &json(holding(&last).path(), "check r.json", 1)["reason"];
    assert!(reason.as_str().unwrap().contains("there is a solution with no queen on"), "{reason}");
}

#[test]
fn the_number_of_each_step_of_a_trace_is_checked() {
    let folder = tempdir().unwrap();
    let whole = answer(folder.path(), "queens trace 5 --json");
    let mut steps: Vec<&str> = whole.lines().filter(|line| !line.contains("summary")).collect();
    fs::write(folder.path().join("r.json"), steps.join("\n")).unwrap();
    answer(folder.path(), "check r.json --quick --strict");
    let renumbered = steps.remove(30).replace("\"step\":31", "\"step\":30");
    steps[29] = &renumbered;
    fs::write(folder.path().join("r.json"), steps.join("\n")).unwrap();
    assert!(finish(command(folder.path(), "check r.json"), 1).0.starts_with("invalid: entry 30: step 30 "));
}

#[test]
fn a_picture_repeats_only_what_is_settled() {
    let drawn = |result: &Value, options: &str| {
        let folder = holding(result);
        answer(folder.path(), &format!("draw r.json -o p.html {options}"));
        fs::read_to_string(folder.path().join("p.html")).unwrap()
    };
    let honest = result("stones solve 6x7");
    assert!(drawn(&claiming(honest.clone(), 8, "sweep"), "").contains("8 removed, optimal"));
    for (options, outcome) in [("", "invalid"), ("--time-limit 0", "9 removed, unsettled")] {
        let page = drawn(&forged(honest.clone(), "sweep"), options);
        assert!(page.contains(outcome) && !page.contains("optimal"), "{options}");
    }
    let folder = holding(&forged(honest, "sweep"));
    let (_, remark) = finish(command(folder.path(), "draw r.json --hide caption -o p.svg"), 0);
    assert!(remark.starts_with("note: invalid: the bound of 9"), "{remark}");
    let page = drawn(&stored("tests/replay/forged/no-solution.json"), "--time-limit 0");
    assert!(page.contains("step 1, unsettled") && !page.contains("There is no solution"));
}
