//! The `unriddle` command: arguments, files, the terminal and signals.

mod args;
mod commands;
mod output;
mod progress;
mod render;
mod session;
mod signals;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;
use unriddle_puzzles::report::Severity;

use session::{Failure, Session};

fn main() -> ExitCode {
    let command = args::Cli::parse().command;
    let session = Session::new();
    let done = commands::run(command, &session);
    session.progress.finish();
    let complain = |message: String| {
        output::say(&format!("error: {message}"));
        Severity::Invalid
    };
    let severity = match done {
        Ok(severity) => severity,
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => Severity::Success,
        Err(Failure::Output(error)) => complain(format!("cannot write the output: {error}")),
        Err(Failure::Usage(message)) => complain(message),
    };
    session.signals.exit_code().unwrap_or(severity.exit_code()).into()
}
