//! The `sudoku` section.

pub const SECTION: crate::Section =
    crate::Section { name: "sudoku", measure: |_| Ok(()), child: None };
