"""Which parameters get no gradient, are in no optimizer or never move, and why."""

from . import thresholds
from .check import Conclusions, Finding, NotSeen, Remark, at, layers_of, listing
from .records import Job, Json

FACTS = (
    "seen_all_frozen",
    "seen_graph_cut",
    "seen_unregistered_layers",
    "seen_stale_optimizer",
    "seen_left_out_of_optimizer",
)


def has_gradient(parameter: Json) -> bool:
    return any(size > 0 for _, size in parameter["gradients"]) or bool(parameter["updates"])


def _looks_needed(process: Json) -> int:
    """Keras raises at the first step that has no gradient at all."""
    return 1 if "trainings" in process and process["ending"] == "crashed" else thresholds.MIN_LOOKS


def judge(process: Json, job: Job) -> Conclusions:
    named = [parameter for parameter in process["parameters"] if parameter["name"]]
    if process["looks"] < _looks_needed(process) or not named:
        raise NotSeen("no model was seen in two backward passes")
    if not any(parameter["trainable"] or parameter["in_graph"] for parameter in process["parameters"]):
        layers, flag = listing(layers_of(named)), "trainable" if "trainings" in process else "requires_grad"
        evidence = f"All {len(named)} parameters have {flag}=False: {layers}."
        raised = _looks_needed(process) == 1 and process["steps"] <= 1
        yield Finding("seen_all_frozen", evidence, named[0].get("place", ""), layers, raised=raised)
        return
    yield from _without_gradients(process, named)
    if any(optimizer["steps"] for optimizer in process["optimizers"]):
        yield from _in_no_optimizer(process, named)


def _looks_frozen(parameter: Json) -> bool:
    """Pretrained layers, and those put in eval mode, are often kept fixed without `requires_grad=False`."""
    return parameter["loaded"] or not parameter.get("training", True)


def _without_gradients(process: Json, named: list[Json]) -> Conclusions:
    starved = {p["name"]: p for p in named if p["trainable"] and p["in_optimizer"] and not has_gradient(p)}
    # A moving-average teacher moves without gradients.
    starved = {name: p for name, p in starved.items() if p["in_graph"] or not p["moved"]}
    cuts = [(cut, [starved[name] for name in cut["behind"] if name in starved]) for cut in process["cuts"]]
    cuts = [(cut, lost) for cut, lost in cuts if lost and cut["times"] >= _looks_needed(process)]
    if cuts:
        cut, lost = max(cuts, key=lambda pair: len(pair[1]))
        layers = listing(layers_of(lost))
        evidence = (
            f"{len(lost)} parameters that the optimizer holds got no gradient in {process['looks']} looks "
            f"({layers}). Their path to the loss ends in `{cut['op']}`{at(cut['place'])}."
        )
        if cut["op"] in ("no_grad", "detach", "stop_gradient") and all(map(_looks_frozen, lost)):
            yield Remark(evidence)
        else:
            yield Finding("seen_graph_cut", evidence, cut["place"], layers, cut["op"])
    elif unused := [parameter for parameter in starved.values() if not parameter["in_graph"]]:
        yield Remark(f"No gradient reached {listing(layers_of(unused))} in the steps that were looked at.")


def _in_no_optimizer(process: Json, named: list[Json]) -> Conclusions:
    idle = [p for p in named if p["trainable"] and p["in_graph"] and not p["in_optimizer"] and not p["moved"]]
    if not idle or any(parameter["sharded"] for parameter in named):
        return
    fresh = [parameter for parameter in idle if not _looks_frozen(parameter)]
    ghosts = [p for p in process["parameters"] if p["in_optimizer"] and not p["name"] and not p["in_graph"]]
    optimizer = next(optimizer for optimizer in process["optimizers"] if optimizer["steps"])
    built = optimizer["place"]
    given = optimizer.get("given_at") or built  # Keras's is told its weights by `apply`.
    if listed := [parameter for parameter in fresh if parameter["held_in"] not in ("", "nothing")]:
        evidence = (
            f"{_idle(listed)} They are in a plain {listed[0]['held_in']}, which `parameters()` does not see."
        )
        yield Finding(
            "seen_unregistered_layers", evidence, listed[0].get("place", ""), listing(layers_of(listed))
        )
    elif any(ghost["trainable"] and not ghost["moved"] for ghost in ghosts):
        evidence = f"{_idle(idle)} The optimizer{at(built)} holds {len(ghosts)} that the model does not use."
        yield Finding("seen_stale_optimizer", evidence, given, listing(layers_of(idle)))
    elif not any(p["in_optimizer"] and (p["in_graph"] or p["moved"]) for p in process["parameters"]):
        evidence = f"{_idle(idle)} Nothing that the optimizer{at(built)} holds gets a gradient."
        yield Finding("seen_stale_optimizer", evidence, given, listing(layers_of(idle)))
    elif rebuilt := [parameter for parameter in fresh if parameter["held_in"]]:
        evidence = f"{_idle(rebuilt)} They belong to no attribute of the model."
        yield Finding(
            "seen_stale_optimizer", evidence, rebuilt[0].get("place", ""), listing(layers_of(rebuilt))
        )
    elif forgotten := [parameter for parameter in fresh if _is_meant_to_train(parameter, named)]:
        evidence = f"{_idle(forgotten)} The optimizer was built{at(built)}."
        yield Finding("seen_left_out_of_optimizer", evidence, given, listing(layers_of(forgotten)))
    else:
        yield Remark(f"{_idle(idle)} If that is meant, `requires_grad_(False)` saves their backward pass.")


def _idle(parameters: list[Json]) -> str:
    return f"{listing(layers_of(parameters))}: given gradients, but in no optimizer and never moved."


def _is_meant_to_train(parameter: Json, named: list[Json]) -> bool:
    """It is part of a trained model, or of another that is not a copy of one, as a teacher is."""
    trained = [other for other in named if other["in_optimizer"]]
    if any(other["model"] == parameter["model"] for other in trained):
        return True
    layout = [other.get("shape") for other in named if other["model"] == parameter["model"]]
    models = {other["model"] for other in trained}
    copy = any(
        layout == [other.get("shape") for other in named if other["model"] == model] for model in models
    )
    return bool(trained) and not copy
