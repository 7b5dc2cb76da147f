"""`trainhelp doctor`, and the environment's side of `explain --env`."""

import json
from argparse import Namespace

from ..engine.answer import Answer
from ..engine.environment.answering import diagnose, explain_against, needs_imports
from ..engine.environment.snapshot import Snapshot
from ..engine.environment.targets import import_plan
from ..engine.facts import gather
from ..engine.failures.log import Log
from ..engine.reading.limits import InputError
from ..kb.index import Index
from ..probes.environment.survey import IMPORT_SECONDS, survey
from .answer_text import write_answer
from .terminal import CommandError, Page, ready_index, status

MAX_TIMEOUT = 3600


def run(options: Namespace) -> int:
    seconds: float = IMPORT_SECONDS if options.timeout is None else options.timeout
    if not 0 < seconds <= MAX_TIMEOUT:
        raise CommandError(f"--timeout takes more than 0 and at most {MAX_TIMEOUT} seconds")
    answer = diagnose(_surveyed(options.python, imports=True, seconds=seconds), ready_index())
    if options.json:
        print(json.dumps(answer.to_dict(), indent=2))
    else:
        page = Page()
        write_answer(answer, page)
        page.print()
    return 0


def explain_with_environment(logs: list[Log], index: Index, python: str | None) -> Answer:
    facts = gather(logs, index)
    return explain_against(facts, _surveyed(python, imports=needs_imports(facts, index)), index)


def _surveyed(python: str | None, *, imports: bool, seconds: float = IMPORT_SECONDS) -> Snapshot:
    try:
        return survey(python, import_plan if imports else None, seconds, status)
    except InputError as error:
        raise CommandError(str(error)) from None
    finally:
        status("")
