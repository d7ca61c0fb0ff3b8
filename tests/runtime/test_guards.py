"""Each guard, against a tagger that would remove every word: what is left is what they keep."""

import pytest

from support import Spelled, sure
from unfalter import Cleaner
from unfalter.model.model_file import ModelFile, locate

VOCABULARY = ModelFile.read(locate("default")).vocabulary


class MarksAll(Spelled):
    """Markers are judged one by one, so a guard that keeps one keeps no other with it."""

    vocabulary = VOCABULARY

    def row(self, key, at, stop):
        return sure("marker")


def guarded(text, keep=()):
    words = Cleaner(MarksAll(), "all", keep=keep).clean(text).words
    assert all(word.removed == (word.guard is None) for word in words)
    return [(word.text, word.guard) for word in words if word.guard]


@pytest.mark.parametrize(
    ("guard", "text", "kept"),
    [
        ("number", "call me on five five five uh one two", "five five five one two"),
        ("number", "it is room two oh two", "two oh two"),
        ("number", "the score was 4 4 in twenty twenty", "4 4 twenty twenty"),
        ("number", "we grew three point three three percent", "three point three three"),
        ("number", "one one of them has two kids", ""),
        ("number", "Oh, two of them", ""),
        ("spelling", "that is a n n a with an e", "a n n a"),
        ("spelling", "take gate B B seven", "B B"),
        ("spelling", "it takes two A A batteries", "A A"),
        ("spelling", "i i have a a dog", ""),
        ("spelling", "yes b b but can you s- s- send it", ""),
        ("unit", "we need 12 mm pipe and a six mm bit", "mm mm"),
        ("unit", "it is in mm and the battery is 100 Ah", "mm Ah"),
        ("unit", "mm we have six, mm, or so", ""),
        ("acronym", "she works in the ER, er, at UM", "ER, UM"),
        ("verb", "we err on the side of, err, caution", "err"),
        ("acronym", "SHE WORKS, UM, AT HOME", ""),
        ("acronym", "tell your IT desk and the US US office of the NATO plan", "your the"),
        ("acronym", "TELL THE US OFFICE", ""),
        ("answer", "Uh-huh, mm-hmm, uh oh, that is it", "Uh-huh, mm-hmm, uh oh,"),
        ("answer", "uh uh that is uh, oh, it", ""),
        (
            "code",
            "go to um https://um.example/a or ann@example.org",
            "https://um.example/a ann@example.org",
        ),
        ("code", "then set x = x + y here", "x = x + y"),
        ("code", "then run `make make uh` with --force in ./src", "`make make uh` --force ./src"),
        ("code", "it is at john dot john um today", "john dot john"),
        ("code", "i - i think ... so", ""),
        ("code", "it is \u2116 5 and about \u00a7 it", "\u2116 \u00a7"),
        ("name", "we flew from New York, New York to Bora Bora", "New York, New York Bora Bora"),
        ("name", "The The man met John, uh, John Smith", ""),
        ("note", 'he says "um" a lot [both laugh] you see', '"um" [both laugh]'),
        ("note", "Dr Ann Lee: we left\nSpeaker 2: we left", "Dr Ann Lee: Speaker 2:"),
    ],
)
def test_a_guard_keeps_its_kind_and_no_more(guard, text, kept):
    assert guarded(text) == [(word, guard) for word in kept.split()]


@pytest.mark.parametrize(
    "text",
    [
        "Ich komme um acht Uhr, weil er er ist.",
        "Comprei um livro para um amigo.",
        "Um momento.",
        "Vous vous trompez de porte.",
        "Er is er maar een over.",
        "Poco a poco se va lejos. Eh?",
        "Det er det, han vil have.",
        "Piano piano si arriva.",
        "Yava\u015f yava\u015f geliyorum.",
        "\u0414\u0430 \u0434\u0430, \u044f \u0437\u043d\u0430\u044e.",
        "\u0927\u0940\u0930\u0947 \u0927\u0940\u0930\u0947",
        "hati hati di jalan",
        "Oh, meu Deus.",
        "Ah, merci.",
        "No, no, bitte.",
    ],
)
def test_other_languages_pass_through(text):
    assert {guard for _, guard in guarded(text)} == {"language"}
    assert len(guarded(text)) == len(text.split())


@pytest.mark.parametrize(
    "text",
    [
        "um",
        "Um, Kubernetes.",
        "we had um tiramisu and a caf\u00e9 latte in Los Angeles",
        "the patient has uh tachycardia dyspnoea and edema",
        "uh no no",
    ],
)
def test_english_with_rare_words_is_still_cleaned(text):
    assert guarded(text) == []


def test_each_sentence_has_its_own_language():
    kept = guarded("We have all of it. Eu tenho um carro novo. So that is all we have.")
    assert [word for word, _ in kept] == ["Eu", "tenho", "um", "carro", "novo."]


def test_listed_words_and_phrases_match_in_any_case():
    kept = guarded("Like, you know, you do don\u2019t", keep=["like", "You know", "don't", " "])
    assert kept == [(word, "keep") for word in ("Like,", "you", "know,", "don\u2019t")]


def test_the_result_has_the_label_the_decision_and_the_guard():
    words = Cleaner(keep=["uh"]).clean("we uh um left").to_dict()["words"]
    assert 0.5 < words[1].pop("confidence") <= 1
    assert words[1] == {
        "text": "uh",
        "label": "filler",
        "removed": False,
        "state": "committed",
        "guard": "keep",
    }
    assert words[2]["removed"]
    assert "guard" not in words[2]
    with pytest.raises(TypeError, match="list"):
        Cleaner(keep="uh")
