//! Telling a source's kind and format from its content.

use unriddle_kit::dynamic::KindRef;
use unriddle_kit::text::{Fault, Sample};
use unriddle_kit::{Confidence, Options, Registry};

/// One way to read a source.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub(crate) kind: KindRef,
    pub(crate) format: &'static str,
    confidence: Confidence,
}

/// The kinds that the options leave open.
pub(crate) fn candidates(
    registry: &Registry,
    name: Option<&str>,
    format: Option<&str>,
    options: &Options,
) -> Result<Vec<KindRef>, Fault> {
    let mut kinds = match name {
        Some(name) => vec![registry.named(name).map_err(Fault::new)?],
        None => registry.kinds.clone(),
    };
    if let Some(format) = format {
        let known: Vec<_> = kinds.iter().flat_map(|kind| &kind.about().formats).copied().collect();
        kinds.retain(|kind| kind.reads(format));
        if kinds.is_empty() {
            let known = known.join(", ");
            return Err(Fault::new(format!(
                "`{format}` cannot be read here; the formats are {known}"
            )));
        }
    }
    // An option that only some kinds have says which kind is meant.
    let is_addressed = |kind: &KindRef| {
        kind.about().options.iter().any(|option| options.0.contains_key(option.name))
    };
    if format.is_none() && kinds.iter().any(is_addressed) {
        kinds.retain(is_addressed);
    }
    Ok(kinds)
}

/// What a kind makes of a sample. A format that the user has named stands.
fn detect(kind: KindRef, sample: &Sample, format: Option<&str>) -> Option<Reading> {
    let (detected, confidence) = kind.detect(sample)?;
    Some(Reading { kind, format: own_format(kind, format).unwrap_or(detected), confidence })
}

fn own_format(kind: KindRef, format: Option<&str>) -> Option<&'static str> {
    kind.about().formats.iter().copied().find(|&own| Some(own) == format)
}

/// The reading that the first lines of a source settle, whatever follows them.
pub(crate) fn decide(
    candidates: &[KindRef],
    opening: &Sample,
    format: Option<&str>,
) -> Option<Reading> {
    let mut readings = candidates.iter().filter_map(|&kind| detect(kind, opening, format));
    readings.find(|reading| reading.confidence == Confidence::Certain)
}

/// The one best reading of a sample.
pub(crate) fn choose(
    candidates: &[KindRef],
    sample: &Sample,
    format: Option<&str>,
) -> Result<Reading, Fault> {
    let mut readings = Vec::new();
    for reading in candidates.iter().filter_map(|&kind| detect(kind, sample, format)) {
        if reading.confidence == Confidence::Certain {
            return Ok(reading);
        }
        readings.push(reading);
    }
    let best = readings.iter().map(|reading| reading.confidence).max();
    readings.retain(|reading| Some(reading.confidence) == best);
    match (readings.as_slice(), candidates) {
        ([reading], _) => Ok(*reading),
        // The kind is known, so its reader can say what is wrong with the text.
        ([], &[kind]) => {
            let format = own_format(kind, format).unwrap_or(kind.about().formats[0]);
            Ok(Reading { kind, format, confidence: Confidence::Damaged })
        }
        ([], _) => Err(Fault::new(
            "this is no puzzle of a known kind; name its kind with --kind to learn what is wrong",
        )),
        (several, _) => Err(ambiguity(several)),
    }
}

fn ambiguity(readings: &[Reading]) -> Fault {
    let names: Vec<_> = readings.iter().map(|reading| reading.kind.about().info.name).collect();
    let damaged =
        if readings[0].confidence == Confidence::Damaged { "a damaged puzzle of " } else { "" };
    let (kinds, flags) = (names.join(" or "), names.join(" or --kind "));
    Fault::new(format!("this could be {damaged}{kinds}; settle it with --kind {flags}"))
}
