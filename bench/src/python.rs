//! The `python` section.

pub const SECTION: crate::Section =
    crate::Section { name: "python", measure: |_| Ok(()), child: None };
