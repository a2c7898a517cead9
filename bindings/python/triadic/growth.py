"""Networks that a model drives."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from ctypes import byref, c_uint64
from typing import Any, Self

from . import _checkpoint, _options
from ._handles import Handle
from ._library import AnyPath, check, lib
from ._waiting import STEP_SECONDS, Progress
from .engine import Engine, load_handle
from .errors import ArgumentError

Count = int | float | str


def _settings(options: Mapping[str, Any]) -> Handle | None:
    return _options.make(options, "growth")


class Growth(Engine):
    """A network that a model grows, by default Holme-Kim's: `Growth(m=5, p=0.01, seed=1)`.

    The options are those of `triadic grow`, with `_` for `-`, and `triadic.catalog()` lists them.
    Without `seed` one is drawn, and `parameters` has it. `initial` is an engine or a file whose
    network to start from. Nothing grows until `grow_to`, even if `n` is given.
    """

    def __init__(self, *, initial: Engine | AnyPath | None = None, **options: Any) -> None:
        if isinstance(initial, Engine):
            self._hold(*initial._derive(lib.growth_from, _settings(options)))
        elif initial is None:
            self._hold(Handle.make("engine", lib.growth_new, _settings(options)))
        else:
            self._hold(load_handle(lib.growth_new, _settings(options | {"initial": initial})))
            self._warn("input")

    def grow_to(self, n: Count | None = None, *, progress: bool | None = None) -> Self:
        """Grows to size n, or to the end of a model that has one, such as a rewiring.

        The size counts nodes, or the steps of a model that adds none. After Ctrl-C the network is
        exact and can go on.
        """
        self._grow(n, progress, lambda: None)
        return self

    def through(self, sizes: Iterable[Count]) -> Iterator[int]:
        """Grows to each of the rising sizes, and yields it there."""
        for size in sizes:
            self.grow_to(size)
            yield _options.count("n", size)

    def _lists_neighbors(self) -> bool:
        return bool(self.table("storage")[0].store != "lean")

    def _end(self) -> int:
        end = c_uint64()
        self._call(lib.growth_progress, None, byref(end))
        if not end:
            raise ArgumentError("the size n to grow to must be given, as this model has no end")
        return end.value

    def _grow(
        self, n: Count | None, progress: bool | None, between_steps: Callable[[], None]
    ) -> None:
        goal = self._end() if n is None else _options.count("n", n)
        reached = c_uint64()
        with Progress(progress, "growing", "") as bar:
            while True:
                self._call(lib.grow_for, goal, STEP_SECONDS, byref(reached))
                bar.show(reached.value, goal)
                if reached.value >= goal:
                    return
                between_steps()


def grow(
    n: Count | None = None,
    *,
    checkpoint: AnyPath | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Growth:
    """A `Growth` with these options, grown to size n, as `triadic grow` does it.

    With a `checkpoint` it resumes from that file, and saves to it every `checkpoint_every`, at
    the end and on Ctrl-C. When `time_limit` is near it saves and raises OutOfTimeError.
    """
    timing = _checkpoint.split_options(checkpoint, options)
    options["n"] = n
    if checkpoint is None:
        growth = Growth(**options).grow_to(n, progress=progress)
    elif isinstance(options.get("initial"), Engine):
        raise TypeError("initial must be a path if there is a checkpoint; save the engine first")
    else:
        settings = _settings(options)
        with _checkpoint.lock(checkpoint, timing) as lock:
            growth = Growth._around(Handle.make("engine", lib.checkpoint_growth, lock, settings))
            growth._warn("draws", "input")
            with _checkpoint.saving(lock, growth) as tick:
                growth._grow(n, progress, tick)
    growth._warn()
    return growth


def rewire(network: Engine | AnyPath, n: Count | None = None, **options: Any) -> Growth:
    """The null model: a copy of an engine's or a file's network with its edges swapped at random.

    Every node keeps its degree. It tries n swaps, by default ten per edge, and takes the options
    of `grow`.
    """
    return grow(n, model="rewire", initial=network, **options)


def estimate_bytes(n: Count, **options: Any) -> int:
    """The memory that a growth with these options will hold at size n."""
    size = c_uint64()
    settings = _options.make(options | {"n": n}, "estimate")
    check(lib.growth_estimate(settings, byref(size)))
    return size.value
