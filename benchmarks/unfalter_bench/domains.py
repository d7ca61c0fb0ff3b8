"""Scores away from the telephone: meetings, written-in corrections, earnings calls and prose."""

from collections.abc import Sequence
from pathlib import Path

from unfalter.labels import DISFLUENT, FILLER, FLUENT, is_removed
from unfalter.tagger import Tagger
from unfalter.words import Token
from unfalter_bench.metrics import Confusion, final_confusion
from unfalter_bench.traces import settle
from unfalter_corpora import ami, disfl_qa, earnings, plain_text
from unfalter_corpora.alignment import common_words
from unfalter_corpora.readers import find
from unfalter_corpora.utterance import Utterance

# No recipe may train on these.
HELD_OUT_PROSE = ("text/cc_by_or_pd/inaugural.txt", "text/cc_by_or_pd/gutenberg_1661.txt")
# Every so many sentences are scored, which spreads about 60,000 words over both files.
_PROSE_STRIDE = 4


def score_domains(tagger: Tagger, data: Path) -> dict[str, float]:
    """Every out-of-domain figure, for the words removed at the default level."""
    meetings = ami.read(find(data, "ami"), "dev").scored()
    said = settle(tagger, [utterance.tokens for utterance in meetings])
    questions = disfl_qa.read(find(data, "disfl_qa"), "dev").utterances
    calls = editor_agreement(tagger, earnings.read(find(data, "earnings_pairs")))
    prose = [
        sentence.tokens
        for name in HELD_OUT_PROSE
        for sentence in plain_text.read(data / name)[::_PROSE_STRIDE]
    ]
    return {
        "ami_f1": final_confusion(meetings, said, DISFLUENT | {FILLER}).f1,
        "disfl_qa_exact": exactly_right(tagger, questions),
        "earnings_precision": calls.precision,
        "earnings_recall": calls.recall,
        "prose_per_1000": removed_per_thousand(tagger, prose),
        "bare_prose_per_1000": removed_per_thousand(
            tagger, [[Token(token.key) for token in tokens] for tokens in prose]
        ),
    }


def kept_words(tagger: Tagger, sentences: Sequence[Sequence[Token]]) -> list[list[str]]:
    """Each sentence's normalised words, less those that the default level removes."""
    return [
        [
            token.key
            for token, label in zip(tokens, labels, strict=True)
            if token.key and not is_removed(label, token.key, "repairs")
        ]
        for tokens, labels in zip(sentences, settle(tagger, sentences), strict=True)
    ]


def exactly_right(tagger: Tagger, questions: Sequence[Utterance]) -> float:
    """The share that come out as their fluent originals, whichever copy of a word is kept."""
    wanted = (
        [
            token.key
            for token, label in zip(each.tokens, each.labels, strict=True)
            if label == FLUENT
        ]
        for each in questions
    )
    kept = kept_words(tagger, [each.tokens for each in questions])
    return sum(a == b for a, b in zip(kept, wanted, strict=True)) / len(questions)


def removed_per_thousand(tagger: Tagger, sentences: Sequence[Sequence[Token]]) -> float:
    """How many words in a thousand are removed."""
    return 1000 * (1 - sum(map(len, kept_words(tagger, sentences))) / len(_keys(sentences)))


def editor_agreement(tagger: Tagger, calls: Sequence[earnings.Call]) -> Confusion:
    """Removals against an editor's. One is wrong if it costs a word shared with the edit.

    So either copy of a repeat counts, and a word that the editor rewrote counts as removed.
    """
    total = Confusion()
    for call in calls:
        sentences = plain_text.sentences(call.verbatim)
        verbatim, edited = _keys(sentences), _keys(plain_text.sentences(call.edited))
        cleaned = [key for keys in kept_words(tagger, sentences) for key in keys]
        shared = common_words(verbatim, edited)
        wrong = shared - common_words(cleaned, edited)
        right = len(verbatim) - len(cleaned) - wrong
        total.add(False, True, wrong)
        total.add(True, True, right)
        total.add(True, False, len(verbatim) - shared - right)
    return total


def _keys(sentences: Sequence[Sequence[Token]]) -> list[str]:
    return [token.key for tokens in sentences for token in tokens if token.key]
