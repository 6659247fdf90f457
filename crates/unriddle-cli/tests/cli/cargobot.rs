//! The `cargobot` kind.
