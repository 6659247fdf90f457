//! The `hashi` section.

pub const SECTION: crate::Section =
    crate::Section { name: "hashi", measure: |_| Ok(()), child: None };
