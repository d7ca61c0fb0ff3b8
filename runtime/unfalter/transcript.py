"""A segment's committed words and text, kept so that results can share them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from unfalter.rendering import Joint
from unfalter.results import BLOCK_WORDS, Passage, Result, Word

# A word with the whitespace that came before it.
Spaced = tuple[str, Word]

_EMPTY = Passage((), "")

# Words are frozen, so equal ones can be one object.
make_word = lru_cache(maxsize=16384)(Word)


class Transcript:
    """Grows in frozen blocks. A result copies none of them, however long the stream is."""

    def __init__(self) -> None:
        self._start_from(Joint())

    def _start_from(self, joint: Joint) -> None:
        self._blocks: tuple[Passage, ...] = ()
        self._block_joints = [joint]
        self._tail, self._joint = _EMPTY, joint

    def __len__(self) -> int:
        return len(self._blocks) * BLOCK_WORDS + len(self._tail.words)

    def commit(self, words: Iterable[Spaced]) -> None:
        """Add settled words."""
        for spaced in words:
            added, self._joint = _render(self._joint, [spaced])
            self._tail = Passage(self._tail.words + added.words, self._tail.text + added.text)
            if len(self._tail.words) == BLOCK_WORDS:
                self._blocks += (self._tail,)
                self._block_joints.append(self._joint)
                self._tail = _EMPTY

    def rewind(self, count: int) -> None:
        """Keep at most `count` words: the block that holds the next is dropped whole."""
        if count < len(self):
            self._blocks = self._blocks[: count // BLOCK_WORDS]
            del self._block_joints[len(self._blocks) + 1 :]
            self._tail, self._joint = _EMPTY, self._block_joints[-1]

    def take(self) -> Result:
        """Give up the committed words. Those that follow will join on to their text."""
        taken = Result(self._blocks, self._tail, _EMPTY, False)
        self._start_from(self._joint)
        return taken

    def so_far(self, open_words: list[Spaced], reopened_from: int | None) -> Result:
        """The result with these words after the committed ones."""
        (words, text), joint = _render(self._joint, open_words)
        rest = Passage(words, text + joint.close())
        return Result(self._blocks, self._tail, rest, False, reopened_from)

    def finished(self, trailing_space: str, reopened_from: int | None) -> Result:
        """The result once every word is committed."""
        tail = Passage(self._tail.words, self._tail.text + self._joint.close() + trailing_space)
        return Result(self._blocks, tail, _EMPTY, True, reopened_from)


def joined(results: Sequence[Result]) -> Result:
    """Settled results as one, with a line break wherever a segment has ended."""
    if len(results) == 1:
        return results[0]
    words = tuple(word for result in results for word in result.words)
    text = "\n".join(filter(None, (result.text for result in results)))
    return Result((), Passage(words, text), _EMPTY, all(result.final for result in results))


def _render(joint: Joint, words: list[Spaced]) -> tuple[Passage, Joint]:
    text = ""
    for space, word in words:
        if word.removed:
            joint = _remove(joint, space, word)
        elif word.state != "waiting":
            added, joint = _keep(joint, space, word.text)
            text += added
    return Passage(tuple([word for _, word in words]), text), joint


# The window is rendered again for each new word, and little in it has changed.
_remove = lru_cache(maxsize=256)(Joint.remove)


@lru_cache(maxsize=256)
def _keep(joint: Joint, space: str, text: str) -> tuple[str, Joint]:
    written, joint = joint.keep(space, text)
    return "".join(written), joint
