"""Scores away from the telephone: meetings, written-in corrections, earnings calls and prose."""

from collections.abc import Sequence
from pathlib import Path

from unfalter.files import read_text
from unfalter.model.labels import FLUENT
from unfalter_bench.accuracy.metrics import Confusion
from unfalter_bench.accuracy.removals import Remover, Sentences, keys, written
from unfalter_corpora.alignment import common_words
from unfalter_corpora.readers import ami, disfl_qa, earnings
from unfalter_corpora.readers.by_name import find
from unfalter_corpora.readers.plain_text import written_sentences
from unfalter_corpora.utterance import Utterance

# No recipe may train on these.
HELD_OUT_PROSE = ("text/cc_by_or_pd/inaugural.txt", "text/cc_by_or_pd/gutenberg_1661.txt")
# Every so many sentences are scored, which spreads about 60,000 words over both files.
_PROSE_STRIDE = 4


def score_domains(remover: Remover, data: Path) -> dict[str, float]:
    """Every out-of-domain figure, for the words removed at the default level."""
    meetings = ami.read(find(data, "ami"), "dev").scored()
    questions = disfl_qa.read(find(data, "disfl_qa"), "dev").utterances
    calls = editor_agreement(remover, earnings.read(find(data, "earnings_pairs")))
    prose = [
        sentence
        for name in HELD_OUT_PROSE
        for sentence in written_sentences(read_text(data / name))[::_PROSE_STRIDE]
    ]
    bare = [[(keys([[word]]) or ["..."])[0] for word in words] for words in prose]
    return {
        "ami_f1": remover.confusion(meetings).f1,
        "disfl_qa_exact": exactly_right(remover, questions),
        "disfl_qa_f1": remover.confusion(questions).f1,
        "earnings_f1": calls.f1,
        "earnings_precision": calls.precision,
        "earnings_recall": calls.recall,
        "prose_per_1000": removed_per_thousand(remover, prose),
        "bare_prose_per_1000": removed_per_thousand(remover, bare),
    }


def exactly_right(remover: Remover, questions: Sequence[Utterance]) -> float:
    """The share that come out as their fluent originals, whichever copy of a word is kept."""
    wanted = (
        [
            token.key
            for token, label in zip(each.tokens, each.labels, strict=True)
            if label == FLUENT
        ]
        for each in questions
    )
    kept = remover.kept([written(each.tokens) for each in questions])
    return sum(a == b for a, b in zip(kept, wanted, strict=True)) / len(questions)


def removed_per_thousand(remover: Remover, sentences: Sentences) -> float:
    """How many words in a thousand are removed."""
    return 1000 * (1 - sum(map(len, remover.kept(sentences))) / len(keys(sentences)))


def editor_agreement(remover: Remover, calls: Sequence[earnings.Call]) -> Confusion:
    """Removals against an editor's. One is wrong if it costs a word shared with the edit.

    So either copy of a repeat counts, and a word that the editor rewrote counts as removed.
    """
    total = Confusion()
    for call in calls:
        sentences = written_sentences(call.verbatim)
        verbatim, edited = keys(sentences), keys(written_sentences(call.edited))
        cleaned = [key for kept in remover.kept(sentences) for key in kept]
        shared = common_words(verbatim, edited)
        wrong = shared - common_words(cleaned, edited)
        right = len(verbatim) - len(cleaned) - wrong
        total.add(False, True, wrong)
        total.add(True, True, right)
        total.add(True, False, len(verbatim) - shared - right)
    return total
