"""The command line. Each command's module is imported only when it runs."""

import argparse
import atexit
import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Iterable
from typing import Any

from .. import __version__
from ..kb.cache import discard_damaged
from .terminal import CommandError, complain
from .wiki_arguments import add_history_command, add_kb_commands


def _parser(first_argument: str = "") -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="trainhelp",
        description="Find out why a training run failed, offline. With no command, it opens the app.",
        epilog="example: trainhelp explain < train.log",
    )
    parser.add_argument("--version", action="version", version=f"trainhelp {__version__}")
    parser.set_defaults(module="tui", parser=parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(group: Any, name: str, summary: str, example: str) -> argparse.ArgumentParser:
        added: argparse.ArgumentParser = group.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"example: trainhelp {example}",
        )
        added.set_defaults(module=name)
        return added

    explain = command(commands, "explain", "diagnose a traceback, a log or a symptom", "explain < train.log")
    explain.add_argument(
        "paths", nargs="*", metavar="PATH", help="files or folders (default: standard input)"
    )
    formats = explain.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print JSON")
    formats.add_argument("--markdown", action="store_true", help="print Markdown, for an issue or a chat")

    python = "the interpreter, or its environment's folder (default: python on PATH)"
    explain.add_argument("--env", action="store_true", help="check the answer against what is installed")
    explain.add_argument("--python", metavar="PATH", help=f"for --env, which it implies: {python}")

    if first_argument == "explain":
        return parser  # The other twenty parsers would take a tenth of its time.

    doctor = command(commands, "doctor", "inspect the training environment", "doctor --python .venv")
    doctor.add_argument("--python", metavar="PATH", help=python)
    doctor.add_argument("--timeout", type=float, metavar="SECONDS", help="for each import (default: 120)")
    doctor.add_argument("--json", action="store_true", help="print JSON")

    run = command(commands, "run", "run a training command under the probes", "run -- python train.py")
    run.usage = "trainhelp run [options] -- COMMAND..."
    run.add_argument("--steps", type=int, metavar="N", help="stop after N optimizer steps, without saving")
    run.add_argument("--confirm", metavar="ID", help="run what this case needs, and say whether it holds")
    run.add_argument("--report", metavar="FILE", help="also write the answer there as JSON")
    run.add_argument("--records", metavar="FOLDER", help="keep the records there, for `explain` to read")
    run.add_argument("--trace-step", type=int, metavar="N", help="trace every operation of step N")
    run.add_argument("--fail-on", choices=["diagnosed", "possible"], help="exit with 3 on such a verdict")
    run.add_argument("--mute", action="append", default=[], metavar="ID", help="leave out this finding")
    run.add_argument("--tui", action="store_true", help="watch it live, with plots")
    run.add_argument("command", nargs=argparse.REMAINDER, metavar="-- COMMAND", help="as you would type it")

    search = command(commands, "search", "find cases by words", "search cuda out of memory")
    search.add_argument("words", nargs="+", metavar="WORD", help="a symptom, or part of an error message")
    search.add_argument("--json", action="store_true", help="print JSON")

    show = command(commands, "show", "print one case in full", "show linear-in-features-mismatch")
    show.add_argument("id", metavar="ID", help="as an answer or `trainhelp search` gives it")

    kb = command(commands, "kb", "look after the knowledge base", "kb new < train.log")
    kb_commands = kb.add_subparsers(title="commands", metavar="COMMAND", required=True)
    check = command(kb_commands, "check", "report every mistake in case files", "kb check team/cases")
    check.add_argument("paths", nargs="*", metavar="PATH", help="cases or folders (default: the team's)")
    check.add_argument("--run", action="store_true", help="also run the broken and fixed programs")
    check.add_argument(
        "--python", default=sys.executable, metavar="PATH", help="the interpreter that has the frameworks"
    )
    check.add_argument("--record", action="store_true", help="record what the programs were reproduced on")
    add_kb_commands(kb_commands, command)
    add_history_command(commands, command)

    completion = command(commands, "completion", "print a shell's completion script", "completion bash")
    completion.add_argument("shell", choices=["bash", "zsh", "tcsh"])
    if first_argument[:1] not in ("", "-") and first_argument not in commands.choices:
        raise CommandError(
            f"there is no command '{first_argument}': {_meant(first_argument, commands.choices)}"
        )
    return parser


def _meant(word: str, commands: Iterable[str]) -> str:
    import difflib
    import shlex

    if near := difflib.get_close_matches(word, commands, 1, 0.7):
        return f"did you mean {near[0]}?"
    if os.path.exists(word):
        return f"try trainhelp {'run --' if word.endswith(('.py', '.sh')) else 'explain'} {shlex.quote(word)}"
    return "trainhelp --help lists them"


def main(arguments: list[str] | None = None) -> int:
    # Collecting what a short command allocates, as it runs and again as it exits, is a tenth of its time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Python leaves None for a stream that the shell closed.
    sys.stdout, sys.stderr = (stream or io.StringIO() for stream in (sys.stdout, sys.stderr))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except CommandError as error:
        complain(str(error))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 0
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            complain(f"cannot write: {error.strerror}")
        elif discard_damaged():
            complain("the index was damaged on disk, and has been removed: run the command again")
        else:
            raise
    finally:
        _drop_unwritable()
    return 2


def _run(arguments: list[str]) -> int:
    try:
        options = _parser("".join(arguments[:1])).parse_args(arguments)
        return importlib.import_module(f".{options.module}", __package__).run(options)
    finally:
        sys.stdout.flush()


def _drop_unwritable() -> None:
    """Python flushes again as it exits, and would then complain and change the exit code."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
