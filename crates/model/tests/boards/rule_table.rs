//! What every rule of the table must get right.

use linefree_model::rules::{Rule, RuleSettings, namings};

fn example(form: &str) -> String {
    form.replace(":K", ":5").replace(":TEST", ":a == 2 * b")
}

#[test]
fn a_rule_has_one_name_in_the_parser_the_help_and_json() {
    for naming in namings() {
        for form in naming.forms.iter().filter(|form| !form.ends_with("FILE")) {
            let rule: Rule = example(form).parse().unwrap();
            assert_eq!(serde_json::to_value(&rule).unwrap()["rule"], naming.name);
            assert!(rule.to_string().starts_with(naming.name), "{rule}");
        }
    }
}

#[test]
fn a_rule_takes_just_the_setting_that_it_names() {
    let directions = RuleSettings { directions: Some("1,2".parse().unwrap()), copies: None };
    let copies = RuleSettings { directions: None, copies: Some("scaled".parse().unwrap()) };
    for text in namings().filter_map(|naming| Some(example(naming.forms.first()?))) {
        for settings in [&directions, &copies] {
            let is_changed = Rule::parse_with(&text, settings) != text.parse();
            assert_eq!(is_changed, settings.refuse_unused(&[&text]).is_ok(), "{text}");
        }
    }
}
