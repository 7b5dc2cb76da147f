"""A job under `run` that is expected to hang."""

import json
import os
import subprocess
import sys
import threading

from trainhelp.probes.process_tree import kill_tree

PATIENCE = {"TRAINHELP_HANG_SECONDS": "1", "OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": "lo"}
ALERT = "the job seems to hang"


class Hung:
    """Starts a script under `run`, and reads its standard error up to the alert."""

    def __init__(self, folder, script, launcher):
        self.folder, self.lines = folder, script.splitlines()
        (folder / "train.py").write_text(script)
        options = ["--records", "kept", "--report", "report.json"]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "trainhelp", "run", *options, "--", sys.executable, *launcher, "train.py"],
            cwd=folder,
            env=os.environ | PATIENCE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.deadline = threading.Timer(120, self.kill)
        self.deadline.start()

    def alert(self):
        before = []
        for line in self.process.stderr:
            if ALERT in line:
                assert self.process.poll() is None
                return line + self.process.stderr.readline()
            before.append(line)
        raise AssertionError("no alert:\n" + "".join(before))

    def place(self, text):
        return next(f"train.py:{n}" for n, line in enumerate(self.lines, 1) if text in line)

    def report(self):
        self.process.communicate()
        return json.loads((self.folder / "report.json").read_text())

    def kill(self):
        if self.process.poll() is None:
            kill_tree(self.process.pid)
        self.process.wait()
