//! The `cave` kind.
