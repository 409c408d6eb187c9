//! Counts as decimal strings, since most JSON readers round numbers past 2^53.

use num_bigint::BigUint;
use serde::{Deserialize, Deserializer, Serializer, de::Error};

/// Parsing is quadratic in the digits, so a hostile file must not choose their number freely.
const MAX_DIGITS: usize = 2_000_000;

pub fn serialize<S: Serializer>(value: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BigUint, D::Error> {
    let digits = String::deserialize(deserializer)?;
    let plain = digits.len() <= MAX_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
    let value = plain.then(|| digits.parse().ok()).flatten();
    value.ok_or_else(|| D::Error::custom(format!("a count is a string of 1 to {MAX_DIGITS} digits")))
}

/// The same for each count of a list.
pub mod list {
    use super::{BigUint, Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(values: &[BigUint], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(values.iter().map(BigUint::to_string))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<BigUint>, D::Error> {
        #[derive(Deserialize)]
        struct Decimal(#[serde(with = "super")] BigUint);
        Ok(Vec::<Decimal>::deserialize(deserializer)?.into_iter().map(|decimal| decimal.0).collect())
    }
}
