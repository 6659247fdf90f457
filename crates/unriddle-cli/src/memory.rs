//! How much memory the process may use, and a watch on how much it does.

use std::fs;
use std::path::Path;

use unriddle::{Limits, Stop};

/// What the process may hold beside its searches: its code, the puzzles and the output.
const OVERHEAD_BYTES: u64 = 32 << 20;

/// Adds the memory limit to `limits`: `asked`, or three quarters of what the process may use.
///
/// The engines count their own storage. The guard catches what they cannot see, before the
/// kernel ends the process or an allocation aborts it.
pub fn limit(limits: Limits, asked: Option<usize>) -> Limits {
    let address_space = address_space();
    let physical = [machine_memory(), control_group()].into_iter().flatten().min();
    let usable = address_space.into_iter().chain(physical).min().unwrap_or(u64::MAX);
    let bytes = asked.unwrap_or_else(|| (usable / 4 * 3).try_into().unwrap_or(usize::MAX));
    let nearly = |ceiling: Option<u64>| ceiling.map_or(u64::MAX, |bytes| bytes / 16 * 15);
    let most_resident = (bytes as u64).saturating_add(OVERHEAD_BYTES).min(nearly(physical));
    let most_mapped = nearly(address_space);
    limits.memory(bytes).guard(move || match in_use() {
        Some((mapped, resident)) if mapped > most_mapped || resident > most_resident => {
            Err(Stop::Memory)
        }
        _ => Ok(()),
    })
}

/// The limit of `ulimit -v` or `ulimit -d`.
#[cfg(unix)]
fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let limit = [Resource::As, Resource::Data]
        .into_iter()
        .filter_map(|kind| getrlimit(kind).current)
        .min()?;
    // glibc maps 64 MiB of address space for each thread's arena, used or not.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes two plain integers, and may be called at any time.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
    Some(limit)
}

#[cfg(not(unix))]
fn address_space() -> Option<u64> {
    None
}

fn machine_memory() -> Option<u64> {
    let facts = fs::read_to_string("/proc/meminfo").ok()?;
    let kibibytes = facts.strip_prefix("MemTotal:")?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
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

/// The bytes that are mapped, and those that are resident.
#[cfg(target_os = "linux")]
fn in_use() -> Option<(u64, u64)> {
    let pages = fs::read_to_string("/proc/self/statm").ok()?;
    let page = rustix::param::page_size() as u64;
    let mut bytes = pages.split(' ').map(|pages| Some(pages.parse::<u64>().ok()? * page));
    bytes.next()?.zip(bytes.next()?)
}

#[cfg(not(target_os = "linux"))]
fn in_use() -> Option<(u64, u64)> {
    None
}
