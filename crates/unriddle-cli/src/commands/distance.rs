//! `distance`: Cargo-Bot's cleanup error between two arrangements.

use std::path::Path;

use unriddle_puzzles::batch::Sink;
use unriddle_puzzles::cargobot::{Arrangement, cleanup_error};
use unriddle_puzzles::input::Source;
use unriddle_puzzles::prose::harmless;

use super::Done;
use crate::args::{Distance, Format};
use crate::output::Page;
use crate::session::Session;

const ARRANGEMENT_BYTES: usize = 1 << 20;

pub fn distance(args: &Distance, session: &Session) -> Done {
    let read = |role: &str, argument: &str| {
        let source = match Path::new(argument).is_file() {
            true => Source::file(argument),
            false => Source::text(role, argument),
        };
        let text = source.whole_text(&session.cancellable(), ARRANGEMENT_BYTES);
        text.and_then(|text| text.trim().parse::<Arrangement>())
            .map_err(|fault| format!("{role}: {fault}"))
    };
    let (target, observed) =
        (read("the target", &args.target)?, read("the observed", &args.observed)?);
    let cleanup = cleanup_error(&target, &observed).map_err(|fault| fault.to_string())?;
    let mut page = Page::default();
    match args.style.format {
        Format::Text => page.line(harmless(&cleanup.to_string()).trim_end()),
        Format::Plain => page.line(&cleanup.total.to_string()),
        Format::Json => page.json(&cleanup),
    }
    let mut printer = session.printer();
    printer.deliver(page)?;
    Ok(printer.finish())
}
