//! The `hashi` kind.
