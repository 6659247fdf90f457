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

/// Whether the sample settles the reading, whatever follows it.
pub(crate) fn is_decided(candidates: &[KindRef], sample: &Sample) -> bool {
    candidates.iter().any(|kind| matches!(kind.detect(sample), Some((_, Confidence::Certain))))
}

/// The one best reading of a sample.
pub(crate) fn choose(
    candidates: &[KindRef],
    sample: &Sample,
    format: Option<&str>,
) -> Result<Reading, Fault> {
    let settled =
        |kind: KindRef| kind.about().formats.iter().copied().find(|&own| Some(own) == format);
    let mut readings = Vec::new();
    for &kind in candidates {
        let Some((format, confidence)) = kind.detect(sample) else { continue };
        let reading = Reading { kind, format: settled(kind).unwrap_or(format), confidence };
        if confidence == Confidence::Certain {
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
            let format = settled(kind).unwrap_or(kind.about().formats[0]);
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
