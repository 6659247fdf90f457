//! What an observer sees of a search.

use crate::run::Meter;

/// Shows an observer how far a search has come.
pub(super) fn report(meter: &Meter, depth: Option<usize>, bound: Option<f64>, frontier: usize) {
    let depth = depth.map(|depth| depth as f64);
    for (name, value) in [("depth", depth), ("bound", bound), ("frontier", Some(frontier as f64))] {
        if let Some(value) = value {
            meter.gauge(name, value);
        }
    }
}
