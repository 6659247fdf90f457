"""How much memory the process may use."""

import contextlib
import functools
import os
import sys
from pathlib import Path, PurePosixPath

# Where a control group keeps its limit, by its controller: in version 2, and in version 1.
_GROUP_LIMITS = {
    "": ("/sys/fs/cgroup", "memory.max"),
    "memory": ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
}


def usable_bytes() -> int:
    """The least of the machine's memory, the container's, and `ulimit -v` and `-d`."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    limits = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return min([_physical_bytes(), *(limit for limit in limits if limit >= 0)])


@functools.cache
def _physical_bytes() -> int:
    least = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    try:
        lines = Path("/proc/self/cgroup").read_text().splitlines()
    except OSError:
        return least
    for _, controller, name in (line.split(":", 2) for line in lines):
        if controller in _GROUP_LIMITS:
            root, file = _GROUP_LIMITS[controller]
            group = PurePosixPath(name.lstrip("/"))
            for enclosing in [group, *group.parents]:
                with contextlib.suppress(OSError, ValueError):
                    least = min(least, int(Path(root, enclosing, file).read_text()))
    return least
