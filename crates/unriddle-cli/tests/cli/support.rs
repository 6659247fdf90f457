//! Running the binary, and finding its inputs.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// The objects of `--format json`.
    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The binary, set to run at the root of the repository, so that `puzzles/...` is a sample.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_unriddle"));
    command.args(args).current_dir(root());
    piped(command)
}

/// The command on pipes, and with Ctrl-C in force even if the tests run where it is ignored.
fn piped(mut command: Command) -> Command {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(unix)]
    // SAFETY: `signal` takes two plain values, and is safe to call between `fork` and `exec`.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
    command
}

pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    finish(command(args), input.as_ref())
}

pub fn finish(mut command: Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The binary may rightly stop reading early.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Every object that a command prints with `--format json`.
pub fn objects(args: &[&str], input: impl AsRef<[u8]>) -> Vec<Value> {
    run(&[args, &["--format", "json"]].concat(), input).objects()
}

/// The one object that a command prints with `--format json`.
pub fn object(args: &[&str], input: impl AsRef<[u8]>) -> Value {
    let mut objects = objects(args, input);
    assert_eq!(objects.len(), 1, "{args:?} printed {objects:?}");
    objects.remove(0)
}

/// The path of a file of the corpus.
pub fn data(path: &str) -> String {
    let folder = std::env::var("UNRIDDLE_DATA").expect("UNRIDDLE_DATA names the corpus");
    root().join(folder).join(path).to_str().unwrap().to_owned()
}

/// The rows of a tab-separated file of the corpus, by the names in its header.
pub fn table(path: &str) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(data(path)).unwrap();
    let mut rows = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header: Vec<String> = rows.next().unwrap().collect();
    rows.map(|row| header.iter().cloned().zip(row).collect()).collect()
}

/// The binary under a shell, after `setup` such as `ulimit -v 1000000`.
pub fn in_shell(setup: &str, args: &[&str]) -> Command {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("{setup}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_unriddle")])
        .args(args);
    shell.current_dir(root());
    piped(shell)
}

/// Sends a signal, by its name, to a child.
pub fn signal(child: &Child, name: &str) {
    let kill = Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status();
    assert!(kill.unwrap().success());
}

/// Waits until a child listens for signals, which `/proc` shows, and has then worked a little.
#[cfg(target_os = "linux")]
pub fn wait_until_busy(child: &Child) {
    /// The binary sets this handler up after those of SIGINT and SIGTERM. A shell has none.
    const SIGXFSZ: u32 = 25;
    let read = |file| std::fs::read_to_string(format!("/proc/{}/{file}", child.id())).unwrap();
    let wait = |is_done: &dyn Fn() -> bool| {
        while !is_done() && !read("stat").contains(") Z ") {
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    };
    wait(&|| {
        let status = read("status");
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() >> (SIGXFSZ - 1) & 1 == 1
    });
    let ticks = || read("stat").split(' ').nth(13).unwrap().parse::<u64>().unwrap();
    let before = ticks();
    wait(&|| ticks() >= before + 3);
}
