"""Runs a function once for each way through its branches."""

import sys
import traceback
from collections.abc import Callable, Hashable
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from .errors import Line, TraceError, is_users, last_users_line, trace_error

MOST_PATHS = 1024
MOST_BRANCHES = 256  # On one path.
_MOST_QUESTIONS = 20_000  # On one path. Those that repeat an earlier one are no branches.

_LOOP = (
    "it has a loop or recursion whose length depends on a value. Loop a fixed number of times, as over range(8), and "
    "choose with np.where"
)
_UNSTEADY = "it took another way when it was run again. An operator may depend only on its operands and on constants"


class Path(NamedTuple):
    conditions: tuple[Any, ...]
    answers: tuple[bool, ...]
    returned: Any


class Explorer:
    """Answers the questions of one function: first with true, and when it is run again with false."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.failure: TraceError | None = None
        self.needed_a_number = False  # Whether that failure may be a cast such as np.float32(x).
        self.answers: dict[Hashable, bool] = {}  # On the current path.
        self._script: list[tuple[Hashable, bool]] = []
        self._count = 0  # Of the paths before the current one.
        self._questions = 0
        self._visits: dict[Hashable, int] = {}
        self._base: FrameType | None = None

    def explore(self, run: Callable[[], Any]) -> list[Path]:
        """The paths, with the true side of each branch before the false one."""
        paths: list[Path] = []
        while True:
            returned = self._run(run)
            paths.append(Path(tuple(self.answers), tuple(self.answers.values()), returned))
            script = list(self.answers.items())
            while script and not script[-1][1]:
                script.pop()
            if not script:
                return paths
            self._script = [*script[:-1], (script[-1][0], False)]
            self._count = len(paths)

    def _run(self, run: Callable[[], Any]) -> Any:
        self.answers, self._visits, self._questions, self._base = {}, {}, 0, sys._getframe()
        try:
            returned = run()
        except Exception as error:
            if self.failure is None:
                cause = _LOOP if isinstance(error, RecursionError) else f"{type(error).__name__}: {error}"
                if self.answers:
                    cause += " (every branch is traced, since a kernel cannot raise)"
                line = last_users_line(traceback.walk_tb(error.__traceback__))
                raise trace_error(self.name, cause, line) from error
        finally:
            self._base = None
        # NumPy, or the function, may have caught it.
        if self.failure is not None:
            raise self.failure
        if len(self.answers) < len(self._script):
            self.refuse(_UNSTEADY)
        return returned

    def decide(self, condition: Hashable) -> bool:
        if self._base is None:
            self.refuse("one of its values was kept, and used after it had returned")
        self._questions += 1
        depth = len(self.answers)
        if self._questions > _MOST_QUESTIONS:
            self.refuse(_LOOP)
        if condition in self.answers:
            return self.answers[condition]
        if depth >= MOST_BRANCHES:
            self.refuse(_LOOP)
        if self._count >= MOST_PATHS and depth + 1 >= len(self._script):
            self.refuse(
                f"there are more than {MOST_PATHS} ways through its branches, or a loop's length depends on a value. "
                "np.where, np.minimum, np.maximum, & and | choose without branching"
            )
        expected, answer = self._script[depth] if depth < len(self._script) else (condition, True)
        if expected != condition:
            self.refuse(_UNSTEADY)
        self.answers[condition] = answer
        return answer

    def users_frame(self) -> FrameType | None:
        """The innermost frame of the function or its helpers."""
        frame: FrameType | None = sys._getframe(1)
        while self._base is not None and frame is not None and frame is not self._base:
            if is_users(frame):
                return frame
            frame = frame.f_back
        return None

    def site(self) -> Hashable:
        """Tells apart the uses of numbers on one path, and is the same for one use on several paths."""
        frame = self.users_frame()
        place = frame and (frame.f_code.co_filename, frame.f_code.co_firstlineno, frame.f_lasti)
        self._visits[place] = self._visits.get(place, 0) + 1
        return place, self._visits[place]

    def refuse(self, cause: str, needed_a_number: bool = False) -> NoReturn:
        if self.failure is None:
            frame = self.users_frame()
            self.failure = trace_error(self.name, cause, frame and (frame.f_code, frame.f_lineno))
            self.needed_a_number = needed_a_number
        raise self.failure

    def return_line(self, run: Callable[[], Any], path: Path) -> Line | None:
        """Where that path leaves the function. It is run once more."""
        lines: list[Line] = []

        def note(frame: FrameType, event: str, _value: Any) -> None:
            if event == "return" and is_users(frame) and self._base is not None:
                lines.append((frame.f_code, frame.f_lineno))

        self._script, self._count = list(zip(path.conditions, path.answers, strict=True)), 0
        if sys.getprofile() is not None:
            return None  # A profiler's hook cannot always be put back.
        sys.setprofile(note)
        try:
            self._run(run)
        finally:
            sys.setprofile(None)
        return lines[-1] if lines else None
