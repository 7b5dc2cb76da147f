import pytest
from samples import CRASH, MISMATCH, VICTIM, explained, first_id, steps

from trainhelp import Conversation


def ids(answer):
    return [diagnosis.id for diagnosis in answer.diagnoses]


def asked_while_not_knowing(opening):
    talk = Conversation()
    answer, asked = talk.say(opening), []
    while answer.question and len(asked) < 60:
        asked.append(answer.question)
        answer = talk.say("I don't know")
    return asked


def test_truthful_answers_reach_the_cause():
    truth = {"fp16", "nan_sudden", "loss_scale_collapsing", "grad_norm_nan"}
    talk = Conversation()
    answer = talk.say("loss is nan")
    assert answer.verdict == "possible"
    for _ in range(4):
        if answer.question:
            options = answer.question.options
            fitting = [n for n, option in enumerate(options) if any(option.facts.get(fact) for fact in truth)]
            answer = talk.say(str([*fitting, len(options) - 1][0] + 1))
    assert ids(answer)[0] == "float16-activations-overflow"


def test_no_question_comes_twice_or_asks_what_was_said():
    asked = asked_while_not_knowing("the loss is nan from the first step, with fp16")
    assert 2 < len(asked) == len({question.text for question in asked})
    assert not {"loss_nan", "nan_from_start", "fp16"} & {
        fact for question in asked for fact in question.facts
    }
    assert any("nan_from_start" in question.facts for question in asked_while_not_knowing("loss is nan"))


def test_undo_and_didnt_help():
    talk = Conversation()
    first = talk.say("gpu sits at 3%")
    assert ids(talk.say("I tried that, it didn't help"))[0] != ids(first)[0]
    assert talk.say("undo") == first


def test_a_paste_in_place_of_an_answer_takes_over():
    talk = Conversation()
    talk.say("training does not work, the loss is flat")
    assert ids(talk.say(CRASH))[0] == "linear-in-features-mismatch"


def test_why_gives_the_evidence_and_the_probe():
    talk = Conversation()
    talk.say("with fp16 the loss suddenly becomes nan")
    why = talk.why()
    assert "the run uses float16" in why.reasons_for
    assert why.probes


def test_choosing_needs_a_question():
    with pytest.raises(ValueError, match="no question"):
        Conversation().choose(0)


def test_typos_and_negation():
    assert first_id("validaton acuracy is stuck at 50%") == first_id("validation accuracy is stuck at 50%")
    assert "nan" not in first_id("loss is not nan but flat")


def test_explain_prints_the_next_question(trainhelp_command):
    assert "To narrow it down:" in trainhelp_command("explain", stdin="loss is nan")[1]


def test_a_healthy_run_is_left_alone():
    assert explained(steps(100))["verdict"] == "nothing_found"


@pytest.mark.parametrize(
    "text",
    [
        "training finished, accuracy 0.93\n\nProcess finished with exit code 0",
        "Epoch 3: val_loss improved from 0.51 to 0.43, saving model to best.h5",
        "Resuming training from runs/train/weights/last.pt from epoch 31",
        "GPU available: True (cuda), used: True\nTPU available: False, using: 0 TPU cores",
        "Validation accuracy improved, saving model",
        "[27/05/24 10:30:11][__main__][INFO] - Loading the model",
    ],
)
def test_a_programs_status_lines_are_not_a_complaint(text):
    assert explained(text)["verdict"] == "nothing_found"


def test_a_new_error_takes_over_but_a_peers_fallout_does_not(index):
    talk = Conversation(index)
    talk.say(CRASH)
    assert MISMATCH in talk.say(VICTIM).failure.message
    assert talk.say("ZorbError: the flux is not aligned").failure.exception == "ZorbError"
    assert MISMATCH in talk.undo().failure.message


@pytest.mark.parametrize(
    "text",
    [
        "Increasing the batch size reduces accuracy",
        "training finished after 2 seconds without learning anything",
        "Loading a checkpoint gives different results...",
        "Loading data takes 3 s per batch",
        "Low GPU usage",
        "GPU utilization 0%",
    ],
)
def test_a_complaint_that_opens_like_a_status_line_is_no_all_clear(text):
    assert explained(text)["verdict"] != "nothing_found"


@pytest.mark.parametrize("cased", [str.title, str.upper, str.capitalize])
@pytest.mark.parametrize(
    "text", ["validation loss is not decreasing", "training is slow\nthe gpu stays idle"]
)
def test_capitals_do_not_change_a_complaint(text, cased):
    assert first_id(cased(text)) == first_id(text)


@pytest.mark.parametrize(
    ("reply", "moves_on"),
    [
        ("that didn't work", True),
        ("still not working", True),
        ("no change, same numbers", True),
        ("more workers did not help", True),
        ("the batch size doesn't change", False),
        ("it does not work on two GPUs", False),
    ],
)
def test_a_further_symptom_is_not_a_fix_that_failed(reply, moves_on):
    talk = Conversation()
    talk.say(CRASH)
    assert ("linear-in-features-mismatch" not in ids(talk.say(reply))) == moves_on


def test_why_names_a_case_that_is_not_a_candidate():
    talk = Conversation()
    talk.say(CRASH)
    with pytest.raises(ValueError, match="no-such-case is not among"):
        talk.why("no-such-case")


def test_evidence_that_fits_several_causes_diagnoses_none():
    assert explained("Loss goes to NaN after 200 steps")["verdict"] == "possible"


@pytest.mark.parametrize(
    ("text", "case"),
    [
        ("CUDA OOM", "gpu-memory-full"),
        ("nan", "nan-loss-overview"),
        ("segfault", "segmentation-fault"),
        ("mat1 and mat2", "linear-in-features-mismatch"),
        ("GLIBCXX", "libstdcxx-too-old"),
    ],
)
def test_a_problems_short_name_brings_up_its_case_as_a_candidate(text, case):
    answer = explained(text)
    assert (answer["verdict"], answer["diagnoses"][0]["id"]) == ("possible", case)


@pytest.mark.parametrize(
    "text", ["True", "cuda:0", "Training", "(tensor([0., 0.]),)", "epoch,step,train_loss,val_loss"]
)
def test_common_words_alone_name_no_problem(text):
    assert explained(text)["diagnoses"] == []


def test_no_question_takes_a_symptom_for_granted_or_asks_for_the_framework_named():
    asked = {
        fact for question in asked_while_not_knowing("exploding loss in keras") for fact in question.facts
    }
    assert asked
    assert not {"nan_sudden", "uses_torch"} & asked
