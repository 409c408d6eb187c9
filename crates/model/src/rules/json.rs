//! Reading a rule from JSON. Its name may come last, so its keys are held until then, but given sets only once.

use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::table::{Rule, RuleKeys};

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RuleVisitor)
    }
}

struct RuleVisitor;

impl<'de> Visitor<'de> for RuleVisitor {
    type Value = Rule;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"a rule, such as {"rule": "square"}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Rule, A::Error> {
        let (mut keys, mut given) = (Map::new(), None);
        while let Some(key) = entries.next_key::<String>()? {
            let value = if key == "sets" {
                given = Some(entries.next_value()?);
                Value::Array(vec![])
            } else {
                entries.next_value()?
            };
            if keys.insert(key.clone(), value).is_some() {
                return Err(Error::custom(format_args!("duplicate field `{key}`")));
            }
        }
        Ok(match (RuleKeys::deserialize(Value::Object(keys)).map_err(Error::custom)?, given) {
            (Rule::Sets { .. }, Some(sets)) => Rule::Sets { sets },
            (rule, _) => rule,
        })
    }
}
