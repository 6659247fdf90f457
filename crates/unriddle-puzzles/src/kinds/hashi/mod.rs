//! The `hashi` kind.

pub(super) const KIND: Option<&dyn crate::puzzle::Kind> = None;
