//! `solve`, `count`, `verify` and `hint`: one question, put to every puzzle of the input.

use std::ops::ControlFlow;

use unriddle_puzzles::ask::{Question, Request};
use unriddle_puzzles::batch::{self, Gathered};

use super::{Done, job};
use crate::args::{Common, Count, Hint, Keeping, Solve, Verify};
use crate::render::Renderer;
use crate::session::Session;

pub fn solve(args: &Solve, session: &Session) -> Done {
    let &Solve { first, require, max_solutions, grade, .. } = args;
    let all = args.all || max_solutions.is_some();
    let usual = request(Question::Solve, &args.common, session);
    let request = Request { first, require, all, max_solutions, grade, ..usual };
    ask_or_keep(request, &args.common, &args.keeping, session)
}

pub fn count(args: &Count, session: &Session) -> Done {
    let usual = request(Question::Count, &args.common, session);
    let request = Request { max_solutions: args.max_solutions, ..usual };
    ask_or_keep(request, &args.common, &args.keeping, session)
}

pub fn verify(args: &Verify, session: &Session) -> Done {
    let answer = session.answer(&args.answer, &args.common.input)?.unwrap_or_default();
    ask(&request(Question::Verify(answer), &args.common, session), &args.common, session)
}

pub fn hint(args: &Hint, session: &Session) -> Done {
    let partial = session.answer(&args.answer, &args.common.input)?.unwrap_or_default();
    let usual = request(Question::Hint(partial), &args.common, session);
    ask(&Request { all: args.all, ..usual }, &args.common, session)
}

fn request(question: Question, common: &Common, session: &Session) -> Request {
    Request { question, ..session.request(&common.method, &common.effort) }
}

fn ask_or_keep(request: Request, common: &Common, keeping: &Keeping, session: &Session) -> Done {
    match &keeping.job {
        Some(folder) => job::work(request, common, folder, keeping.shard, session),
        None => ask(&request, common, session),
    }
}

fn ask(request: &Request, common: &Common, session: &Session) -> Done {
    let mut printer = session.printer();
    session.with_feed(&common.input, |feed| {
        let threads = request.thread_count();
        batch::run(&mut Gathered(feed, request), threads, &mut printer, |items, outlet| {
            let mut renderer =
                Renderer::new(common.style.format, request, common.input.inputs.len());
            let _ = request.ask_each(items, outlet.threads, &mut |item, report, is_last| {
                let is_written = renderer.write(&mut outlet.page, item, report, is_last);
                // Puzzles come in company only if each is quick, and then one write serves all.
                if is_written && !is_last && items.len() == 1 {
                    return outlet.flush();
                }
                ControlFlow::Continue(())
            });
        })
    })?;
    Ok(printer.finish())
}
