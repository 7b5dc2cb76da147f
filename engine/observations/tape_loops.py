"""What `fit` would have done, and a GradientTape loop has to do itself."""

from itertools import pairwise

from . import thresholds
from .check import Conclusions, Finding, NotSeen, at, layers_of, listing
from .records import Job, Json, forward_place

FACTS = ("seen_gradients_not_applied", "seen_training_flag_missing", "seen_training_flag_in_validation")


def judge(process: Json, job: Job) -> Conclusions:
    if process["looks"] < thresholds.MIN_LOOKS:
        raise NotSeen("no Keras or TensorFlow step was seen twice")
    weights, built = [each for each in process["parameters"] if each["in_graph"]], process["optimizer_place"]
    had_its_chance = process["steps"] >= (
        thresholds.BACKWARDS_WITHOUT_A_STEP
        if process["ending"] == "finished"
        else thresholds.BACKWARDS_WITHOUT_A_STEP_SO_FAR
    )
    idle = (
        weights and not process["optimizers"] and not any(each["moved"] or each["loaded"] for each in weights)
    )
    if idle and built and had_its_chance and len(process["trainings"]) == 1:
        layers = listing(layers_of(weights))
        evidence = (
            f"Gradients were computed {process['steps']} times, but the optimizer built{at(built)} "
            f"was never given them, and {layers} never moved."
        )
        yield Finding("seen_gradients_not_applied", evidence, forward_place(process), layers)
    if len(process["optimizers"]) > 1:
        return  # Models that train in turns use each other in either mode.
    trained = {each["model"] for each in weights if each["in_optimizer"] and not each["loaded"]}
    for model, flag in process["training_flags"].items():
        layers, calls = listing(flag["layers"]), process.get("between_steps", {}).get(model)
        if model in trained and not flag["told"]:
            evidence = (
                f"Under the tape, {model} is called{at(flag['place'])} without training=True. "
                f"That affects {layers}."
            )
            yield Finding("seen_training_flag_missing", evidence, flag["place"], layers)
        elif model in trained and calls and _validates_in_training_mode(calls):
            evidence = (
                f"Outside the tape, {model} is only ever called with training=True{at(calls['place'])}. "
                f"That affects {layers}."
            )
            yield Finding("seen_training_flag_in_validation", evidence, calls["place"], layers)


def _validates_in_training_mode(calls: Json) -> bool:
    """Pseudo-labels and acting come with every step, and sampling with dropout repeats its input."""
    if calls["inferred"] or calls["repeats"]:
        return False
    gaps = [later - earlier for earlier, later in pairwise(calls["steps"])]
    return min(gaps, default=0) >= thresholds.STEPS_BETWEEN_VALIDATIONS
