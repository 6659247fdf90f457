//! How much memory the process may use, and a watch on how much it does. Only Linux says.

use std::fs;
use std::path::Path;

use unriddle::{Limits, Stop};

/// What the process may hold beside its searches: its code, the puzzles and the output.
const OVERHEAD_BYTES: u64 = 32 << 20;

/// The limits on this process, where it has any.
#[derive(Clone, Copy, Debug)]
pub struct MemoryLimits {
    /// The limit of `ulimit -v`, which counts all that is mapped.
    pub address_space: Option<u64>,
    /// The limit of `ulimit -d`, which counts only what is mapped for writing.
    data: Option<u64>,
    /// The machine's memory, or what the control group has left.
    physical: Option<u64>,
}

impl MemoryLimits {
    /// Asks the system.
    pub fn read() -> Self {
        let read = |path| fs::read_to_string(path).unwrap_or_default();
        let (ulimits, machine) =
            (read("/proc/self/limits"), bytes_of(&read("/proc/meminfo"), "MemTotal:"));
        let group = group_room(Path::new("/sys/fs/cgroup"), &read("/proc/self/cgroup"));
        Self {
            address_space: number_of(&ulimits, "Max address space"),
            data: number_of(&ulimits, "Max data size"),
            physical: machine.into_iter().chain(group).min(),
        }
    }

    /// The default memory limit: three quarters of what the process may use.
    pub fn default_bytes(self) -> usize {
        let usable = [self.address_space, self.data, self.physical].into_iter().flatten().min();
        (usable.unwrap_or(u64::MAX) / 4 * 3).try_into().unwrap_or(usize::MAX)
    }

    /// Adds a memory limit to `limits`, for a process that does nothing but search.
    ///
    /// The engines count their own storage. The guard catches what they cannot see, before the
    /// kernel ends the process or an allocation aborts it.
    pub fn limit_process(self, limits: Limits, bytes: usize) -> Limits {
        let nearly = |ceiling: Option<u64>| ceiling.map_or(u64::MAX, |bytes| bytes / 16 * 15);
        let resident = (bytes as u64).saturating_add(OVERHEAD_BYTES).min(nearly(self.physical));
        let ceilings = [
            ("VmSize:", nearly(self.address_space)),
            ("VmData:", nearly(self.data)),
            ("VmRSS:", resident),
        ];
        limits.memory(bytes).guard(move || {
            let facts = fs::read_to_string("/proc/self/status").unwrap_or_default();
            match ceilings.iter().any(|&(name, most)| bytes_of(&facts, name) > Some(most)) {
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

/// The names of a control group's files, in one version.
struct GroupFiles {
    folder: &'static str,
    limits: &'static [&'static str],
    usage: &'static str,
    /// The lines of `memory.stat` for cached files, which the kernel drops when it needs room.
    caches: [&'static str; 2],
}

const VERSION_1: GroupFiles = GroupFiles {
    folder: "memory",
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    caches: ["total_active_file ", "total_inactive_file "],
};

/// Above `memory.high` a process is not ended, but slowed to a crawl.
const VERSION_2: GroupFiles = GroupFiles {
    folder: "",
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    caches: ["active_file ", "inactive_file "],
};

impl GroupFiles {
    /// What is left under the group's limit, if it has one.
    fn room(&self, group: &Path) -> Option<u64> {
        let read = |file| fs::read_to_string(group.join(file)).unwrap_or_default();
        let limit = self.limits.iter().filter_map(|&file| number_of(&read(file), "")).min();
        // Version 1 writes no limit as a number near 2^63.
        let limit = limit.filter(|&bytes| bytes < 1 << 62)?;
        let stat = read("memory.stat");
        let cached = self.caches.iter().filter_map(|name| number_of(&stat, name)).sum();
        let used = number_of(&read(self.usage), "").unwrap_or(0).saturating_sub(cached);
        // A small puzzle is still solved in a group that is full.
        Some(limit.saturating_sub(used).max(OVERHEAD_BYTES).min(limit))
    }
}

/// The least room in the process's control groups, as `/proc` lists them, and in those above.
fn group_room(root: &Path, groups: &str) -> Option<u64> {
    let rooms = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let files = match controllers {
            "" => VERSION_2,
            "memory" => VERSION_1,
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| files.room(&root.join(files.folder).join(group))).min()
    });
    rooms.min()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The room in MiB, in a tree of files whose numbers are given in MiB.
    fn room(groups: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let in_bytes =
                |word: &str| word.parse().map_or(word.into(), |n: u64| (n << 20).to_string());
            let line =
                |line: &str| line.split(' ').map(in_bytes).collect::<Vec<_>>().join(" ") + "\n";
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text.lines().map(line).collect::<String>()).unwrap();
        }
        group_room(root.path(), groups).map(|bytes| bytes >> 20)
    }

    #[test]
    fn the_tightest_limit_of_a_group_or_one_above_holds() {
        assert_eq!(room("0::/a/b", &[("a/b/memory.max", "max")]), None);
        assert_eq!(
            room("0::/a/b", &[("a/b/memory.max", "900"), ("a/memory.max", "500")]),
            Some(500)
        );
        assert_eq!(room("0::/a", &[("a/memory.max", "max"), ("a/memory.high", "300")]), Some(300));
    }

    #[test]
    fn what_others_use_is_taken_off_but_for_cached_files() {
        let stat = "anon 300\ninactive_file 400\nactive_file 100";
        let files =
            [("a/memory.max", "1000"), ("a/memory.current", "800"), ("a/memory.stat", stat)];
        assert_eq!(room("0::/a/b", &files), Some(700));
        let files = [
            ("memory/a/memory.limit_in_bytes", "1000"),
            ("memory/a/memory.usage_in_bytes", "800"),
            ("memory/a/memory.stat", "inactive_file 1\ntotal_inactive_file 200"),
        ];
        assert_eq!(room("3:cpu:/\n2:memory:/a", &files), Some(400));
        assert_eq!(room("0::/", &[("memory.high", "100"), ("memory.current", "120")]), Some(32));
    }
}
