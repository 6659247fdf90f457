//! Standard output and standard error: pages of results, and the tally of a batch.

use std::io::{self, Write};
use std::time::Instant;

use unriddle_draw::{escape_control, quantity};
use unriddle_driver::Status;
use unriddle_driver::batch::Sink;
use unriddle_driver::text::duration;
use unriddle_driver::verdict::Severity;

use crate::progress::Progress;

/// Results that are ready to print.
#[derive(Default)]
pub struct Page {
    pub text: Vec<u8>,
    /// Lines for standard error.
    pub messages: Vec<String>,
    /// What follows the text if, and only if, more text comes: a gap that a batch has, and a
    /// single answer does not.
    pub gap: &'static str,
    pub tally: Tally,
}

impl Page {
    pub fn write(&mut self, text: &str) {
        self.text.extend_from_slice(std::mem::take(&mut self.gap).as_bytes());
        self.text.extend_from_slice(text.as_bytes());
    }

    pub fn line(&mut self, text: &str) {
        self.write(text);
        self.text.push(b'\n');
    }

    pub fn json(&mut self, value: &impl serde::Serialize) {
        // Writing to memory cannot fail, and every key is a string.
        let start = self.text.len();
        let _ = serde_json::to_writer(&mut self.text, value);
        if !self.text[start..].is_ascii() {
            // JSON allows these in a string, but terminals obey some, and some programs end a line.
            for mark in String::from_utf8_lossy(&self.text.split_off(start)).chars() {
                let _ = match mark {
                    '\u{80}'..='\u{9f}' | '\u{2028}' | '\u{2029}' => {
                        write!(self.text, "\\u{:04x}", u32::from(mark))
                    }
                    _ => write!(self.text, "{mark}"),
                };
            }
        }
        self.text.push(b'\n');
    }

    /// Records a failure that has no report.
    pub fn fail(&mut self, severity: Severity, message: &str) {
        self.tally.worst = self.tally.worst.max(severity);
        self.messages.push(format!("error: {message}"));
    }
}

/// How many puzzles had each status.
#[derive(Default)]
pub struct Tally {
    statuses: [u64; Status::ALL.len()],
    pub worst: Severity,
}

impl Tally {
    pub fn add(&mut self, status: Status, severity: Severity) {
        self.statuses[status as usize] += 1;
        self.worst = self.worst.max(severity);
    }

    fn total(&self) -> u64 {
        self.statuses.iter().sum()
    }
}

/// Prints pages.
pub struct Printer {
    out: Box<dyn Write + Send>,
    progress: Progress,
    gap: &'static str,
    tally: Tally,
    started: Instant,
}

impl Printer {
    pub fn new(out: Box<dyn Write + Send>, progress: Progress) -> Self {
        Self { out, progress, gap: "", tally: Tally::default(), started: Instant::now() }
    }

    /// Ends the output, with a summary if it was a batch's, and gives the worst result.
    pub fn finish(self) -> Severity {
        self.progress.finish();
        if self.tally.total() > 1 {
            let counts =
                Status::ALL.iter().zip(self.tally.statuses).filter(|&(_, count)| count > 0);
            let counts: Vec<_> =
                counts.map(|(status, count)| format!("{count} {}", status.name())).collect();
            let puzzles = quantity(self.tally.total(), "puzzles");
            say(&format!(
                "{puzzles} in {}: {}",
                duration(self.started.elapsed()),
                counts.join(", ")
            ));
        }
        self.tally.worst
    }
}

impl Sink for Printer {
    type Page = Page;

    fn bytes(page: &Page) -> usize {
        size_of::<Page>() + page.text.len() + page.messages.iter().map(String::len).sum::<usize>()
    }

    fn deliver(&mut self, page: Page) -> io::Result<()> {
        for (total, count) in self.tally.statuses.iter_mut().zip(page.tally.statuses) {
            *total += count;
        }
        self.tally.worst = self.tally.worst.max(page.tally.worst);
        self.progress.aside(|| {
            if !page.text.is_empty() {
                self.out.write_all(std::mem::replace(&mut self.gap, page.gap).as_bytes())?;
                self.out.write_all(&page.text)?;
                self.out.flush()?;
            }
            page.messages.iter().for_each(|message| say(message));
            io::Result::Ok(())
        })?;
        if page.tally.total() > 0 {
            self.progress.show_batch(self.tally.total(), None);
        }
        Ok(())
    }
}

/// Prints a line on standard error. If even that fails, there is nobody left to tell.
pub fn say(message: &str) {
    let _ = io::stderr().write_all(format!("{}\n", escape_control(message)).as_bytes());
}
