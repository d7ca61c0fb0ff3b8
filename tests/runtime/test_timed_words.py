"""Words that come with their times."""

import pytest

from unfalter import TimedWord, UnfalterError


def timed(text, first=0):
    return [TimedWord(word, at, at + 0.5) for at, word in enumerate(text.split(), first)]


def times(result):
    return [(word.start, word.end) for word in result.words]


def test_results_carry_the_times(cleaner):
    result = cleaner.clean(timed("um we left"))
    assert (result.text, times(result)) == ("we left", [(0, 0.5), (1, 1.5), (2, 2.5)])
    assert result.to_dict()["words"][1].items() >= {"start": 1.0, "end": 1.5}.items()
    assert "start" not in cleaner.clean("we").to_dict()["words"][0]


def test_a_hypothesis_can_change_only_its_times(cleaner):
    stream = cleaner.stream()
    stream.update(timed("we left early"))
    assert times(stream.update(timed("we left early", 5))) == [(5, 5.5), (6, 6.5), (7, 7.5)]


def test_times_stay_with_their_words_across_appends_and_handovers(cleaner):
    words, stream, taken = timed(" ".join(f"word{n}" for n in range(60))), cleaner.stream(), []
    stream.append(words[:25])
    taken += stream.take_committed().words
    stream.update(words[:45])
    taken += stream.take_committed().words
    stream.append(words[45:], final=True)
    taken += stream.take_committed().words
    assert [(word.text, word.start, word.end) for word in taken] == words


def test_a_bad_time_is_refused_and_loses_nothing(cleaner):
    stream = cleaner.stream()
    stream.append(timed("we"))
    with pytest.raises(UnfalterError, match="give seconds"):
        stream.append([TimedWord("left", float("nan"))])
    assert stream.append([TimedWord("left")], final=True).text == "we left"
