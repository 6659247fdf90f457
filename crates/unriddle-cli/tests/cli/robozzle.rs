//! The `robozzle` kind.
