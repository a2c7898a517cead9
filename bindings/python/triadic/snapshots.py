"""Opens snapshots, whichever kind of engine they hold."""

from typing import Any

from . import _options
from ._handles import Handle
from ._library import AnyPath, c_string, lib
from .engine import Engine, load_handle
from .growth import Growth
from .stream import Stream


def _engine_in(handle: Handle) -> Any:
    kind = Growth if "model" in Engine._around(handle).parameters else Stream
    return kind._around(handle)


def load(path: AnyPath, **options: Any) -> Any:
    """The `Growth` or `Stream` in a snapshot or checkpoint. It takes `memory_limit`, `threads`.

    With `outline=True` it has only its spectrum, summary and parameters, and loads at once.
    """
    settings = _options.make(options, "load")
    engine = _engine_in(load_handle(lib.load_from_path, c_string(path), settings))
    engine._warn("draws")
    return engine


def from_bytes(snapshot: bytes | bytearray | memoryview, **options: Any) -> Any:
    """`load` for what `to_bytes` gave."""
    data = snapshot if isinstance(snapshot, bytes) else memoryview(snapshot).tobytes()
    settings = _options.make(options, "load")
    return _engine_in(load_handle(lib.load_from_memory, data, len(data), settings))
