"""The end of the command's output."""

from textual.widgets import Log

from ..widgets.text import literal


class Tail(Log):
    """It stands still while the user has scrolled back to read.

    Textual's own test for that is also true after a resize, or when the lines first outgrow the widget.
    """

    BORDER_TITLE = "Output"

    def __init__(self) -> None:
        super().__init__(auto_scroll=False)
        self._follows = True
        self._latest: list[str] = []
        self._shown: list[str] = []

    def show(self, lines: list[str]) -> None:
        self._latest = lines
        self._catch_up()

    def _catch_up(self) -> None:
        if not self._follows:
            return
        if self._latest != self._shown:
            self._shown = self._latest
            self.clear().write_lines([literal(line).plain for line in self._shown])
        self.scroll_end(animate=False, force=True, immediate=True, x_axis=False)

    def on_resize(self) -> None:
        self._catch_up()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        followed, self._follows = self._follows, new_value >= self.max_scroll_y
        if self._follows and not followed:
            self.call_later(self._catch_up)
