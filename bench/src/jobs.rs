//! The `jobs` section.

pub const SECTION: crate::Section =
    crate::Section { name: "jobs", measure: |_| Ok(()), child: None };
