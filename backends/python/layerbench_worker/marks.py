"""Has each call of a layer or module tell a profiler its name."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any
from unittest import mock

from .framework import Mark

#: An event with such a name tells whose ops follow.
MARK = "layerbench mark:"


@contextlib.contextmanager
def marking_calls(kind: type, method: str, names: Mapping[int, str], mark: Mark) -> Iterator[None]:
    """`names` go by the objects' ids. It changes the class, since hooks would turn some modules' fast paths off."""
    original, callers = getattr(kind, method), [""]

    def marked(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if id(self) not in names:
            return original(self, *arguments, **keywords)
        callers.append(names[id(self)])
        mark(callers[-1])
        try:
            return original(self, *arguments, **keywords)
        finally:
            callers.pop()
            mark(callers[-1])

    with mock.patch.object(kind, method, marked):
        yield
