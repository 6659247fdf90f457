//! Ending early: on Ctrl-C, on SIGTERM, and when nobody reads the output any more.

use std::ffi::c_int;
use std::io::{IsTerminal, stderr, stdin, stdout};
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
        for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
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

    /// Ends the process if a signal was caught.
    pub fn exit_if_caught(&self) {
        let Some(signal) = self.caught() else { return };
        // A shell stops its loop only for a command that died of the signal.
        let at_terminal = stdin().is_terminal() || stdout().is_terminal() || stderr().is_terminal();
        if signal == SIGINT && at_terminal {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        std::process::exit(128 + signal);
    }

    fn caught(&self) -> Option<c_int> {
        Some(self.caught.load(Ordering::SeqCst) as c_int).filter(|&signal| signal != 0)
    }

    fn watch(&self) {
        while self.caught().is_none() {
            std::thread::sleep(WATCH_INTERVAL);
            if output_is_closed() {
                self.cancel.cancel();
            }
        }
        // The signal may have come while only one of its two flags was set up.
        self.cancel.cancel();
        std::thread::sleep(GRACE);
        self.exit_if_caught();
    }
}

/// Whether the parent has asked for a signal to be ignored, as a script does for a job in the
/// background.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: `sigaction` is a plain C struct, for which zeros are a valid value. With no new
    // action, the call only writes the present one into it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: c_int) -> bool {
    false
}

/// Whether standard output is a pipe or a socket with no reader. A silent search would never find
/// out.
#[cfg(unix)]
fn output_is_closed() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let output = stdout();
    let mut watched = [PollFd::new(&output, PollFlags::empty())];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

#[cfg(not(unix))]
fn output_is_closed() -> bool {
    false
}
