//! Telling a source's kind and format from its content.

use super::{Fault, ReadOptions, Sample};
use crate::kinds;
use crate::puzzle::{Fit, Kind};

/// One way to read a source.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) kind: &'static dyn Kind,
    pub(super) format: &'static str,
    fit: Fit,
}

/// The kinds that the options leave open.
pub(super) fn candidates(options: &ReadOptions) -> Result<Vec<&'static dyn Kind>, Fault> {
    let mut candidates: Vec<_> = match &options.kind {
        Some(name) => vec![kinds::named(name).map_err(Fault::new)?],
        None => kinds::all().collect(),
    };
    if let Some(format) = &options.format {
        let known: Vec<_> =
            candidates.iter().flat_map(|kind| kind.about().formats).copied().collect();
        candidates
            .retain(|kind| kind.about().formats.contains(&format.as_str()) && kind.reads(format));
        if candidates.is_empty() {
            let known = known.join(", ");
            return Err(Fault::new(format!(
                "`{format}` cannot be read here; the formats are {known}"
            )));
        }
    }
    if options.kind.is_none() && options.format.is_none() {
        // An option that only some kinds have says which kind is meant.
        let addressed: Vec<_> = kinds::all().filter(|kind| kind.is_addressed_by(options)).collect();
        if !addressed.is_empty() {
            return Ok(addressed);
        }
    }
    Ok(candidates)
}

/// Whether the sample settles the reading, whatever follows it.
pub(super) fn is_decided(candidates: &[&dyn Kind], sample: &Sample) -> bool {
    candidates.iter().any(|kind| matches!(kind.detect(sample), Some((_, Fit::Certain))))
}

/// The one best reading of a sample.
pub(super) fn choose(
    candidates: &[&'static dyn Kind],
    sample: &Sample,
    options: &ReadOptions,
) -> Result<Reading, Fault> {
    let settled = |kind: &dyn Kind| {
        kind.about()
            .formats
            .iter()
            .copied()
            .find(|&format| Some(format) == options.format.as_deref())
    };
    let mut readings = Vec::new();
    for &kind in candidates {
        let Some((format, fit)) = kind.detect(sample) else { continue };
        let reading = Reading { kind, format: settled(kind).unwrap_or(format), fit };
        if fit == Fit::Certain {
            return Ok(reading);
        }
        readings.push(reading);
    }
    let best = readings.iter().map(|reading| reading.fit).max();
    readings.retain(|reading| Some(reading.fit) == best);
    match (readings.as_slice(), candidates) {
        ([reading], _) => Ok(*reading),
        // The kind is known, so its reader can say what is wrong with the text.
        ([], &[kind]) => {
            let format = settled(kind).unwrap_or(kind.about().formats[0]);
            Ok(Reading { kind, format, fit: Fit::Damaged })
        }
        ([], _) => Err(Fault::new(
            "this is no puzzle of a known kind; name its kind with --kind to learn what is wrong",
        )),
        (several, _) => Err(ambiguity(several)),
    }
}

fn ambiguity(readings: &[Reading]) -> Fault {
    let names: Vec<_> = readings.iter().map(|reading| reading.kind.about().name).collect();
    let damaged = if readings[0].fit == Fit::Damaged { "a damaged puzzle of " } else { "" };
    let (kinds, flags) = (names.join(" or "), names.join(" or --kind "));
    Fault::new(format!("this could be {damaged}{kinds}; settle it with --kind {flags}"))
}
