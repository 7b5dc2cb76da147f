"""What matters on accelerators, as far as the CPU and stand-ins for torch's device modules can show it."""

import gc
import json
import types
import weakref

import pytest
import torch
import torch.distributed as dist
import torch.nn.functional as F
from test_scenarios import watched
from torch import nn
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import fully_shard
from torch.distributed.fsdp.sharded_grad_scaler import ShardedGradScaler
from training import adam, blobs, fit, loader, mlp, scaled_fit

import trainhelp
from trainhelp.probes.guest.pytorch import devices, parameters

pytestmark = [pytest.mark.filterwarnings("ignore"), pytest.mark.usefixtures("index")]


def record_of(folder, scenario):
    with trainhelp.watch(records=folder, quiet=True):
        scenario()
    record = json.loads(next(folder.glob("process-*")).read_text())
    assert not record["off"]
    return record


@pytest.fixture
def one_rank(tmp_path):
    dist.init_process_group("gloo", init_method=f"file://{tmp_path}/store", rank=0, world_size=1)
    yield
    dist.destroy_process_group()


@pytest.mark.parametrize("name", ["cuda:1", "mps:0"])
def test_the_device_asked_about_is_the_models_and_a_replay_restores_its_stream(name, monkeypatch, tmp_path):
    device, stream, draws = torch.device(name), torch.Generator().manual_seed(0), []
    which = (device,) if device.type == "cuda" else ()
    functions = {
        "get_rng_state": lambda *given: {which: stream}[given].get_state(),
        "set_rng_state": lambda state, *given: {which: stream}[given].set_state(state),
        "memory_allocated" if which else "current_allocated_memory": lambda *given: {which: 7}[given],
    }
    for function, stand_in in functions.items():
        monkeypatch.setattr(getattr(torch, device.type), function, stand_in)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda d: types.SimpleNamespace(uuid=d.index))
    monkeypatch.setattr(devices, "accelerators", lambda _: [device])

    class Drawing(nn.Module):
        def forward(self, x):
            draws.append(torch.rand((), generator=stream).item())
            return x.neg().sqrt() if len(set(draws)) == 10 else x

    record = record_of(tmp_path, lambda: fit(mlp(Drawing()), epochs=1))
    assert record["nan"]["events"][0]["origin"]["op"] == "sqrt"
    assert draws.pop(10) == draws[9]
    stream.manual_seed(0)
    assert draws == [torch.rand((), generator=stream).item() for _ in range(16)]
    assert record["memory"]["device"][0][1] == 7
    assert record["gpu"]["uuid"] == ("GPU-1" if which else None)


def test_weights_that_hold_no_values_start_no_device():
    with torch._subclasses.FakeTensorMode():
        fake = torch.empty(2, device="cuda:1")
    assert devices.accelerators([fake, torch.empty(2, device="meta"), torch.empty(2)]) == []


def test_training_on_fake_tensors_turns_no_probe_off(tmp_path):
    def scenario():
        with torch._subclasses.FakeTensorMode():
            fit(mlp(), [(torch.randn(8, 16), torch.zeros(8, dtype=torch.long))] * 4, epochs=1)

    assert record_of(tmp_path, scenario)["steps"] == 4


def test_updates_made_inside_the_backward_pass_count_as_steps(capsys):
    def scenario():
        model = mlp()
        optimizers = {weight: torch.optim.Adam([weight]) for weight in model.parameters()}

        def update(weight):
            optimizers[weight].step()
            optimizers[weight].zero_grad()

        for weight in optimizers:
            weight.register_post_accumulate_grad_hook(update)
        for x, y in loader():
            F.cross_entropy(model(x), y).backward()

    answer, _ = watched(scenario, capsys)
    assert (answer.probes.steps, answer.diagnoses) == (16, [])


def test_autocast_is_seen_on_mps():
    torch.set_autocast_enabled("mps", True)
    try:
        assert devices.autocasts([torch.device("mps")]) == [("mps", torch.float16)]
    finally:
        torch.set_autocast_enabled("mps", False)


def test_a_discarded_model_is_not_kept_in_memory():
    with trainhelp.watch(quiet=True):
        weights = [weakref.ref(weight) for weight in fit(mlp(), epochs=1).parameters() if weight.dim() > 1]
        gc.collect()
        assert [weight() for weight in weights] == [None, None]


def test_weights_can_be_swapped_during_and_after_the_watch(capsys):
    torch.__future__.set_swap_module_params_on_conversion(True)
    try:
        model = mlp()
        answer, _ = watched(lambda: fit(fit(model, epochs=1).double().float(), epochs=1), capsys)
        assert not answer.diagnoses
        model.double()
    finally:
        torch.__future__.set_swap_module_params_on_conversion(False)


@pytest.mark.usefixtures("one_rank")
def test_the_sharded_scalers_overflows_are_no_fault(tmp_path):
    record = record_of(tmp_path, lambda: scaled_fit(ShardedGradScaler("cpu", init_scale=2.0**30), 4))
    assert record["scaled"]
    assert not record["nan"]["events"]


def test_a_fused_update_that_the_scaler_skips_is_not_measured(tmp_path):
    def scenario():
        model, scaler = mlp(), torch.amp.GradScaler("cpu")
        model[0].bias.register_hook(
            lambda gradient: gradient * (torch.inf if scaler.get_scale() > 9000 else 1)
        )
        optimizer = torch.optim.Adam(model.parameters(), fused=True)
        for x, y in loader():
            optimizer.zero_grad()
            scaler.scale(F.cross_entropy(model(x), y)).backward()
            scaler.step(optimizer)
            scaler.update()

    record = record_of(tmp_path, scenario)
    sizes = [size for weight in record["parameters"] for _, size in weight["updates"]]
    assert sizes
    assert all(sizes)


def test_a_scaler_is_forgotten_when_another_training_begins(tmp_path):
    scaler = torch.amp.GradScaler("cpu", 1024)
    record = record_of(tmp_path, lambda: (scaled_fit(scaler, 4), fit(mlp(), epochs=1)))
    assert all(loss > 0.1 for curve in record["curves"]["losses"].values() for _, loss in curve)


@pytest.mark.usefixtures("one_rank")
def test_a_model_sharded_at_its_root_is_neither_replayed_nor_run_backward_twice(tmp_path):
    model, (x, y), passes = fully_shard(mlp(), mesh=init_device_mesh("cpu", (1,))), blobs(), []
    model[0].register_forward_hook(lambda _, __, output: output.register_hook(passes.append) and None)
    x[32 * 9] = torch.nan
    record = record_of(tmp_path, lambda: fit(model, loader(x, y, shuffle=False), epochs=1))
    assert "sharded" in record["nan"]["events"][0]["not_replayed"]
    assert len(passes) == 16


@pytest.mark.usefixtures("one_rank")
def test_a_model_with_a_ddp_wrapper_inside_is_not_replayed(tmp_path):
    model, (x, y) = nn.Sequential(nn.parallel.DistributedDataParallel(mlp(nn.BatchNorm1d(32)))), blobs()
    x[32 * 9] = torch.nan
    record = record_of(tmp_path, lambda: fit(model, loader(x, y, shuffle=False), epochs=1))
    assert "communicates" in record["nan"]["events"][0]["not_replayed"]


def test_the_odd_layer_of_a_model_too_large_to_record_is_still_found(monkeypatch, capsys):
    monkeypatch.setattr(parameters, "MAX_RECORDED", 12)

    def scenario():
        model = mlp(*(nn.LayerNorm(32) for _ in range(20)))
        fit(model, optimizer=adam(model[:-1]), epochs=1)

    answer, _ = watched(scenario, capsys)
    assert answer.diagnoses[0].id == "layers-left-out-of-optimizer"
