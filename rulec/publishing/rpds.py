"""What jsonschema and referencing use of rpds, for Pyodide: rpds is compiled, and is not there.

Each change makes a copy. That is quick enough, since they hold a few dozen entries.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any


class HashTrieMap(Mapping[Any, Any]):
    def __init__(self, entries: Any = ()) -> None:
        self._entries = dict(entries)

    @classmethod
    def convert(cls, entries: Any) -> HashTrieMap:
        return entries if isinstance(entries, cls) else cls(entries)

    def __getitem__(self, key: Hashable) -> Any:
        return self._entries[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(frozenset(self._entries.items()))

    def insert(self, key: Hashable, value: Any) -> HashTrieMap:
        return self.update({key: value})

    def update(self, entries: Any) -> HashTrieMap:
        return HashTrieMap(self._entries | dict(entries))

    def remove(self, key: Hashable) -> HashTrieMap:
        rest = HashTrieMap(self._entries)
        del rest._entries[key]
        return rest


class HashTrieSet(frozenset[Any]):
    def insert(self, item: Hashable) -> HashTrieSet:
        return HashTrieSet(self | {item})

    def discard(self, item: Hashable) -> HashTrieSet:
        return HashTrieSet(self - {item})

    def update(self, items: Iterable[Hashable]) -> HashTrieSet:
        return HashTrieSet(self.union(items))


class List(tuple[Any, ...]):
    def push_front(self, item: Any) -> List:
        return List((item, *self))
