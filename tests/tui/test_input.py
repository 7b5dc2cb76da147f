"""From a terminal's bytes and a user's words to what the chat does with them."""

import pytest
from textual import events

from trainhelp.tui.chat.attachment import Pasted, folded
from trainhelp.tui.chat.talk import intent_of
from trainhelp.tui.driver import END, START, WholePasteParser


@pytest.mark.parametrize("size", [1, 2, 5, 7, 4096])
def test_a_paste_arrives_whole_however_it_is_split(size):
    text = "\x1b[31mred\x1b[0m\r\x12\x1b\x1b[20 and more than thirty-two characters\r"
    stream, parser = f"a{START}{text}{END}b{START}two{END}", WholePasteParser()
    found = [event for at in range(0, len(stream), size) for event in parser.feed(stream[at : at + size])]
    assert [e.text if isinstance(e, events.Paste) else e.key for e in found] == ["a", text, "b", "two"]


@pytest.mark.parametrize("form", ["{}", "'{}' ", '"{}"', "file://{}\n"])
def test_paths_as_terminals_drop_them(project, form):
    (path := project / "a b.log").write_text("x")
    spelled = str(path).replace(" ", "%20") if "file:" in form else path
    assert [file.path for file in folded(form.format(spelled))] == [str(path)]


def test_only_what_cannot_be_typed_is_folded(project):
    (project / "nan").touch()
    assert folded("nan") == folded("loss is nan\n") == folded("it's /not/there") == []
    assert folded("a\r\nb") == [Pasted("a\nb")]
    assert folded("a\0.b") == [Pasted("a\0.b")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Why?", ("why", "")),
        ("that fixed it!", ("fixed", "")),
        ("fixed it: pinned numpy", ("fixed", "pinned numpy")),
        ("why is my loss nan", (None, "")),
        ("fixed seed gives different results", (None, "")),
        ("fixed-length batches hang", (None, "")),
        ("fixed it, but now the loss is nan", (None, "")),
    ],
)
def test_commands_are_told_from_symptoms(text, expected):
    assert intent_of(text) == expected
