//! The `cover` kind.
