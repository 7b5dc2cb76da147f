"""The arguments of the commands for the team's wiki and the history."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any

Command = Callable[[Any, str, str, str], ArgumentParser]


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text)):
        raise ArgumentTypeError(f"'{text}' is not a whole number from 1 to a billion")
    return int(text)


def add_kb_commands(group: Any, command: Command) -> None:
    new = command(group, "new", "draft a case from a log", "kb new < train.log")
    new.add_argument("paths", nargs="*", metavar="PATH", help="files or folders (default: standard input)")
    new.add_argument(
        "--into", metavar="DIR", help="where to save it (default: the project's .trainhelp/cases)"
    )
    new.add_argument("--title", default="", help="the cause in one line; it also names the file")
    new.add_argument("--cause", default="", help="what happened, and why")
    new.add_argument("--fix", action="append", default=[], help="a fix; repeat it for more")
    new.add_argument("--no-edit", action="store_true", help="do not open the editor")

    export = command(group, "export", "write the wiki as a static site", "kb export site")
    export.add_argument("folder", metavar="DIR", help="where to write it")
    export.add_argument("--team-only", action="store_true", help="leave out the built-in cases")

    trust = command(group, "trust", "let a project's cases outrank built-in advice", "kb trust")
    trust.add_argument("folder", nargs="?", metavar="DIR", help="default: this project's .trainhelp/cases")
    trust.add_argument("--revoke", action="store_true", help="stop trusting it")
    trust.add_argument("--list", action="store_true", help="only list the folders in use")


def add_history_command(group: Any, command: Command) -> None:
    history = command(group, "history", "list what was diagnosed and what fixed it", "history unknown")
    history.add_argument(
        "--limit", type=_count, default=20, metavar="N", help="list N sessions (default: 20)"
    )
    history.add_argument("--json", action="store_true", help="list them as JSON")
    actions = history.add_subparsers(title="actions", metavar="ACTION", dest="action")

    def action(name: str, summary: str, arguments: str = "") -> ArgumentParser:
        added = command(actions, name, summary, f"history {name} {arguments}".strip())
        added.set_defaults(module="history")
        return added

    action("unknown", "list the unanswered errors that recur most")
    show = action("show", "print a session as Markdown, without secrets or home folders", "12")
    show.add_argument("id", nargs="?", type=_count, metavar="ID", help="default: the latest")
    fixed = action("fixed", "note what fixed it", "halved the batch size")
    fixed.add_argument("words", nargs="+", metavar="WORD", help="the fix, in your own words")
    fixed.add_argument("--id", type=_count, help="the session (default: the latest)")
    action("clear", "delete the history")
    action("off", "stop keeping a history")
    action("on", "keep a history again")
