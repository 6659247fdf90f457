//! Program synthesis.
