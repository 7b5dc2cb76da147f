"""Using the app as a person would. Nothing here waits for a fixed time, only for what should appear."""

import asyncio
import functools
import inspect
import time

from textual import events

from trainhelp.tui.app import Trainhelp
from trainhelp.tui.chat.card import Card

PATIENCE_SECONDS = 120
SYMPTOM = "my loss is stuck at 2.30 and not decreasing"
SOFTMAX = "loss stuck at 1.46 with ten classes, softmax output with CrossEntropyLoss"
UNKNOWN = (
    'Traceback (most recent call last):\n  File "a.py", line 1, in f\nZorbError: the flux is not aligned\n'
)

TRAINING = """
import sys, torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

print("[rank0] \\x1b[32mstarted\\x1b[0m [/data/x.pt]")
labels = torch.randint(0, 10, (2048,))
rows = TensorDataset(torch.randn(10, 16)[labels] + torch.randn(2048, 16), labels)
model = nn.Sequential(nn.Linear(16, 32), nn.ReLU(), nn.Linear(32, 10))
if "--softmax" in sys.argv:
    model.append(nn.Softmax(1))
optimizer = torch.optim.Adam(model.parameters(), 3e-3)
for inputs, targets in DataLoader(rows, 32, shuffle=True):
    optimizer.zero_grad()
    nn.functional.cross_entropy(model(inputs), targets).backward()
    optimizer.step()
"""

STUCK = """
import threading, torch
lock = threading.Lock()
class Rows(torch.utils.data.Dataset):
    def __len__(self): return 64
    def __getitem__(self, row):
        if row == 12:
            lock.acquire()
        return torch.ones(2)
model = torch.nn.Linear(2, 1)
def train():
    with lock:
        for rows in torch.utils.data.DataLoader(Rows(), 4, num_workers=1, multiprocessing_context="fork"):
            model(rows).sum().backward()
"""

# The grandchild is orphaned, so following parents alone would not find it.
ENDLESS = """
import os, time
if not os.fork():
    if not os.fork():
        open("orphan.part", "w").write(str(os.getpid()))
        os.rename("orphan.part", "orphan.pid")
        time.sleep(600)
    os._exit(0)
while not os.path.exists("orphan.pid"):
    time.sleep(0.01)
with open("main.pid", "w") as file:
    file.write(str(os.getpid()))
print("spinning")
time.sleep(600)
"""


def have_all_ended(folder):
    """The processes of ENDLESS. A kill takes a moment, and a container's init may never reap them."""

    def is_alive(name):
        try:
            with open(f"/proc/{(folder / name).read_text()}/stat") as status:
                return status.read().rpartition(") ")[2][0] not in "ZX"
        except (FileNotFoundError, ProcessLookupError):
            return False

    assert all((folder / name).exists() for name in ("main.pid", "orphan.pid"))
    end = time.monotonic() + PATIENCE_SECONDS
    while (alive := is_alive("main.pid") or is_alive("orphan.pid")) and time.monotonic() < end:
        time.sleep(0.02)
    return not alive


class User:
    def __init__(self, pilot):
        self.pilot, self.app, self.press = pilot, pilot.app, pilot.press

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.rows)

    @property
    def card(self):
        return self.app.chat.query_one(Card).plain

    @property
    def view(self):
        return self.app.chat.flow and self.app.chat.flow.stage.view

    async def until(self, condition):
        end = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < end, self.screen
            await asyncio.sleep(0.02)
        await self.pilot.pause(0)

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.screen for text in texts))

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def answered(self, *keys):
        before = self.view
        await self.press(*keys)
        await self.until(lambda: self.view is not before)

    async def say(self, text):
        await self.paste(text)
        await self.answered("enter")

    async def click(self, text):
        await self.sees(text)
        y, row = next((y, row) for y, row in enumerate(self.rows) if text in row)
        await self.pilot.click(offset=(row.index(text) + 1, y))


def in_app(size=(80, 24), **arguments):
    """Runs an async test against a fresh app. Its first parameter is the user; the others are fixtures."""

    def decorate(test):
        async def session(fixtures):
            async with Trainhelp(**arguments).run_test(size=size, notifications=True) as pilot:
                user = User(pilot)
                await user.until(lambda: user.app.chat.flow)
                await test(user, **fixtures)

        @functools.wraps(test)
        def run(**fixtures):
            asyncio.run(session(fixtures))

        signature = inspect.signature(test)
        run.__signature__ = signature.replace(parameters=list(signature.parameters.values())[1:])
        return run

    return decorate
