"""Labelled speech, in the one shape that every reader gives."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from typing import Literal, get_args

from unfalter.model.labels import DISFLUENT, LABELS
from unfalter.text.words import Token, tokenize

Split = Literal["train", "dev", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)


@dataclass(frozen=True, slots=True)
class Utterance:
    """One speaker's words up to a boundary, with an entry in each tuple for each word."""

    tokens: tuple[Token, ...]
    labels: tuple[int, ...]
    repair_onsets: tuple[int | None, ...]
    """For a reparandum or interregnum word, where its repair starts, if any word follows."""
    in_repair: tuple[bool, ...]
    speaker: str = ""
    """Equal for the utterances of one side of a conversation, which are read in order."""

    def __len__(self) -> int:
        return len(self.tokens)

    def keep(self, kept: Sequence[bool]) -> "Utterance":
        """The utterance with only these words. An onset that is dropped moves to the next."""
        before = [0, *accumulate(kept)]
        indices = [index for index, keep in enumerate(kept) if keep]
        onsets = (self.repair_onsets[index] for index in indices)
        return Utterance(
            tuple(self.tokens[index] for index in indices),
            tuple(self.labels[index] for index in indices),
            tuple(
                None if onset is None or before[onset] == len(indices) else before[onset]
                for onset in onsets
            ),
            tuple(self.in_repair[index] for index in indices),
            self.speaker,
        )

    def as_scored(self) -> "Utterance":
        """The form that published scores use: no partial words and no punctuation."""
        whole = self.keep([not token.cut_off for token in self.tokens])
        bare = tuple(Token(token.key) for token in whole.tokens)
        return Utterance(bare, whole.labels, whole.repair_onsets, whole.in_repair, self.speaker)


@dataclass(frozen=True)
class Corpus:
    """One split of a corpus."""

    name: str
    split: Split
    licence: str
    credit: str
    utterances: list[Utterance]
    faults: Counter[str] = field(default_factory=Counter)
    """Malformed marks that the reader recovered from, by kind."""

    @property
    def scored_name(self) -> str:
        """The split and the label set, to print beside a score."""
        return (
            f"{self.name} {self.split}, reparandum + interregnum, without punctuation or "
            "partial words"
        )

    def scored(self) -> list[Utterance]:
        """The utterances as they are scored, less those that are then empty."""
        return [scored for utterance in self.utterances if (scored := utterance.as_scored())]


def run_together(utterances: Iterable[Utterance]) -> list[Utterance]:
    """Each speaker's utterances as one, as a recogniser that marks no boundaries gives them."""
    sides = []
    for speaker, group in groupby(utterances, key=lambda utterance: utterance.speaker):
        parts = list(group)
        offsets = accumulate((len(part) for part in parts), initial=0)
        sides.append(
            Utterance(
                tuple(token for part in parts for token in part.tokens),
                tuple(label for part in parts for label in part.labels),
                tuple(
                    None if onset is None else onset + offset
                    for part, offset in zip(parts, offsets, strict=False)
                    for onset in part.repair_onsets
                ),
                tuple(inside for part in parts for inside in part.in_repair),
                speaker,
            )
        )
    return sides


def count_labels(utterances: Iterable[Utterance]) -> Counter[str]:
    """Words by the name of their label."""
    return Counter(LABELS[label] for utterance in utterances for label in utterance.labels)


def from_labels(tokens: Sequence[Token], labels: Sequence[int], speaker: str = "") -> Utterance:
    """An utterance from labels alone: a repair starts at the first word after its disfluency."""
    onsets: list[int | None] = [None] * len(labels)
    following = None
    for index in reversed(range(len(labels))):
        if labels[index] in DISFLUENT:
            onsets[index] = following
        else:
            following = index
    starts = set(onsets)
    in_repair = tuple(index in starts for index in range(len(labels)))
    return Utterance(tuple(tokens), tuple(labels), tuple(onsets), in_repair, speaker)


def from_words(words: Sequence[str], labels: Sequence[int], speaker: str = "") -> Utterance:
    """`from_labels` for written words. Punctuation that stands alone joins the word before it."""
    tokens: list[Token] = []
    kept = []
    for token, label in zip(map(tokenize, words), labels, strict=True):
        if token.key:
            tokens.append(token)
            kept.append(label)
        elif tokens:
            tokens[-1] = tokens[-1].followed_by(token)
    return from_labels(tokens, kept, speaker)
