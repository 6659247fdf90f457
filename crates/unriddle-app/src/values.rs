//! Readers of the values of options.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use unriddle_driver::Status;
use unriddle_kit::Named;

/// A value of `--time-limit`, which is `None` for no limit at all.
#[derive(Clone, Copy)]
pub struct TimeLimit(pub Option<Duration>);

pub fn named<T: Named>() -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(T::ALL.iter().map(|&(_, name)| name));
    names.try_map(|name| T::from_name(&name).ok_or("no such value"))
}

pub fn proved_status() -> impl TypedValueParser<Value = Status> {
    PossibleValuesParser::new(["unique", "optimal"])
        .map(|name| if name == "unique" { Status::Unique } else { Status::Optimal })
}

pub fn positive<T: std::str::FromStr + Default + PartialOrd>(
    text: &str,
) -> Result<T, &'static str> {
    text.parse().ok().filter(|number| *number > T::default()).ok_or("give a whole number from 1")
}

pub fn time_limit(text: &str) -> Result<TimeLimit, String> {
    if text == "none" {
        return Ok(TimeLimit(None));
    }
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.map(|time| TimeLimit(Some(time)))
        .ok_or_else(|| "give a time such as 500ms, 1.5s or 2h, or none".into())
}

pub fn state_limit(text: &str) -> Result<u64, &'static str> {
    if text == "none" {
        return Ok(u64::MAX);
    }
    text.replace('_', "").parse().map_err(|_| "give a whole number, or none")
}

pub fn memory_limit(text: &str) -> Result<usize, &'static str> {
    if text == "none" {
        return Ok(usize::MAX);
    }
    let size: bytesize::ByteSize = text.parse().map_err(|_| "give a size such as 2GiB, or none")?;
    Ok(size.as_u64().try_into().unwrap_or(usize::MAX))
}
