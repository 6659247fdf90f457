//! The `cargobot` kind.

mod arrangement;
mod cleanup;

pub use arrangement::Arrangement;
pub use cleanup::{Cleanup, cleanup_error};

pub(super) const KIND: Option<&dyn crate::puzzle::Kind> = None;
