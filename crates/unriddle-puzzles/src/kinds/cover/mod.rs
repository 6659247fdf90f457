//! The `cover` kind: exact-cover problems as they stand, in DLX or as a matrix.
//!
//! It also holds what other kinds need to solve their puzzles as exact covers: the [`Adapter`] and
//! [`write_dlx`].

mod adapter;
mod check;
mod dlx;
mod matrix;
mod puzzle;
mod scene;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use adapter::Adapter;
pub(crate) use write::write_dlx;

use crate::input::{ReadOptions, Sample};
use crate::puzzle::{About, Fit, Goal, Kind, Reader};

pub(super) const KIND: &dyn Kind = &CoverKind;

/// The comment that ends a problem where several share a file.
const END: &str = "end of problem";

struct CoverKind;

impl Kind for CoverKind {
    fn about(&self) -> &'static About {
        &About {
            name: "cover",
            goal: Goal::Unique,
            algorithms: &["cells", "bits"],
            formats: &["dlx", "matrix"],
            default_seconds: None,
        }
    }

    fn detect(&self, sample: &Sample) -> Option<(&'static str, Fit)> {
        if sample.extension.as_deref() == Some("dlx") || dlx::has_our_end(sample) {
            return Some(("dlx", Fit::Certain));
        }
        let matrix = matrix::fit(sample).map(|fit| ("matrix", fit));
        matrix.or_else(|| Some(("dlx", dlx::fit(sample)?)))
    }

    fn reader(&self, format: &'static str, _: &ReadOptions) -> Reader {
        Box::new(if format == "matrix" { matrix::read } else { dlx::read })
    }
}
