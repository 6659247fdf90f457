//! The commands.

mod convert;
mod distance;
mod generate;
mod job;
mod manual;
mod question;
mod show;

use unriddle_puzzles::report::Severity;

use crate::args::Command;
use crate::session::{Failure, Session};

/// A command's worst result, or why it could not run.
type Done = Result<Severity, Failure>;

pub fn run(command: Command, session: &Session) -> Done {
    match command {
        Command::Solve(args) => question::solve(&args, session),
        Command::Count(args) => question::count(&args, session),
        Command::Verify(args) => question::verify(&args, session),
        Command::Show(args) => show::show(&args, session),
        Command::Hint(args) => question::hint(&args, session),
        Command::Generate(args) => generate::generate(&args, session),
        Command::Convert(args) => convert::convert(&args, session),
        Command::Distance(args) => distance::distance(&args, session),
        Command::Merge(args) => job::merge(&args, session),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man(),
    }
}
