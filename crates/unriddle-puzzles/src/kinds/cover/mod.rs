//! The `cover` kind.

mod adapter;
mod write;

pub(crate) use adapter::Adapter;
pub(crate) use write::write_dlx;

pub(super) const KIND: Option<&dyn crate::puzzle::Kind> = None;
