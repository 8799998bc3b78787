"""The indexes that this process keeps. Each is checked against the database whenever it is used."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore
from typing import Any, Generic

from multitext.errors import RefusalError
from multitext.languages.wording import worded
from multitext.memory.feed import Feed
from multitext.memory.pairs import Origin, origins_of
from multitext.memory.shelves import B, Shelf
from multitext.organizations.scopes import check_in_scope, current_organization_id

MAX_MEMORY = 256 * 2**20
MAX_FILES = 256
MAX_INDEXES = 500

# A large index takes seconds to build. These leave half of the server's threads to other work.
BUILDERS, WAITERS = Semaphore(4), Semaphore(4)
PATIENCE = 0.5  # seconds


class BusyError(RefusalError):
    def __init__(self) -> None:
        super().__init__(worded("The memory is being prepared. Try again in a few seconds."))


class Index(Generic[B]):
    """One organization's pairs from one language into another, in blocks of one kind."""

    def __init__(self, kind: type[B], source: str, target: str) -> None:
        self.memory = self.files = 0
        self._kind, self._languages = kind, (source, target)
        self._lock = Lock()
        self._shelves: dict[Origin, Shelf[B]] = {}
        self._feed: Feed | None = None

    def blocks(self) -> dict[B, Origin]:
        """The blocks as they should be now, each with its origin."""
        if not self._lock.acquire(timeout=PATIENCE):
            with _one_of(WAITERS, timeout=0):
                self._lock.acquire()
        try:
            origins = origins_of(*self._languages)
            self._follow(origins)
            if missing := [origin for origin in origins if origin not in self._shelves]:
                with _one_of(BUILDERS, timeout=PATIENCE):
                    self._shelves.update((each, Shelf(each, self._kind)) for each in missing)
            blocks = {b: origin for origin in origins for b in self._shelves[origin].blocks}
            self.memory = sum(block.memory for block in blocks)
            self.files = sum(block.files for block in blocks)
            return blocks
        finally:
            self._lock.release()

    def _follow(self, origins: list[Origin]) -> None:
        self._shelves = {each: self._shelves[each] for each in origins if each in self._shelves}
        project_ids = {pk for origin in origins for pk in origin.project_ids}
        # The feed is set aside meanwhile: after a failure, the projects are read afresh.
        feed, self._feed = self._feed, None
        if feed is None or feed.project_ids != project_ids:
            self._shelves = {o: shelf for o, shelf in self._shelves.items() if not o.project_ids}
            feed = Feed(project_ids) if project_ids else None
        elif changes := feed.changes():
            for origin, shelf in self._shelves.items():
                if projects := origin.project_ids & changes.keys():
                    shelf.follow(origin, {k: v for pk in projects for k, v in changes[pk].items()})
        self._feed = feed


_indexes: dict[tuple[object, ...], Index[Any]] = {}
"""The one that was used longest ago comes first."""
_indexes_lock = Lock()


def blocks_of(kind: type[B], source: str, target: str, own: int | None = None) -> dict[B, str]:
    """The blocks that hold the pairs of the organization in scope, and their origins' names.

    Evaluation sets are left out, but for the one whose id is `own`.
    """
    check_in_scope(organization_id := current_organization_id())
    key = (organization_id, source, target, kind)
    with _indexes_lock:
        index: Index[B] = _indexes.pop(key) if key in _indexes else Index(kind, source, target)
        _indexes[key] = index
    blocks = index.blocks()
    _evict(sparing=index)
    return {block: origin.name for block, origin in blocks.items() if origin.serves(own)}


def _evict(sparing: Index[Any]) -> None:
    with _indexes_lock:
        memory = sum(index.memory for index in _indexes.values())
        files = sum(index.files for index in _indexes.values())
        for key, index in list(_indexes.items()):
            if memory <= MAX_MEMORY and files <= MAX_FILES and len(_indexes) <= MAX_INDEXES:
                return
            if index is not sparing:
                del _indexes[key]
                memory, files = memory - index.memory, files - index.files


@contextmanager
def _one_of(places: Semaphore, timeout: float) -> Iterator[None]:
    if not places.acquire(timeout=timeout):
        raise BusyError
    try:
        yield
    finally:
        places.release()
