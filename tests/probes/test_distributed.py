import subprocess
import sys

from scripts_in_text import DISTRIBUTED, PREAMBLE

TORCHRUN = ["-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1", "--nproc-per-node=2"]
OPTIONS = {"launcher": TORCHRUN, "preamble": PREAMBLE + DISTRIBUTED}


def test_ddp_and_fsdp2_train_to_the_same_weights_with_no_alarm(probed, tmp_path):
    body = """
import copy
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import fully_shard
sharded, mesh = copy.deepcopy(model), init_device_mesh("cpu", (2,))
fully_shard(sharded[0], mesh=mesh)
train(fully_shard(sharded, mesh=mesh), loader)
train(DDP(model), DataLoader(data, 4, sampler=DistributedSampler(data)))
sharded.to("cpu", torch.float64)  # This swaps each DTensor.
weights = [weight.full_tensor() for weight in sharded.parameters()] + list(model.parameters())
if rank == 0:
    print([weight.tolist() for weight in weights])
dist.barrier()
dist.destroy_process_group()
"""
    run = probed(body, **OPTIONS)
    plain = subprocess.run(
        [sys.executable, *TORCHRUN, "train.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (run.code, run.ids, run.answer["probes"]["ranks"]) == (0, [], 2)
    assert "trainhelp:" not in run.err
    assert run.out == plain.stdout != ""


def test_a_nan_is_traced_to_its_rank_although_the_ranks_are_killed(probed):
    body = """
def each(step, x, y):
    if rank == 1 and step == 30:
        x[2] = float("nan")
    if rank == 0 and step == 33:
        os.kill(os.getpid(), 9)
train(DDP(model), loader, each=each)
"""
    run = probed(body, **OPTIONS)
    finding = next(diagnosis for diagnosis in run.answer["diagnoses"] if diagnosis["measured"])
    assert (run.code, finding["id"]) == (1, "nan-in-training-data")
    assert finding["evidence"][0].startswith("Rank 1: At step 30")


def test_drift_and_a_forgotten_set_epoch_are_found_in_a_shortened_run(probed):
    run = probed("wrapped = DDP(model)\ntrain(wrapped.module, loader, 999)\n", "--steps", "90", **OPTIONS)
    assert (run.code, run.ids) == (0, ["ddp-wrapper-bypassed", "distributed-sampler-keeps-one-order"])
    assert "Traceback" not in run.err


def test_a_forward_pass_that_communicates_is_not_replayed(probed):
    body = """
class Gathering(nn.Module):
    def forward(self, x):
        dist.all_reduce(torch.ones(1))
        return x
def each(step, x, y):
    x[0] = float("inf") if rank == 1 and step == 30 else x[0]
train(DDP(nn.Sequential(Gathering(), model)), DataLoader(data, 16), each=each)
dist.barrier()
dist.destroy_process_group()
"""
    run = probed(body, **OPTIONS)
    assert (run.code, run.ids[0]) == (0, "nan-in-training-data")
