"""What growths and streams share: queries, snapshots and handing the network over."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Callable, Hashable
from ctypes import byref, c_double, c_uint64
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from . import _export, _options
from ._columns import Array, first_number, from_handle, view
from ._handles import Handle
from ._labels import Labels, is_int64
from ._library import CANCELLED, AnyPath, c_string, check, lib
from ._waiting import interruptibly
from .errors import ArgumentError, NotFoundError
from .table import Row, Table

if TYPE_CHECKING:
    import igraph
    import networkx
    import scipy.sparse

Call = Callable[..., int]

# Work on fewer nodes and edges takes milliseconds, and is not worth a thread.
_LEAST_LONG_WORK = 50_000
_QUICK_TABLES = ("spectrum", "summary", "followed", "parameters", "warnings", "storage")
_EARLY_WARNINGS = ("draws", "input")
_LABEL_COLUMNS = ("node", "source", "target", "neighbor")


class Engine:
    """A network whose degrees and triangle counts are exact after every change.

    Calls from several threads take turns. `len(engine)` counts nodes, and `node in engine` finds
    one. Engines can be pickled and copied, and `with` closes them.
    """

    _handle: Handle | None

    def _hold(self, handle: Handle, labels: Labels | None = None) -> Self:
        self._handle = handle
        self._labels = Labels() if labels is None else labels
        self._turn = threading.RLock()
        return self

    @classmethod
    def _around(cls, handle: Handle, labels: Labels | None = None) -> Self:
        return cls.__new__(cls)._hold(handle, labels)

    def _open_handle(self) -> Handle:
        if (handle := self._handle) is None:
            raise ArgumentError("the engine is closed")
        return handle

    def _call(self, function: Call, *arguments: Any) -> None:
        with self._turn:
            # A cancel that came too late for its call stops the next, before that has any effect.
            while (status := function(self._open_handle(), *arguments)) == CANCELLED:
                pass
        if status:
            check(status)

    def _long_call(self, function: Call, *arguments: Any, size: int | None = None) -> None:
        """A call that Ctrl-C stops. `size` is the amount of work, by default the network's."""
        if (sum(self._sizes()[:2]) if size is None else size) < _LEAST_LONG_WORK:
            self._call(function, *arguments)
        else:
            self._call_aside(function, *arguments)

    def _call_aside(self, function: Call, *arguments: Any) -> None:
        with self._turn:
            handle = self._open_handle()
            interrupted = threading.Event()

            def work() -> None:
                while not interrupted.is_set():
                    if (status := function(handle, *arguments)) != CANCELLED:
                        return check(status)

            def cancel() -> None:
                interrupted.set()
                lib.cancel(handle)

            interruptibly(work, cancel)

    def _derive(self, function: Call, *arguments: Any) -> tuple[Handle, Labels]:
        """What another engine needs that a call makes from this one."""
        handle = Handle("engine")
        self._long_call(function, *arguments, byref(handle))
        return handle, self._labels

    def _fetch(self, function: Call, *arguments: Any, is_quick: bool) -> Table:
        handle = Handle("table")
        (self._call if is_quick else self._long_call)(function, *arguments, byref(handle))
        columns = from_handle(handle)
        for name in columns.keys() & _LABEL_COLUMNS:
            columns[name] = self._labels.restore(columns[name])
        return Table(columns)

    def _sizes(self) -> list[int]:
        sizes = c_uint64(), c_uint64(), c_uint64()
        self._call(lib.engine_size, *map(byref, sizes))
        return [size.value for size in sizes]

    def _warn(self, *topics: str) -> None:
        """Passes on the library's warnings of these topics, or else those of the end of a run."""
        for warning in self.table("warnings"):
            if warning.topic in topics if topics else warning.topic not in _EARLY_WARNINGS:
                warnings.warn(warning.text, stacklevel=3)

    def close(self) -> None:
        """Frees the network now. Tables and arrays that came from it stay valid."""
        self._handle = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __len__(self) -> int:
        return self.node_count

    def __contains__(self, node: Hashable) -> bool:
        try:
            self.degree(node)
        except (NotFoundError, TypeError):
            return False
        return True

    def __repr__(self) -> str:
        if self._handle is None:
            return f"<closed {type(self).__name__}>"
        nodes, edges, _ = self._sizes()
        parameters = "".join(f", {name}={text:.40}" for name, text in self.parameters.items())
        return f"<{type(self).__name__} of {nodes} nodes and {edges} edges{parameters}>"

    @property
    def node_count(self) -> int:
        return self._sizes()[0]

    @property
    def edge_count(self) -> int:
        return self._sizes()[1]

    @property
    def nbytes(self) -> int:
        """The memory that the engine holds."""
        return self._sizes()[2]

    @property
    def parameters(self) -> dict[str, str]:
        """The options that define the engine, a drawn seed among them, as exact text."""
        table = self.table("parameters")
        return dict(zip(table["name"], table["value"], strict=True))

    def configure(self, **options: Any) -> None:
        """Goes on with another seed, p, schedule or memory limit."""
        self._call(lib.configure, _options.make(options, "configure"))

    def table(self, name: str, /, **options: Any) -> Table:
        """Any table of `triadic.catalog("tables")`, for the network as it stands."""
        if options.get("node") is not None:
            options["node"] = self._labels.text(options["node"])
        is_quick = name in _QUICK_TABLES or "node" in options
        if name == "neighbors":
            is_quick = self._lists_neighbors()
        settings = _options.make(options, "query")
        return self._fetch(lib.query, c_string(name), settings, is_quick=is_quick)

    def _lists_neighbors(self) -> bool:
        """Otherwise finding them takes a pass."""
        return True

    def spectrum(self, bins: int | None = None) -> Table:
        """C(k) and P(k), for each occupied degree or in `bins` bins per decade."""
        return self.table("spectrum", bins=bins)

    def summary(self) -> Row:
        """The size, triangles, mean clustering and transitivity."""
        return self.table("summary")[0]

    def nodes(self) -> Table:
        """Each node's degree, triangles and clustering."""
        return self.table("nodes")

    def edges(self) -> Array:
        """An (E, 2) array of labels, which is int64 if they all are."""
        with self._turn:
            if not self._labels:
                pairs = np.empty((self.edge_count, 2), np.int64)
                try:
                    self._long_call(lib.edge_pairs, 0, len(pairs), pairs.ctypes)
                    return pairs
                except ArgumentError:  # Some label is no int64.
                    del pairs
            table = self.table("edges")
        return np.column_stack((table["source"], table["target"]))

    def neighbors(self, node: Hashable) -> Array:
        return self.table("neighbors", node=self._labels.text(node))["neighbor"]

    def degree(self, node: Hashable) -> int:
        if not is_int64(node):
            return int(self._of_named(node, b"degree"))
        degree = c_uint64()
        self._call(lib.node, node, byref(degree), None, None)
        return degree.value

    def triangles(self, node: Hashable) -> int:
        """The number of links among a node's neighbours."""
        if not is_int64(node):
            return int(self._of_named(node, b"triangles"))
        triangles = c_uint64()
        self._call(lib.node, node, None, byref(triangles), None)
        return triangles.value

    def clustering(self, node: Hashable) -> float:
        """A node's clustering coefficient, which is 0 below degree 2."""
        if not is_int64(node):
            return float(self._of_named(node, b"clustering"))
        clustering = c_double()
        self._call(lib.node, node, None, None, byref(clustering))
        return clustering.value

    def _of_named(self, node: Hashable, column: bytes) -> Any:
        table = Handle("table")
        options = _options.make({"node": self._labels.text(node)}, "query")
        self._call(lib.query, b"nodes", options, byref(table))
        return first_number(table, column)

    def timeline(self, name: str = "spectrum", /, **options: Any) -> Table:
        """The "spectrum", "summary" or "followed" table at each report so far, and at present.

        Reports are made at the times that the option `at`, `every` or `per_decade` gave.
        """
        settings = _options.make(options, "query")
        return self._fetch(lib.timeline, c_string(name), settings, is_quick=False)

    def drop_reports(self) -> None:
        """Frees the reports so far, so that a long run can stay in bounded memory."""
        self._call(lib.drop_reports)

    def fingerprint(self) -> str:
        """A digest of the sets of nodes and edges, as the command line prints it."""
        return str(self.table("fingerprint")[0].fingerprint)

    def verify(self) -> None:
        """Recounts everything by another method, and raises DataError if anything differs."""
        self._long_call(lib.verify)

    def save(self, path: AnyPath) -> None:
        """Writes a snapshot for `triadic.load`. The file is replaced wholly or not at all."""
        self._long_call(lib.save_to_path, c_string(path))

    def to_bytes(self) -> bytes:
        """A snapshot for `triadic.from_bytes`."""
        memory, size = Handle("bytes"), c_uint64()
        self._long_call(lib.save_to_memory, byref(memory), byref(size))
        return view(memory, memory, "|u1", size.value).tobytes()

    def copy(self) -> Self:
        """An independent engine that goes on exactly as this one would."""
        return self._around(*self._derive(lib.clone))

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[bytes, Labels]:
        return self.to_bytes(), self._labels

    def __setstate__(self, state: tuple[bytes, Labels]) -> None:
        snapshot, labels = state
        self._hold(load_handle(lib.load_from_memory, snapshot, len(snapshot), None), labels)

    def _network(self) -> tuple[Array, Array]:
        with self._turn:
            return self.nodes()["node"], self.edges()

    def to_networkx(self) -> networkx.Graph:
        """A copy with the same labels, isolated nodes included."""
        return _export.to_networkx(*self._network())

    def to_igraph(self) -> igraph.Graph:
        """A copy. Unless the labels are 0 to N - 1, they are the vertex attribute "name"."""
        return _export.to_igraph(*self._network())

    def to_scipy(self) -> tuple[scipy.sparse.csr_array, Array]:
        """The symmetric adjacency matrix, and the label of each row. Integer labels are sorted."""
        return _export.to_scipy(*self._network())


def load_handle(function: Call, *arguments: Any) -> Handle:
    handle = Handle("engine")
    interruptibly(lambda: check(function(*arguments, byref(handle))))
    return handle
