//! How much memory the process may use, and a watch on how much it does. Only Linux says.

use std::fs;
use std::path::Path;

use unriddle::{Limits, Stop};

/// What the process may hold beside its searches: its code, the puzzles and the output.
const OVERHEAD_BYTES: u64 = 32 << 20;

/// The limits on this process, where it has any.
#[derive(Clone, Copy, Debug)]
pub struct MemoryLimits {
    /// The limit of `ulimit -v` or `ulimit -d`.
    pub address_space: Option<u64>,
    /// The machine's memory, or the control group's limit.
    physical: Option<u64>,
}

impl MemoryLimits {
    /// Asks the system.
    pub fn read() -> Self {
        let physical = machine_memory().into_iter().chain(control_group()).min();
        Self { address_space: address_space(), physical }
    }

    /// The default memory limit: three quarters of what the process may use.
    pub fn default_bytes(self) -> usize {
        let usable = self.address_space.into_iter().chain(self.physical).min().unwrap_or(u64::MAX);
        (usable / 4 * 3).try_into().unwrap_or(usize::MAX)
    }

    /// Adds a memory limit to `limits`, for a process that does nothing but search.
    ///
    /// The engines count their own storage. The guard catches what they cannot see, before the
    /// kernel ends the process or an allocation aborts it.
    pub fn limit_process(self, limits: Limits, bytes: usize) -> Limits {
        let nearly = |ceiling: Option<u64>| ceiling.map_or(u64::MAX, |bytes| bytes / 16 * 15);
        let most_resident =
            (bytes as u64).saturating_add(OVERHEAD_BYTES).min(nearly(self.physical));
        let most_mapped = nearly(self.address_space);
        limits.memory(bytes).guard(move || {
            let facts = fs::read_to_string("/proc/self/status").unwrap_or_default();
            let is_above = |name, most| bytes_of(&facts, name).is_some_and(|bytes| bytes > most);
            match is_above("VmSize:", most_mapped) || is_above("VmRSS:", most_resident) {
                true => Err(Stop::Memory),
                false => Ok(()),
            }
        })
    }
}

/// The first number on the line that begins with `name`.
fn number_of(facts: &str, name: &str) -> Option<u64> {
    facts.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

/// The same, where the line is in KiB.
fn bytes_of(facts: &str, name: &str) -> Option<u64> {
    Some(number_of(facts, name)? << 10)
}

fn address_space() -> Option<u64> {
    let facts = fs::read_to_string("/proc/self/limits").ok()?;
    ["Max address space", "Max data size"].iter().filter_map(|name| number_of(&facts, name)).min()
}

fn machine_memory() -> Option<u64> {
    bytes_of(&fs::read_to_string("/proc/meminfo").ok()?, "MemTotal:")
}

/// The tightest limit on the process's control group or one above it, in version 1 or 2.
fn control_group() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let limits = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit_of = |group: &Path| {
            let text = fs::read_to_string(Path::new(root).join(group).join(file)).ok()?;
            text.trim().parse::<u64>().ok()
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(limit_of).min()
    });
    limits.min()
}
