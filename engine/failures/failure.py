"""One thing that went wrong in a log."""

import re
from typing import Literal, NamedTuple

from ...kb.tables import inverted
from ..patterns import regex

Form = Literal["traceback", "bare", "ending", "line", "mention"]
"""How it showed: an exception with frames or without, a kill or crash, another error line, or in passing."""

Excuse = Literal["ignored", "warned"]
"""Python says that it ignored the exception, or the log introduces it as something that the run gets past."""

CUT_OFF = "The traceback stops before its error message."

_INSTALLED = r"(?:site|dist)-packages/(?:[^/]+\.egg/)?([^/.]+)"
_NOT_THE_USERS = (
    r"^<(?!stdin|ipython)|\.pyx$|\.pxi$|/(?:bin|Scripts)/[^/.]+(?:-script\.py|\.exe.*)?$"
    r"|__autograph_generated"
    r"|torchinductor_|/transformers_modules/|/torch/hub/|/pydev|/debugpy/|unsloth_compiled_cache"
)


class Frame(NamedTuple):
    file: str
    line: int | None
    function: str = ""
    source: str = ""
    package: str | None = None
    """The library that the frame belongs to, or None for the user's own code."""

    @property
    def name(self) -> str:
        return re.split(r"[/\\]", self.file)[-1]

    @property
    def place(self) -> str:
        return self.name if self.line is None else f"{self.name}:{self.line}"


def python_frame(file: str, line: int | None, function: str) -> Frame:
    if cell := re.match(r"<ipython-input-(\d+)-", file):
        file = f"In[{cell[1]}]"
    return Frame(file, line, function.strip("*"), package=_python_package(file))


def _python_package(file: str) -> str | None:
    path = file.replace("\\", "/").replace("//", "/")
    if installed := regex(_INSTALLED).findall(path):
        return installed[-1]
    if regex(
        r"(?i)/lib(?:64)?/(?:python|pypy)[\d.]*t?/|(?:python[\d.-]*|conda\d?|envs/[^/]+|/x64)/lib/"
    ).search(path):
        return "python"
    # A path that was shortened by hand, or a library installed from its checkout.
    shortened = regex(r"(?:^|\.\.\./|…/|/src/)(\w+)/").findall(path)
    if known := [name for name in shortened if name in inverted("frameworks") and name != "tf"]:
        return known[0]
    return "python" if regex(_NOT_THE_USERS).search(path) else None


class Failure(NamedTuple):
    exception: str | None
    message: str
    form: Form
    position: int
    """The index of its last line among the log's lines."""
    frames: tuple[Frame, ...] = ()
    """Outermost first."""
    rank: int | None = None
    related: tuple["Failure", ...] = ()
    """The other exceptions of its chain or group."""
    handled: bool = False
    """Its traceback starts below the program's entry, so an `except` block printed it."""
    excuse: Excuse | None = None

    @property
    def short_name(self) -> str:
        return (self.exception or "").rpartition(".")[2]

    @property
    def text(self) -> str:
        """What signatures are matched against."""
        said = "" if self.message == CUT_OFF else self.message
        return f"{self.exception}: {said}" if self.exception else said

    @property
    def own_frame(self) -> Frame | None:
        """The user's innermost own frame."""
        for failure in (self, *self.related):
            if own := [frame for frame in failure.frames if frame.package is None]:
                return own[-1]
        return None

    @property
    def library(self) -> str | None:
        """The package that raised it, or called the part of Python that did."""
        for frame in reversed(self.frames):
            if frame.package != "python":
                return frame.package
        return None
