//! The `search` section.

pub const SECTION: crate::Section =
    crate::Section { name: "search", measure: |_| Ok(()), child: None };
