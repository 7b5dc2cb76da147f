"""Ways in which a log gets changed on its way to trainhelp. None may change the answer."""

import html
import json
import re
import textwrap


def _prefixed(make):
    return lambda text: "\n".join(make(n) + row for n, row in enumerate(text.split("\n")))


def _clock(n):
    return f"12:{n // 60 % 60:02}:{n % 60:02}"


def _hard_wrapped(width):
    return lambda text: "\n".join(
        row[at : at + width] for row in text.split("\n") for at in range(0, len(row) or 1, width)
    )


def _word_wrapped(text):
    wrap = textwrap.TextWrapper(76, break_long_words=False, break_on_hyphens=False, expand_tabs=False)
    return "\n".join(wrap.fill(row) for row in text.split("\n"))


def _json_lines(make):
    return lambda text: "\n".join(json.dumps(make(row)) for row in text.split("\n"))


def _smart_quotes(text):
    return re.sub(r"'([^'\n]*)'", r"‘\1’", re.sub(r'"([^"\n]*)"', r"“\1”", text))


NOISE = "".join(f"epoch 1 step {step} loss {2 - step / 40:.3f} error_rate 0.3\n" for step in range(30))

TRANSPORTS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "colour": lambda text: "\n".join(f"\x1b[1;31m{row}\x1b[0m" for row in text.split("\n")),
    "colour without escapes": lambda text: "\n".join(f"[31m{row}[0m" for row in text.split("\n")),
    "smart quotes": _smart_quotes,
    "html": html.escape,
    "html line ends": lambda text: html.escape(text).replace("\n", "<br>"),
    "html line ends, kept": lambda text: text.replace("\n", "<br />\n"),
    "syslog": lambda text: "Mar 01 12:00:01 gpu-box train: " + text.replace("\n", "#012"),
    "markdown escapes": lambda text: re.sub(r"[_*\[\]<>#]", r"\\\g<0>", text),
    "commented out": _prefixed(lambda n: "# "),
    "added in a diff": _prefixed(lambda n: "+"),
    "no indentation": lambda text: re.sub(r"(?m)^[ \t]+", "", text),
    "indented": lambda text: textwrap.indent(text, "      "),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", "   \n"),
    "no header": lambda text: text.replace("Traceback (most recent call last):\n", "", 1),
    "quoted": _prefixed(lambda n: "> "),
    "fenced": lambda text: f"It worked yesterday. Now I get:\n\n```\n{text}\n```\n\nAny ideas?",
    "after training": lambda text: NOISE + text,
    "after a progress bar": lambda text: " 12%|█▏        | 12/100 [00:03<00:22,  3.9it/s]" + text,
    "iso time": _prefixed(lambda n: f"2026-03-01T{_clock(n)}.{n:06}Z "),
    "bracketed time": _prefixed(lambda n: f"[2026-03-01 {_clock(n)}] "),
    "kubernetes": _prefixed(lambda n: f"2026-03-01T{_clock(n)}.1Z stderr F "),
    "kubectl": _prefixed(lambda n: "[pod/trainer-5d7f9c/main] "),
    "compose": _prefixed(lambda n: "trainer-1  | "),
    "journal": _prefixed(lambda n: f"Mar 01 {_clock(n)} gpu-box python[4242]: "),
    "pdsh": _prefixed(lambda n: "node-a: "),
    "kaggle": _prefixed(lambda n: f"{n * 0.7 + 8:.1f}s {n + 1} "),
    "logging": _prefixed(lambda n: f"2026-03-01 {_clock(n)},120 - stderr - ERROR - "),
    "vllm": _prefixed(lambda n: f"ERROR 03-01 {_clock(n)} [core.py:588] "),
    "sagemaker": _prefixed(lambda n: "[1,mpirank:0,algo-1]<stderr>:"),
    "ray": _prefixed(lambda n: "\x1b[36m(RayTrainWorker pid=77, ip=10.0.0.2)\x1b[0m "),
    "docker json": _json_lines(lambda row: {"log": row + "\n", "stream": "stderr", "time": "2026-03-01"}),
    "cloud json": _json_lines(lambda row: {"severity": "ERROR", "textPayload": row}),
    "one json record": lambda text: json.dumps({"level": "error", "msg": "failed", "exc_info": text}),
    "wrapped at 80": _hard_wrapped(80),
    "wrapped at 67": _hard_wrapped(67),
    "wrapped at 120": _hard_wrapped(120),
    "word wrapped": _word_wrapped,
}

_PREFIXES = ("iso time", "bracketed time", "kubernetes", "kubectl", "compose", "journal", "pdsh", "logging")
_CHATTER = (
    "Loading checkpoint shards",
    "wandb: Syncing run calm-river-7",
    "INFO:root:saved to /scratch/out/last.pt",
    "GPU available: True (cuda), used: True",
    "",
)


def randomly_carried(text, chance):
    """Amid noise, and then through one random choice from each layer that a log passes."""
    noise = [*NOISE.splitlines()[: chance.randrange(30)], *chance.choices(_CHATTER, k=chance.randrange(8))]
    after = chance.choice(["", "", "wandb: Waiting for W&B process to finish\n", "srun: Job step aborted\n"])
    text = "".join(f"{row}\n" for row in noise) + text + after
    rank, host = chance.randrange(1024), "".join(chance.choices("abcdefgh", k=chance.randint(2, 9)))
    inner = chance.choice(["", "", f"[rank{rank}]: ", f"[default{rank % 8}]:", f"(Worker pid={rank}) "])
    outer = chance.choice(["", f"{rank}: ", f"{host}-{rank} | ", f"[{host}] ", f"<{host}:{rank}> "])
    colour = f"\x1b[{chance.randrange(2)};{chance.randint(30, 37)}m"
    layers = [
        [str, TRANSPORTS["colour"], lambda text: re.sub(r"\w+Error|\d+", f"{colour}\\g<0>\x1b[0m", text)],
        [_prefixed(lambda _: inner)],
        [_prefixed(lambda _: outer), TRANSPORTS[chance.choice(_PREFIXES)]],
        [str, str, str, TRANSPORTS["docker json"], TRANSPORTS["cloud json"]],
        [str, TRANSPORTS["crlf"], TRANSPORTS["cr"], TRANSPORTS["trailing spaces"]],
    ]
    for layer in layers:
        text = chance.choice(layer)(text)
    return text
