//! The `cover` section.

pub const SECTION: crate::Section =
    crate::Section { name: "cover", measure: |_| Ok(()), child: None };
