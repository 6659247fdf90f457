//! `--job`, `--shard` and `merge`: work that is kept in a folder.

use std::path::Path;

use unriddle_puzzles::ask::Request;
use unriddle_puzzles::batch::Sink;
use unriddle_puzzles::input::Item;
use unriddle_puzzles::job::{Brief, Job, JobError, Shard, Subject};
use unriddle_puzzles::report::Report;

use super::Done;
use crate::args::{Common, Format, Merge};
use crate::output::{Page, Printer};
use crate::render::Renderer;
use crate::session::Session;

const PAGE_BYTES: usize = 1 << 16;

pub fn work(
    mut request: Request,
    common: &Common,
    folder: &Path,
    shard: Option<Shard>,
    session: &Session,
) -> Done {
    // The bar shows the job, and not each of its short searches.
    request.limits = request.limits.observe(|_| ());
    let printer = session.printer();
    let subject =
        Subject::read(Brief::new(&common.input.sources(), &common.input.options(), &request)?)?;
    let printing =
        Printing { printer, subject: &subject, request: &request, format: common.style.format };
    match Job::open(&subject, &request, Some(folder), shard) {
        Ok(mut job) => {
            let stop = job.run(&subject, &request, &|share| session.progress.show_job(share))?;
            printing.print(|listen| job.report(&subject, stop.as_ref().map(Into::into), listen))
        }
        Err(JobError::Stopped(stop)) => {
            printing.print(|listen| listen(subject.first_item(), &Report::stopped(&stop)))
        }
        Err(JobError::Refused(message)) => Err(message.into()),
    }
}

pub fn merge(args: &Merge, session: &Session) -> Done {
    let printer = session.printer();
    let (subject, job) = Job::merge(&args.folders)?;
    let request = Request { require: args.require, ..subject.request() };
    let printing =
        Printing { printer, subject: &subject, request: &request, format: args.style.format };
    printing.print(|listen| job.report(&subject, None, listen))
}

struct Printing<'a> {
    printer: Printer,
    subject: &'a Subject,
    request: &'a Request,
    format: Format,
}

impl Printing<'_> {
    fn print(mut self, reports: impl FnOnce(&mut dyn FnMut(&Item, &Report))) -> Done {
        let mut renderer = Renderer::new(self.format, self.request, self.subject.sources());
        let (mut page, mut written) = (Page::default(), Ok(()));
        reports(&mut |item, report| {
            if written.is_ok() {
                renderer.write(&mut page, item, report, true);
                if page.text.len() > PAGE_BYTES {
                    written = self.printer.deliver(std::mem::take(&mut page));
                }
            }
        });
        written.and_then(|()| self.printer.deliver(page))?;
        Ok(self.printer.finish())
    }
}
