"""How the cause on a card would be confirmed."""

from typing import NamedTuple

from ...engine.environment.examination import PREFIX
from ...engine.observations.observed import can_be_confirmed, steps_needed
from ...kb.case import Case
from ...kb.index import Index
from ...kb.tables import table

_AREAS_OF_THE_ENVIRONMENT = ("drift", "environment", "install")


class Plan(NamedTuple):
    suspect: Case | None
    steps: int
    """0 for the whole run."""


def plan_for(case_id: str | None, index: Index) -> Plan:
    case = index.case(case_id) if case_id else None
    return Plan(case, steps_needed(case) or 0) if case and can_be_confirmed(case) else Plan(None, 0)


def blames_environment(case_id: str, index: Index) -> bool:
    """Then what is installed says more than a run would, and sooner."""
    case = index.case(case_id)
    if not case or case.measured_by:
        return False
    is_inspected = any(fact.startswith(PREFIX) for fact in case.presents) or case.id in table("case_releases")
    return is_inspected or case.area in _AREAS_OF_THE_ENVIRONMENT
