"""How much the server accepts. Each limit is far above what a class of 300 needs."""

import sys
import time
from collections import Counter
from contextlib import suppress

LARGEST_MESSAGE = 2048
"""In bytes. An answer takes about 150."""
MOST_CONNECTED_PAGES = 5000
WINDOW = 10
"""The rates below are counted over this many seconds."""
MOST_PER_DEVICE = 40
MOST_PER_ADDRESS = 6000
"""High, because a whole class may reach the server from one address."""


class RateLimit:
    """Allows each sender a number of messages in each window of time."""

    def __init__(self) -> None:
        self._window = 0
        self._counts = Counter[str | None]()

    def allows(self, sender: str | None, most: int) -> bool:
        if (window := int(time.monotonic() / WINDOW)) != self._window:
            self._window, self._counts = window, Counter()
        self._counts[sender] += 1
        return self._counts[sender] <= most


def allow_many_connections() -> None:
    """macOS starts a program with 256 open files, and each student needs several."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MOST_CONNECTED_PAGES
        if now != resource.RLIM_INFINITY and now < wanted:
            allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
