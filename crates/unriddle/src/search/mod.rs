//! State-space search.
