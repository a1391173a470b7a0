"""A board that changes in place."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _arrays, _core
from ._arguments import Area, Box, Engine, box, checked, joined, options
from ._pattern import Pattern, wrap

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Board:
    """A pattern that stays in one engine between calls, and so with engine="gpu" on the graphics card."""

    def __init__(
        self, pattern: Pattern, *, engine: Engine = "auto", device: str | int = "", threads: int = 0,
        max_memory: int = 0,
    ) -> None:
        self._board = _core.Board.load(pattern._value, options(engine, device, threads, max_memory))

    @property
    def engine(self) -> str:
        """The one that holds the cells now."""
        return self._board.engine()

    @property
    def device(self) -> str:
        return self._board.device()

    @property
    def generation(self) -> int:
        return self._board.generation()

    @property
    def population(self) -> int:
        return joined(self._board.population())

    @property
    def bounds(self) -> Box:
        return Box(*self._board.bounds())

    @property
    def area(self) -> Box:
        """All of a bounded board, and otherwise the bounds."""
        return Box(*self._board.area())

    def advance(self, generations: int = 1) -> None:
        """After Ctrl+C or OverBudget the board is whole, at `generation`."""
        self._board.advance(checked("generations", generations))

    def to_numpy(self, area: Area | None = None) -> _arrays.States:
        """The states within (x, y, width, height), by default `area`, as array[y, x]."""
        return _arrays.read(self._board, self.area if area is None else area)

    def write(self, array: ArrayLike, x: int, y: int) -> None:
        """Replaces the cells under an array of states whose corner is at x, y."""
        states = _arrays.states_of(array)
        self._board.write(box((x, y, states.shape[1], states.shape[0])), states)

    def place(self, pattern: Pattern) -> None:
        """Adds the pattern's cells."""
        self._board.place(pattern._value)

    def pattern(self) -> Pattern:
        return wrap(self._board.pattern())

    def png(self, size: int = 512) -> bytes:
        """A picture with at most `size` pixels along either side."""
        return self._board.png(checked("size", size, 2, 16384))

    def __repr__(self) -> str:
        return f"<petri.Board on {self.engine} at generation {self.generation:,}>"

    def _repr_png_(self) -> bytes:
        return self.png(400)
