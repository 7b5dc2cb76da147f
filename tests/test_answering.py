"""How the library's answer shows itself."""

import pickle
import sys
from html.parser import HTMLParser

import pytest
from driving import STUCK
from samples import CRASH

import trainhelp
from trainhelp.bench.terminal import Terminal

MARKUP = '<b>bold</b> <img src="a.png"> [link](a.html) ![image](a.png) *stars* $x_1$ \x1b[31m'


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_printing_gives_the_commands_text(trainhelp_command):
    assert f"{trainhelp.explain(CRASH)}\n" == trainhelp_command("explain", stdin=CRASH)[1]


def test_it_can_be_asserted_on(index):
    answer = trainhelp.explain(CRASH)
    assert not answer.ok
    assert answer.ids[0] == "linear-in-features-mismatch"
    assert repr(answer).startswith("<Answer diagnosed: linear-in-features-mismatch")
    assert pickle.loads(pickle.dumps(answer)) == answer
    with pytest.raises(AssertionError, match="in_features=288"):
        answer.assert_ok()
    with pytest.raises(TypeError, match=r"answer\.ok"):
        assert answer
    assert trainhelp.explain("").ok
    assert trainhelp.Conversation().say(CRASH).ids == answer.ids


@pytest.mark.parametrize(
    "message", [f"RuntimeError: {MARKUP}", f"ModuleNotFoundError: No module named '{MARKUP}'"]
)
def test_a_logs_text_stays_text(index, message):
    answer = trainhelp.explain(
        f'Traceback (most recent call last):\n  File "<i>a</i>.py", line 1, in f\n{message}'
    )
    page = Parsed(answer._repr_html_())
    assert not page.tags & {"b", "i", "img", "a", "em"}
    assert "<b>bold</b>" in page.text
    assert "<b>bold</b>" in str(answer)
    assert "\x1b" not in page.text + str(answer)


PROBING = """
import torch, trainhelp
class Net(torch.nn.Linear):
    def forward(self, x):
        return super().forward(x).softmax(1)
trainhelp.probe(Net(8, 3), (torch.randn(16, 8), torch.arange(16) % 3), torch.nn.CrossEntropyLoss())
"""


def test_a_real_kernel_shows_answers(index, kernel):
    def shown(code):
        (result,) = [m["content"]["data"] for m in kernel(code) if m["msg_type"] == "execute_result"]
        return result["text/plain"], Parsed(result["text/html"])

    text, page = shown(f"import trainhelp; trainhelp.explain({CRASH!r})")
    assert text == str(trainhelp.explain(CRASH))
    assert {"h3", "ol", "code"} <= page.tags
    assert "in_features=288" in page.text

    text, page = shown(PROBING)
    for form in (text, page.text):
        assert "softmax-before-cross-entropy" in form
        assert "Where: In[2]:4" in form
        assert "The first loss is" in form


def test_watch_names_a_hang_while_it_lasts(index, tmp_path):
    (script := tmp_path / "train.py").write_text(f"{STUCK}import trainhelp\nwith trainhelp.watch(): train()")
    environment = {"TRAINHELP_HANG_SECONDS": "1", "TMPDIR": str(tmp_path)}
    with Terminal([sys.executable, str(script)], environment=environment) as terminal:
        terminal.wait_for("is blocked in `__getitem__` at train.py:8")
        terminal.type("\x03")
        terminal.wait_for("Found: A DataLoader worker is blocked")
