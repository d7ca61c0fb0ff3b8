"""A segment's committed words and text, kept so that results can share them."""

from collections.abc import Sequence

from unfalter.rendering.joining import write_word
from unfalter.rendering.seam import Seam
from unfalter.results import BLOCK_WORDS, Blocks, OpenWords, Result, Word, WordsAndText


class Transcript:
    """Grows in frozen blocks. A result copies none of them, however long the stream is."""

    def __init__(self) -> None:
        self._start_from(Seam())

    def _start_from(self, seam: Seam) -> None:
        self._blocks = Blocks()
        self._block_ends = [(0, seam)]  # How long the text is after each, and the seam there.
        self._tail, self.seam = WordsAndText(), seam

    def __len__(self) -> int:
        return len(self._blocks.words) * BLOCK_WORDS + len(self._tail.words)

    def commit(self, space: str, word: Word) -> None:
        """Add a settled word, which was heard after this whitespace."""
        written, self.seam = write_word(self.seam, space, word)
        self._tail = WordsAndText((*self._tail.words, word), self._tail.text + "".join(written))
        if len(self._tail.words) == BLOCK_WORDS:
            self._close_block()

    def _close_block(self) -> None:
        (words, text), texts = self._tail, list(self._blocks.texts)
        self._block_ends.append((self._block_ends[-1][0] + len(text), self.seam))
        # Each part is over twice as long as the next, so reading the text joins only a few.
        while texts and len(texts[-1]) <= 2 * len(text):
            text = texts.pop() + text
        self._blocks = Blocks((*self._blocks.words, words), (*texts, text))
        self._tail = WordsAndText()

    def rewind(self, kept: int) -> None:
        """Keep at most `kept` words: the block that holds the next is dropped whole."""
        if kept < len(self):
            (words, texts), whole = self._blocks, kept // BLOCK_WORDS
            del self._block_ends[whole + 1 :]
            self._tail, (length, self.seam) = WordsAndText(), self._block_ends[-1]
            if whole < len(words):
                self._blocks = Blocks(words[:whole], ("".join(texts)[:length],))

    def take(self) -> Result:
        """Give up the committed words. Those that follow will join on to their text."""
        taken = Result(self._blocks, self._tail, OpenWords(), False)
        self._start_from(self.seam)
        return taken

    def so_far(self, rest: OpenWords, reopened_from: int | None) -> Result:
        """The result with these words following the committed ones."""
        return Result(self._blocks, self._tail, rest, False, reopened_from)

    def finished(self, trailing_space: str, reopened_from: int | None) -> Result:
        """The result once every word is committed."""
        tail = self._tail._replace(text=self._tail.text + self.seam.close() + trailing_space)
        return Result(self._blocks, tail, OpenWords(), True, reopened_from)


def joined(results: Sequence[Result]) -> Result:
    """Settled results as one, with a line break wherever a segment has ended."""
    if len(results) == 1:
        return results[0]
    words = tuple(word for result in results for word in result.words)
    text = "\n".join(filter(None, (result.text for result in results)))
    is_final = bool(results) and all(result.final for result in results)
    return Result(Blocks(), WordsAndText(words, text), OpenWords(), is_final)
