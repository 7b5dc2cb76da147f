"""How the model behaves: its train or eval mode, and whether it mixes the samples of a batch."""

from . import thresholds
from .check import Conclusions, Finding, NotSeen, Remark, at, listing
from .records import Job, Json

MODES = ("seen_training_in_eval_mode", "seen_evaluation_in_train_mode", "seen_dropout_in_eval")
MIXING = ("seen_softmax_over_batch", "seen_batch_read_as_time", "seen_samples_mixed")
_SEQUENCE_OPS = ("lstm", "gru", "rnn_tanh", "rnn_relu", "multi_head_attention_forward")


def judge_modes(process: Json, job: Job) -> Conclusions:
    optimized = {parameter.get("model") for parameter in process["parameters"] if parameter["in_optimizer"]}
    trained = [
        model
        for model in process["modes"]
        if model["trainable"] and model["owner"] in optimized and (model["dropouts"] or model["batch_norms"])
    ]
    if not trained:
        raise NotSeen("no trained model with dropout or batch normalization")
    if len(process["optimizers"]) > 1 and len(process["curves"]["losses"]) > 1:
        raise NotSeen("models that train in turns use each other in either mode")
    for model in trained:
        layers = listing([*model["dropouts"], *model["batch_norms"]])
        yield from _training(model, layers, process)
        yield from _evaluation(model, layers, process)
        if (drop := model.get("drops_in_eval")) and not model.get("inferred_in_eval", {}).get("repeats"):
            evidence = f"In eval mode, `{drop['op']}`{at(drop['place'])} still dropped values."
            yield Finding("seen_dropout_in_eval", evidence, drop["place"], drop["layer"])


def _training(model: Json, layers: str, process: Json) -> Conclusions:
    in_eval, in_train = model.get("trained_in_eval"), model.get("trained_in_train", {"steps": 0})
    if not in_eval or in_eval["steps"] < thresholds.STEPS_IN_EVAL_MODE:
        return
    if set(in_eval["early"]) & set(in_train.get("early", ())):
        return  # Both modes in one step is an attack or a teacher at work.
    told = f"From step {in_eval['first']}, {model['model']} was trained in eval mode"
    evaluated = model.get("inferred_in_eval")
    # An attack or a saliency map during the evaluation takes gradients too, once and on a line of its own.
    is_the_loop = in_eval["place"] == in_train.get("place") or in_eval["first"] + 1 in in_eval["early"]
    if in_train["steps"] and is_the_loop and evaluated and in_eval["first"] in evaluated["early"]:
        evidence = f"{told}, right after the evaluation{at(evaluated['place'])}. That affects {layers}."
        yield Finding("seen_training_in_eval_mode", evidence, in_eval["place"], layers)
    elif not in_train["steps"] and model["all_trainable"]:
        evidence = f"{told}, and never in training mode. That affects {layers}."
        yield Finding("seen_training_in_eval_mode", evidence, in_eval["place"], layers)
    elif not in_train["steps"]:
        yield Remark(f"{told}, which affects {layers}. With a frozen backbone that may be meant.")


def _evaluation(model: Json, layers: str, process: Json) -> Conclusions:
    seen = model.get("inferred_in_train")
    if not seen or "inferred_in_eval" in model or "trained_in_train" not in model:
        return
    # Pseudo-labels and acting come with every step; sampling with dropout repeats its input.
    with_every_step = seen["steps"] > process["steps"] / 2
    on_training_data = seen["loader"] >= 0 and any(
        loader["number"] == seen["loader"] and loader["trained_on"] for loader in process["loaders"]
    )
    if not (with_every_step or seen["repeats"] or on_training_data or seen["last"] == 1):
        evidence = (
            f"{model['model']} ran {seen['calls']} times without gradients{at(seen['place'])}, always in "
            f"training mode. That affects {layers}."
        )
        yield Finding("seen_evaluation_in_train_mode", evidence, seen["place"], layers)


def judge_mixing(process: Json, job: Job) -> Conclusions:
    tests = process["mixing"]
    # An input that never changes may be one graph, unless it was handed over as a batch.
    if len(tests) < thresholds.MIN_LOOKS or (
        tests[0]["input"] == tests[1]["input"] and "trial" not in process
    ):
        raise NotSeen(
            "the model's input is not plainly a batch of samples, or its backward pass cannot be repeated"
        )
    if not all(test["mixer"] for test in tests):
        return
    mixer, shape = tests[0]["mixer"], tuple(tests[0]["shape"])
    evidence = (
        f"With input of shape {shape}, one sample's output depends on other samples. "
        f"They meet in `{mixer['op']}`{at(mixer['place'])}."
    )
    by_loader = any(loader["batch_size"] == shape[0] for loader in process["loaders"] if loader["trained_on"])
    # An output for each position has both of the input's first axes, and so tells nothing of their order.
    by_loss = any(
        site["target_shape"][:1] == [shape[0]] == site["output_shape"][:1]
        and len(site["output_shape"]) <= 2
        and not (len(shape) > 2 and tuple(site["target_shape"]) == shape[:2])
        for site in process["losses"]
    )
    if not by_loader and not by_loss:
        raise NotSeen("the first axis of the model's input may be time")
    fact = "seen_samples_mixed"
    if "softmax" in mixer["op"]:
        fact = "seen_softmax_over_batch"
    elif mixer["op"] in _SEQUENCE_OPS:
        fact = "seen_batch_read_as_time"
    elif mixer["op"] not in ("view", "reshape", "flatten"):
        yield Remark(evidence)  # Batch statistics, routing and graphs mix on purpose.
        raise NotSeen("they do mix, which may be meant")
    yield Finding(fact, evidence, mixer["place"], mixer["layer"], mixer["op"])
