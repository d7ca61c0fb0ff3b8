"""What holds for any input, on the bundled model."""

import re

from hypothesis import given
from hypothesis import strategies as st

from unfalter.text.words import tokenize

WORDS = st.sampled_from(
    [
        *("i", "i", "the", "the", "uh,", "Um.", "we", "went", "So", "home.", "s-", "\n\n", "-"),
        *("two", "two", "no", "mm", '"um,', 'it"', "(uh)", "nous", "de", "Ann:", "x=1"),
    ]
)
WORD_LISTS = st.lists(WORDS, max_size=40)
TEXTS = WORD_LISTS.map(" ".join)
REVISIONS = st.lists(st.tuples(st.integers(0, 200), TEXTS), min_size=1, max_size=5)


def keys(text):
    return [key for word in text.split() if (key := tokenize(word).key)]


@given(TEXTS)
def test_the_output_is_the_kept_words_in_their_order(cleaner, text):
    result, heard = cleaner.clean(text), iter(keys(text))
    assert all(key in heard for key in keys(result.text))
    assert keys(result.text) == keys(" ".join(w.text for w in result.words if not w.removed))


@given(REVISIONS)
def test_any_revisions_give_what_a_fresh_stream_gives(cleaner, revisions):
    stream, text, before = cleaner.stream(), "", None
    for kept, ending in revisions:
        text = text[:kept] + ending
        result = stream.update(text)
        assert result == cleaner.stream().update(text)
        if before:
            settled = [word for word in before.words if word.state == "committed"]
            settled = settled[: result.reopened_from]
            assert list(result.words[: len(settled)]) == settled
        before = result
    assert stream.update(text, final=True) == cleaner.clean(text)


@given(WORD_LISTS)
def test_committed_text_starts_the_text_and_only_grows(cleaner, words):
    stream, committed = cleaner.stream(), ""
    for count, word in enumerate([*words, ""]):
        result = stream.append(word, final=count == len(words))
        assert result.text.startswith(result.committed)
        assert result.committed.startswith(committed)
        committed = result.committed


@given(st.lists(st.tuples(st.booleans(), WORDS), max_size=40))
def test_streams_do_not_affect_each_other(cleaner, calls):
    streams = [cleaner.stream(), cleaner.stream()]
    together = [(which, streams[which].append(word)) for which, word in calls]
    for which in (False, True):
        alone = cleaner.stream()
        expected = [alone.append(word) for whose, word in calls if whose == which]
        assert [result for whose, result in together if whose == which] == expected


@given(st.lists(st.text(st.characters(), max_size=8) | WORDS, max_size=12).map(" ".join))
def test_any_text_gives_a_result(cleaner, text):
    result = cleaner.clean(text)
    assert [word.text for word in result.words] == text.split()
    assert any(word.removed for word in result.words) or result.text == text


@given(st.lists(st.tuples(WORDS, st.booleans()), max_size=50), st.booleans())
def test_handovers_add_up_to_the_clean_text(cleaner, steps, whole):
    stream, heard, taken = cleaner.stream(), "", []
    for word, take in steps:
        heard += " " + word
        stream.update(heard) if whole else stream.append(" " + word)
        taken += [stream.take_committed()] if take else []
    stream.append("", final=True)
    taken.append(stream.take_committed())
    expected = cleaner.clean(heard)
    assert "".join(part.text for part in taken) == expected.text
    assert [word for part in taken for word in part.words] == list(expected.words)


@given(st.lists(st.tuples(st.integers(0, 20), TEXTS), min_size=1, max_size=4))
def test_revisions_after_handovers_lose_no_word_and_repeat_none(cleaner, revisions):
    """Each revision rewrites some of the words that have not been handed over."""
    stream, heard, taken, reopens = cleaner.stream(), "", [], False
    for number, (dropped, ending) in enumerate(revisions, 1):
        ends = [0, *(word.end() for word in re.finditer(r"\S+", heard))]
        handed = sum(len(part.words) for part in taken)
        before, heard = heard, f"{heard[: ends[max(handed, len(ends) - 1 - dropped)]]} {ending}"
        untaken = cleaner.stream()
        untaken.update(before)
        reopened = untaken.update(heard).reopened_from
        reopens |= reopened is not None and reopened < handed
        stream.update(heard, final=number == len(revisions))
        taken.append(stream.take_committed())
    assert [word.text for part in taken for word in part.words] == heard.split()
    assert reopens or "".join(part.text for part in taken) == cleaner.clean(heard).text
