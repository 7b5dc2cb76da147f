"""Keras processes that really hang, only seem to, or are killed."""

import sys

import pytest
from test_kills import LIMITED

pytestmark = [pytest.mark.usefixtures("index"), pytest.mark.skipif(sys.platform != "linux", reason="/proc")]
MODEL = """\
import threading, time, keras, numpy as np
x, y = np.random.randn(8, 4).astype("float32"), np.random.randn(8, 1).astype("float32")
model = keras.Sequential([keras.Input((4,)), keras.layers.Dense(1)])
model.compile("sgd", "mse")
class Batches(keras.utils.PyDataset):
    def __init__(self, count, each, **options):
        super().__init__(**options)
        self.count, self.each = count, each
    def __len__(self): return self.count
    def __getitem__(self, number):
        self.each(number)
        return x, y
"""


@pytest.fixture
def hung(start_job, monkeypatch):
    def start(backend, body):
        monkeypatch.setenv("KERAS_BACKEND", backend)
        return start_job(MODEL + body)

    return start


def test_a_slow_validation_and_checkpoint_pass_and_a_blocked_generator_is_named(hung):
    body = """
class SlowDisk(keras.layers.Dense):
    def save_own_variables(self, store): time.sleep(2)
model.spare = SlowDisk(1)
model.fit(x, y, 1, verbose=0, validation_data=Batches(12, lambda _: time.sleep(0.2)))
model.save_weights("model.weights.h5")
def batches():
    yield from [(x, y)] * 9
    threading.Event().wait()
model.fit(batches(), shuffle=False, verbose=0)
"""
    job = hung("tensorflow", body)
    place = job.place("Event().wait")
    assert f"is blocked in `batches` at {place}" in job.alert()
    job.process.terminate()
    first = job.report()["diagnoses"][0]
    assert (first["id"], first["where"]) == ("keras-input-blocked", f"{place} (batches)")


def test_a_blocked_process_of_a_pydataset_is_named(hung):
    body = """
def read(number):
    if number == 6:
        threading.Event().wait()
model.fit(Batches(9, read, workers=2, use_multiprocessing=True), shuffle=False, verbose=0)
"""
    job = hung("torch", body)
    assert f"is blocked in `read` at {job.place('Event().wait')}" in job.alert()


def test_a_kill_in_validation_is_put_down_to_evaluation(probed):
    body = """
kept = []
model.fit(x, y, 1, verbose=0)
model.evaluate(x, y, verbose=0)
limit(200)
model.evaluate(Batches(999, lambda _: (kept.append(block()), enforce())), verbose=0)
"""
    run = probed(body, preamble=MODEL + LIMITED, KERAS_BACKEND="jax")
    assert run.ids == ["evaluation-keeps-outputs"]
    assert "in evaluation" in run.answer["diagnoses"][0]["evidence"][0]
