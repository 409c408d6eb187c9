//! Results with one field changed.

use linefree::Report;
use serde_json::{Value, json};

const WORDS: &str = "optimal feasible unsolvable stones-list stones-solve avoid-list row progression line square any-square \
    rectangle axes queen any moved turned similar mirror half-turn all";

/// Every result that differs from this one in a single field. Of a long list, only a spread of its items is changed.
pub fn tampered(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(number) => {
            let n = number.as_i64().unwrap();
            [
                json!(n + 1),
                json!(n - 1),
                json!(0),
                json!(-n),
                json!(2 * n),
                json!(u32::MAX),
                json!(10_u64.pow(18)),
                json!(u64::MAX),
            ]
            .into()
        }
        Value::Bool(flag) => vec![json!(!flag)],
        Value::String(_) => WORDS.split(' ').map(Value::from).collect(),
        Value::Array(items) => {
            let mut all = vec![json!([])];
            for at in (0..items.len()).step_by(items.len() / 6 + 1) {
                let with = |middle: &[Value]| Value::from([&items[..at], middle, &items[at + 1..]].concat());
                all.extend([with(&[]), with(&[items[at].clone(), items[at].clone()])]);
                all.extend(tampered(&items[at]).into_iter().map(|item| with(&[item])));
            }
            all
        }
        Value::Object(fields) => {
            let with = |key: &String, field: Option<Value>| {
                let mut fields = fields.clone();
                fields.remove(key);
                fields.extend(field.map(|field| (key.clone(), field)));
                Value::Object(fields)
            };
            let changes = |field: &Value| tampered(field).into_iter().map(Some).chain([None]);
            fields.iter().flat_map(|(key, field)| changes(field).map(move |field| with(key, field))).collect()
        }
        Value::Null => vec![],
    }
}

pub fn verified(value: &Value) -> Option<Report> {
    Report::from_json(&value.to_string()).ok().filter(|report| report.check().is_ok_and(|verdict| verdict.verified()))
}

pub fn to_json(report: impl Into<Report>) -> Value {
    serde_json::to_value(report.into()).unwrap()
}
