//! `unriddle._native`: what the Python package needs of the Rust crates, and nothing public.
//!
//! The package checks its arguments, and passes options as JSON.

mod ask;
mod cover;
mod errors;
mod interrupt;
mod job;
mod keywords;
mod result;
mod search;
mod settings;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        ask::{ask_many, ask_one, generate},
        cover::{Problem, Solver},
        job::{Job, Worker},
        result::{Reported, Stats, bare_picture, restore},
        search::{CheapestPaths, Reach, cheapest_paths, find_path, maximise},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
