"""Reducing a large log to an excerpt. Every byte is scanned, and only the windows around hits are kept."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from . import landmarks
from .excerpt import KINDS_AT_EACH_END, Block, Kinds, Piece, joined

BEFORE_BYTES = 96_000
AFTER_BYTES = 24_000
CONTEXT_BYTES = 4_000
EDGE_BYTES = 32_000
SKIMMED_BYTES = 1_500
"""What a skim keeps at the end, and before a failure."""
OVERLAP_BYTES = 400
"""Blocks are scanned with this much of the one before, so that no match is split."""
MAX_BLOCKS_IN_FLIGHT = 4
MAX_RANK_LINES = 8192
SAMPLE_BYTES = 600
MAX_SAMPLES = 200
_VARYING = b"0123456789"


def excerpt(chunks: Iterable[bytes], scanners: landmarks.Scanners, *, skim: bool = False) -> bytes:
    """A skim scans every byte too, but keeps less around each hit, and nothing of the trend."""
    collector = _Collector(scanners.validation, skim=skim)
    pending: deque[tuple[Block, Future[list[tuple[int, int]]]]] = deque()
    # hyperscan lets go of the interpreter lock, so the two scans share the work between two cores.
    with ThreadPoolExecutor(1) as helper:
        for block in _blocks(chunks):
            start = max(0, block.start - OVERLAP_BYTES)
            last = block.end == len(block.content)
            if not last:
                scan = helper.submit(scanners.signatures.scan, block.content, start, block.end)
                pending.append((block, scan))
            collector.add_landmarks(block, scanners.landmarks.scan(block.content, start, block.end))
            while len(pending) > (0 if last else MAX_BLOCKS_IN_FLIGHT):
                scanned, hits = pending.popleft()
                collector.add_signatures(scanned, hits.result())
            if last:  # A small log has no other block, and is not worth starting a thread for.
                collector.add_signatures(block, scanners.signatures.scan(block.content, start, block.end))
    return joined(collector.pieces())


def _blocks(chunks: Iterable[bytes]) -> Iterator[Block]:
    content, offset, start = b"", 0, 0
    for chunk in chunks:
        content += chunk
        end = len(content) - AFTER_BYTES
        if end - start >= BEFORE_BYTES:
            yield Block(content, offset, start, end)
            dropped = end - BEFORE_BYTES
            content, offset, start = content[dropped:], offset + dropped, BEFORE_BYTES
    yield Block(content, offset, start, len(content))


class _Collector:
    def __init__(self, validation: landmarks.Scanner, *, skim: bool) -> None:
        self._skim = skim
        self._edge, self._lead = (SKIMMED_BYTES, SKIMMED_BYTES) if skim else (EDGE_BYTES, 3 * CONTEXT_BYTES)
        self._failures = Kinds()
        self._lines = Kinds()
        self._signatures: dict[int, list[Piece]] = {}
        self._rank_lines: dict[bytes, Piece] = {}
        self._rank_lines_tried = 0
        self._samples = _Samples(validation)
        self._edges: list[Piece] = []
        self._spells: dict[int, int] = {}
        """Where the spell of non-finite values that reached the last block began."""

    def pieces(self) -> list[Piece]:
        signatures = [piece for kept in self._signatures.values() for piece in kept]
        around_hits = [
            *self._failures.pieces(),
            *self._lines.pieces(),
            *self._rank_lines.values(),
            *signatures,
        ]
        return [*self._edges, *self._samples.pieces(), *around_hits]

    def add_landmarks(self, block: Block, hits: list[tuple[int, int]]) -> None:
        head = self._edges[:1] or [block.piece(0, 0 if self._skim else self._edge)]
        self._edges = [*head, block.piece(block.end - self._edge, block.end)]
        if not self._skim:
            self._samples.add(block)
        failures = len(landmarks.FAILURES)
        self._add_failures(block, [end for number, end in hits if number < failures])
        spells: dict[int, int] = {}
        for number, end in (hit for hit in hits if hit[0] >= failures):
            if number < failures + len(landmarks.ERRORS):
                kind = _kind(block.content, end)
            else:
                kind = spells[number] = self._spells.get(number, block.offset)
            self._lines.keep(number, kind, block.piece(end - self._lead * 2 // 3, end + 2 * CONTEXT_BYTES))
        self._spells = spells

    def _add_failures(self, block: Block, ends: list[int]) -> None:
        content = block.content
        # A storm repeats one error a million times, so this much is all that each hit may cost.
        firsts = {content[end - 8 : end + 56].translate(None, _VARYING): end for end in reversed(ends)}
        groups: dict[tuple[bytes, bool], dict[bytes, int]] = defaultdict(dict)
        for end in reversed(firsts.values()):
            has_frames = content.find(b".py", max(0, end - 1500), end) >= 0
            groups[content[max(0, end - 12) : end].lstrip(_VARYING)[-9:], has_frames].setdefault(
                _kind(content, end), end
            )
        for group, kinds in groups.items():
            found = list(kinds.items())
            for kind, end in dict(found[:KINDS_AT_EACH_END] + found[-KINDS_AT_EACH_END:]).items():
                self._failures.keep(
                    group, kind, _window(block, end, self._lead, wide=self._failures.is_new(group, kind))
                )
        self._add_rank_lines(block, ends[: max(0, MAX_RANK_LINES - self._rank_lines_tried)])

    def _add_rank_lines(self, block: Block, ends: list[int]) -> None:
        """One line from each process that repeats an error, so that the ranks can be counted."""
        self._rank_lines_tried += len(ends)
        for end in ends:
            head = block.content[max(0, end - 120) : end].rpartition(b"\n")[2]
            ranked = b"rank" in head or head.lstrip()[:5].partition(b": ")[0].isdigit()
            if ranked and head not in self._rank_lines:
                self._rank_lines[head] = block.piece(end, end)

    def add_signatures(self, block: Block, hits: list[tuple[int, int]]) -> None:
        for number, end in hits:
            piece = block.piece(end - 300, end + 600)
            self._signatures[number] = [*self._signatures.get(number, [])[:1], piece]


def _kind(content: bytes, end: int) -> bytes:
    return content[max(0, end - 8) : end + 56].translate(None, _VARYING)[:40].partition(b"\n")[0]


def _window(block: Block, end: int, lead: int, *, wide: bool) -> Piece:
    """Other ranks' lines can stretch a traceback, so a wide window goes back to the earliest header."""
    header = block.content.find(b"Traceback", max(0, end - BEFORE_BYTES), end) if wide else -1
    start = min(end - lead, header - 500 if header >= 0 else end)
    return block.piece(start, end + (AFTER_BYTES if wide else CONTEXT_BYTES))


class _Samples:
    """Evenly spaced stretches of the log, which show its trend. They thin out as it grows."""

    def __init__(self, validation: landmarks.Scanner) -> None:
        self._samples: list[list[Piece]] = []
        self._validation = validation
        self._stride = 4 * SAMPLE_BYTES
        self._next = 0

    def pieces(self) -> list[Piece]:
        return [piece for sample in self._samples for piece in sample]

    def add(self, block: Block) -> None:
        while (start := self._next - block.offset) < block.end:
            hits = self._validation.scan(block.content, start, min(start + self._stride, block.end))
            validation = [block.piece(end, end) for _, end in hits]
            self._samples.append([block.piece(start, start + SAMPLE_BYTES), *validation])
            self._next += self._stride
            if len(self._samples) == MAX_SAMPLES:
                self._samples, self._stride = self._samples[::2], self._stride * 2
