//! The `synth` section.

pub const SECTION: crate::Section =
    crate::Section { name: "synth", measure: |_| Ok(()), child: None };
