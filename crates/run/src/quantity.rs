//! Times and sizes as people write them.

use std::time::Duration;

/// A number followed by one of `units`, times that unit's worth.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let (_, worth) = units.iter().find(|(unit, _)| *unit == &text[number.len()..])?;
    Some(number.trim().parse::<f64>().ok()? * worth)
}

/// A time such as `30s` or `5m`, or a number of seconds.
///
/// ```
/// # use linefree_run::quantity::duration;
/// for (text, millis) in [("30s", 30_000), ("5m", 300_000), ("2H", 7_200_000), ("0.5", 500), ("250ms", 250)] {
///     assert_eq!(duration(text).unwrap().as_millis(), millis);
/// }
/// assert!(["", "-1", "nan", "inf", "5 weeks", "1e400"].into_iter().all(|text| duration(text).is_err()));
/// ```
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("", 1.0), ("ms", 0.001), ("s", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0), ("d", 86400.0)];
    let duration = quantity(text, &units).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("write a time as 30s, 5m, 2h, 1d or a number of seconds")
}

/// A size of memory such as `500MB`.
///
/// ```
/// # use linefree_run::quantity::bytes;
/// assert_eq!(bytes("1.5GB"), Ok(1_500_000_000));
/// assert!(bytes("12").is_err());
/// ```
pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let bytes = quantity(text, &[("m", 1e6), ("mb", 1e6), ("g", 1e9), ("gb", 1e9)]).filter(|&bytes| bytes >= 1e6);
    bytes.map(|bytes| bytes as usize).ok_or("write a size of at least 1MB, as 500MB or 16GB")
}
