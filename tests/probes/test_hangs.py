"""Real processes that really hang, or only seem to."""

import json
import os
import signal
import sys

import pytest
from hung_job import PATIENCE
from scripts_in_text import PREAMBLE

pytestmark = [pytest.mark.usefixtures("index"), pytest.mark.skipif(sys.platform != "linux", reason="/proc")]
# Forking after the imports starts two ranks in the time of one.
TWO_RANKS = """\
import torch._dynamo, torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel as DDP
child = os.fork()
rank = int(child == 0)
dist.init_process_group("gloo", init_method=f"file://{os.getcwd()}/store", rank=rank, world_size=2)
"""
TORCHRUN = ["-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1", "--nproc-per-node=2"]


@pytest.fixture
def hung(start_job):
    return lambda body, launcher=(): start_job(PREAMBLE + body, launcher)


def test_uneven_batches_are_named_live_and_after_torchrun_is_terminated(hung):
    body = """
import torch.distributed as dist
dist.init_process_group("gloo")
rows = 8 * (98 - dist.get_rank())
wrapped = nn.parallel.DistributedDataParallel(model)
train(wrapped, DataLoader(TensorDataset(torch.randn(rows, 16), torch.randint(0, 4, (rows,))), 8))
dist.barrier()
"""
    job = hung(body, TORCHRUN)
    said = (
        f"rank 0 is in backward at {job.place('.backward()')}; rank 1 left the loop after 97 batches, "
        f"while rank 0 has at least 98; rank 1 is in barrier at {job.place('dist.barrier')}."
    )
    assert said in job.alert()
    job.process.terminate()
    answer = job.report()
    assert (answer["verdict"], answer["diagnoses"][0]["id"]) == ("diagnosed", "ranks-have-uneven-batches")
    assert said in answer["diagnoses"][0]["evidence"][0]


def test_a_collective_on_one_rank_is_found_in_the_records_of_a_killed_job(hung, trainhelp_command):
    body = """
def each(step, x, y):
    if rank == 0 and step == 20:
        dist.barrier()
train(DDP(model), DataLoader(data, 8, sampler=DistributedSampler(data)), each=each)
"""
    job = hung(TWO_RANKS + body)
    said = (
        f"rank 0 is in barrier at {job.place('dist.barrier')}, under `if rank == 0 and step == 20`, "
        f"waiting for rank 1; rank 1 is in backward at {job.place('.backward()')}."
    )
    assert said in job.alert()
    job.kill()
    first = json.loads(trainhelp_command("explain", "--json", "kept")[1])["diagnoses"][0]
    assert (first["id"], first["where"]) == (
        "collective-on-one-rank",
        f"{job.place('dist.barrier')} (barrier)",
    )
    assert said in first["evidence"][0]


def test_a_stuck_worker_is_named_live_and_after_ctrl_c(hung):
    body = """
import threading
lock = threading.Lock()
class Rows(torch.utils.data.Dataset):
    def __len__(self): return 640
    def __getitem__(self, row):
        if row == 16 * 5:
            lock.acquire()
        return data[row]
with lock:
    train(model, DataLoader(Rows(), 16, num_workers=2, multiprocessing_context="fork"))
"""
    job = hung(body)
    alert = job.alert()
    assert f"waiting for a batch at {job.place('in loader:')}; its loader's worker 1 " in alert
    assert f"is blocked in `__getitem__` at {job.place('lock.acquire')}." in alert
    os.killpg(job.process.pid, signal.SIGINT)
    answer = job.report()
    assert [diagnosis["id"] for diagnosis in answer["diagnoses"]] == ["loader-worker-blocked"]
    assert answer["probes"]["steps"] == 5


def test_a_worker_that_spins_on_one_sample_is_named(hung):
    body = """
class Rows(torch.utils.data.Dataset):
    def __len__(self): return 640
    def __getitem__(self, row):
        while row == 16 * 5:
            text = str(row)
            text.upper()
        return data[row]
train(model, DataLoader(Rows(), 16, num_workers=1, multiprocessing_context="fork"))
"""
    assert "has looped on one sample" in hung(body).alert()


def test_ranks_that_block_on_a_later_line_are_told_apart_by_their_batches(hung):
    """As with NCCL, the collective returns at once and the read of its result waits."""
    body = """
import types
def reduced(group=None):
    return types.SimpleNamespace(item=dist.all_reduce(torch.ones(1), group=group, async_op=True).wait)
apart = dist.new_group()
for x, y in DataLoader(torch.utils.data.Subset(data, range(8 * (20 + rank))), 8):
    F.cross_entropy(model(x), y).backward()
    reduced().item()
reduced(apart).item()
"""
    job = hung(TWO_RANKS + body)
    said = (
        f"rank 1 is blocked in `item` at {job.place('reduced().item')}; rank 0 left the loop after 20 batches"
    )
    assert said in job.alert()


def test_a_long_validation_checkpoint_or_batch_is_no_hang(probed):
    body = """
class SlowDisk:
    def __reduce__(self):
        time.sleep(4)
        return int, ()
class SlowRows(torch.utils.data.Dataset):
    def __len__(self): return 16
    def __getitem__(self, row):
        time.sleep(0.25)
        return data[row]
wrapped = DDP(model)
train(wrapped, DataLoader(data, 8, sampler=DistributedSampler(data)))
if rank == 0:
    model.eval()
    with torch.no_grad():
        for x, y in DataLoader(SlowRows(), 16, num_workers=1, multiprocessing_context="fork"):
            model(x)
    torch.save([model.state_dict(), SlowDisk()], "model.pt")
dist.barrier()
dist.destroy_process_group()
if child:
    os.waitpid(child, 0)
"""
    run = probed(TWO_RANKS + body, **PATIENCE)
    assert (run.code, run.ids, run.answer["probes"]["remarks"]) == (0, [], [])
    assert "trainhelp:" not in run.err
    assert "hangs" in run.answer["probes"]["fine"]
