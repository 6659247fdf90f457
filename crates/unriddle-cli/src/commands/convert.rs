//! `convert`: the same puzzles in another format.

use serde_json::json;
use unriddle_puzzles::batch::Sink;
use unriddle_puzzles::report::Severity;

use super::Done;
use crate::args::{Convert, Format};
use crate::output::Page;
use crate::session::Session;

pub fn convert(args: &Convert, session: &Session) -> Done {
    let mut printer = session.printer();
    session.with_feed(&args.input, |feed| {
        feed.try_for_each(|item| {
            let mut page = Page::default();
            match item.convert(&args.to) {
                Ok(text) if args.style.format == Format::Json => page.json(&json!({
                    "kind": item.kind.map(|kind| kind.about().name),
                    "source": item.source,
                    "index": item.index,
                    "name": item.name(),
                    "format": args.to,
                    "puzzle": text.trim_end_matches('\n'),
                })),
                Ok(text) => page.write(&text),
                Err(message) => page.fail(Severity::Invalid, &message),
            }
            printer.deliver(page)
        })
    })?;
    Ok(printer.finish())
}
