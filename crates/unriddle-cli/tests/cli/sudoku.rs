//! The `sudoku` kind.
