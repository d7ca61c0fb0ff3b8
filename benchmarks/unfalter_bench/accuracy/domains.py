"""Scores away from the telephone: meetings, written-in corrections, earnings calls and prose."""

from collections.abc import Sequence
from pathlib import Path

from unfalter.files import read_text
from unfalter_bench.accuracy.cleaning import Cleaning, cleaned, keys, written
from unfalter_bench.accuracy.metrics import Confusion
from unfalter_corpora.alignment import common_words
from unfalter_corpora.readers import ami, disfl_qa, earnings
from unfalter_corpora.readers.by_name import find
from unfalter_corpora.readers.plain_text import written_sentences
from unfalter_corpora.utterance import Utterance

# No recipe may train on these.
HELD_OUT_PROSE = ("text/cc_by_or_pd/inaugural.txt", "text/cc_by_or_pd/gutenberg_1661.txt")
# Every so many sentences are scored, which spreads about 60,000 words over both files.
_PROSE_STRIDE = 4
_PASSAGE_SENTENCES = 10


def score_domains(cleaning: Cleaning, data: Path) -> dict[str, float]:
    """Every out-of-domain figure, for the words removed at the default level."""
    meetings = ami.read(find(data, "ami"), "dev").scored()
    questions = disfl_qa.read(find(data, "disfl_qa"), "dev").utterances
    calls = editor_agreement(cleaning, earnings.read(find(data, "earnings_pairs")))
    books = [_sentences(read_text(data / name)) for name in HELD_OUT_PROSE]
    prose = [sentence for book in books for sentence in book[::_PROSE_STRIDE]]
    passages = [
        " ".join(book[start : start + _PASSAGE_SENTENCES])
        for book in books
        for start in range(0, len(book), _PROSE_STRIDE * _PASSAGE_SENTENCES)
    ]
    return {
        "ami_f1": cleaning.confusion(meetings).f1,
        "disfl_qa_exact": exactly_right(cleaning, questions),
        "disfl_qa_f1": cleaning.confusion(questions).f1,
        "earnings_f1": calls.f1,
        "earnings_precision": calls.precision,
        "earnings_recall": calls.recall,
        "prose_per_1000": removed_per_thousand(cleaning, prose),
        "bare_prose_per_1000": removed_per_thousand(cleaning, [" ".join(keys(s)) for s in prose]),
        "running_prose_per_1000": removed_per_thousand(cleaning, passages),
    }


def exactly_right(cleaning: Cleaning, utterances: Sequence[Utterance]) -> float:
    """The share that come out as their fluent originals, whichever copy of a word is kept."""
    shown = cleaning.shown(list(map(written, utterances)))
    pairs = zip(shown, map(cleaned, utterances), strict=True)
    return sum(keys(text) == keys(written(meant)) for text, meant in pairs) / len(utterances)


def removed_per_thousand(cleaning: Cleaning, texts: Sequence[str]) -> float:
    """How many words in a thousand are removed."""
    return 1000 * (1 - len(keys(" ".join(cleaning.shown(texts)))) / len(keys(" ".join(texts))))


def editor_agreement(cleaning: Cleaning, calls: Sequence[earnings.Call]) -> Confusion:
    """Removals against an editor's. One is wrong if it costs a word shared with the edit.

    So either copy of a repeat counts, and a word that the editor rewrote counts as removed.
    """
    total = Confusion()
    for call in calls:
        turns = [" ".join(_sentences(turn)) for turn in call.verbatim.splitlines()]
        verbatim, edited = keys(" ".join(turns)), keys(" ".join(_sentences(call.edited)))
        cuts = [cut for turn in cleaning.removed(turns) for cut in turn]
        kept = keys(
            " ".join(w for w, cut in zip(" ".join(turns).split(), cuts, strict=True) if not cut)
        )
        shared = common_words(verbatim, edited)
        wrong = shared - common_words(kept, edited)
        right = len(verbatim) - len(kept) - wrong
        total.add(False, True, wrong)
        total.add(True, True, right)
        total.add(True, False, len(verbatim) - shared - right)
    return total


def _sentences(text: str) -> list[str]:
    return [" ".join(words) for words in written_sentences(text)]
