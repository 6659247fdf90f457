//! Ending early: on Ctrl-C, on SIGTERM, and when nobody reads the output any more.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use unriddle::Cancel;

const WATCH_INTERVAL: Duration = Duration::from_millis(50);
/// How long a cancelled run may take to print what it knows, if its reader does not take it.
const GRACE: Duration = Duration::from_secs(5);

/// The switch that ends every search, and the signal that threw it.
#[derive(Clone)]
pub struct Signals {
    pub cancel: Cancel,
    caught: Arc<AtomicUsize>,
}

impl Signals {
    /// Starts to listen. Where that fails, signals keep their usual effect.
    pub fn listen() -> Self {
        let (flag, caught) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize);
            let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
        }
        // A write past `ulimit -f` then fails like one to a full disk, and is reported.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        let signals = Self { cancel: flag.into(), caught };
        let watched = signals.clone();
        let _ = std::thread::Builder::new().stack_size(1 << 16).spawn(move || watched.watch());
        signals
    }

    /// The shell's exit code for the signal that was caught, if one was.
    pub fn exit_code(&self) -> Option<u8> {
        Some(self.caught.load(Ordering::SeqCst) as u8)
            .filter(|&signal| signal != 0)
            .map(|signal| 128 + signal)
    }

    fn watch(&self) {
        loop {
            std::thread::sleep(WATCH_INTERVAL);
            if let Some(code) = self.exit_code() {
                // The signal may have come while only one of its two flags was set up.
                self.cancel.cancel();
                std::thread::sleep(GRACE);
                std::process::exit(code.into());
            }
            if output_is_closed() {
                self.cancel.cancel();
            }
        }
    }
}

/// Whether standard output is a pipe with no reader. A silent search would never find out.
#[cfg(unix)]
fn output_is_closed() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let output = std::io::stdout();
    let mut watched = [PollFd::new(&output, PollFlags::empty())];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().contains(PollFlags::ERR)
}

#[cfg(not(unix))]
fn output_is_closed() -> bool {
    false
}
