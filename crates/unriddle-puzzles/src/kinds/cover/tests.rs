//! Reading, checking and writing.
