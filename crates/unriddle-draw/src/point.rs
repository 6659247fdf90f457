//! A place in a drawing.

/// Across and down, from the top left.
pub type Point = (f32, f32);
