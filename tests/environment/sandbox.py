"""Real virtual environments, small enough to build and break in a test."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import textwrap
import venv

import pytest


class Sandbox:
    def __init__(self, folder):
        venv.create(folder, symlinks=os.name != "nt")
        self.folder = folder
        self.site = folder / sysconfig.get_path("purelib", "venv", {"base": "."})

    def install(self, name, version, code="", requires=(), module=None, installer="pip"):
        """Lays a distribution out as pip does, and returns its package's folder."""
        module = module or name
        (package := self.site / module).mkdir(exist_ok=True)
        (package / "__init__.py").write_text(textwrap.dedent(code))
        (info := self.site / f"{name.replace('-', '_')}-{version}.dist-info").mkdir()
        fields = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {r}" for r in requires)]
        (info / "METADATA").write_text("\n".join(["Metadata-Version: 2.1", *fields, ""]))
        (info / "RECORD").write_text(f"{module}/__init__.py,,\n{info.name}/RECORD,,\n")
        (info / "INSTALLER").write_text(installer)
        return package

    def command(self, *arguments, stdin="", ulimit="", **environment):
        words = [sys.executable, "-m", "trainhelp", *arguments, "--python", str(self.folder)]
        if ulimit:
            words = ["bash", "-c", f'ulimit {ulimit} && exec "$@"', "-", *words]
        done = subprocess.run(
            words, input=stdin, capture_output=True, text=True, env=os.environ | environment, cwd=self.folder
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def doctor(self, *arguments, **settings):
        return json.loads(self.command("doctor", "--json", *arguments, **settings))

    def explain(self, text, **settings):
        return json.loads(self.command("explain", "--json", "--env", stdin=text, **settings))


def found(answer):
    """Each diagnosis's id and evidence."""
    return {each["id"]: " ".join(each["evidence"]) for each in answer["diagnoses"]}


def compile_library(source, target, *flags):
    if sys.platform != "linux" or not shutil.which("cc"):
        pytest.skip("needs a C compiler on Linux")
    command = ["cc", "-shared", "-fPIC", *flags, "-x", "c", "-", "-o", target]
    subprocess.run(command, input=source, text=True, check=True)
