//! `--job`, `--shard` and `merge`: work that is kept in a folder.

use std::path::Path;

use unriddle_driver::batch::Sink;
use unriddle_driver::feed::Item;
use unriddle_driver::job::{Job, JobError, JobInput, JobSpec, Shard};
use unriddle_driver::request::Request;
use unriddle_driver::verdict::Verdict;

use crate::app::registry;
use crate::args::{Common, Format, Merge};
use crate::failure::Done;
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
    let input = JobInput::read(
        registry(),
        JobSpec::new(&common.input.sources(), &common.input.options(), &request)?,
    )?;
    let printing =
        Printing { printer, input: &input, request: &request, format: common.style.format };
    match Job::open(&input, &request, Some(folder), shard) {
        Ok(mut job) => {
            let stop = job.run(&input, &request, &|share| session.progress.show_job(share))?;
            printing.print(|listen| job.verdicts(&input, stop.as_ref().map(Into::into), listen))
        }
        Err(JobError::Stopped(stop)) => {
            printing.print(|listen| listen(&input.items[0], Verdict::stopped(&stop)))
        }
        Err(JobError::Refused(message)) => Err(message.into()),
    }
}

pub fn merge(args: &Merge, session: &Session) -> Done {
    let printer = session.printer();
    let (input, job) = Job::merge(registry(), &args.folders)?;
    let request = Request { require: args.require, ..input.request() };
    let printing =
        Printing { printer, input: &input, request: &request, format: args.style.format };
    printing.print(|listen| job.verdicts(&input, None, listen))
}

struct Printing<'a> {
    printer: Printer,
    input: &'a JobInput,
    request: &'a Request,
    format: Format,
}

impl Printing<'_> {
    fn print(mut self, verdicts: impl FnOnce(&mut dyn FnMut(&Item, Verdict))) -> Done {
        let mut renderer = Renderer::new(self.format, self.request, self.input.sources());
        let (mut page, mut written) = (Page::default(), Ok(()));
        verdicts(&mut |item, verdict| {
            if written.is_ok() {
                renderer.verdict(&mut page, item, verdict);
                if page.text.len() > PAGE_BYTES {
                    written = self.printer.deliver(std::mem::take(&mut page));
                }
            }
        });
        written.and_then(|()| self.printer.deliver(page))?;
        Ok(self.printer.finish())
    }
}
