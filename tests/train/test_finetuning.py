"""Training on a user's own data, and the fine-tuning guide as it stands on the page."""

import csv
import json
import os
import re
import shlex

import numpy as np
import pytest
from keras import ops

from support import MEETING, MODELS, ROOT, assert_refused, run
from unfalter import Cleaner
from unfalter.model.labels import FLUENT, INTERREGNUM, MARKER, REPARANDUM
from unfalter.model.model_file import locate
from unfalter.text.words import Token
from unfalter_corpora import excerpt
from unfalter_corpora.readers import swda
from unfalter_corpora.utterance import from_labels
from unfalter_train.data.batches import Batches
from unfalter_train.data.examples import Deck, Example
from unfalter_train.data.inputs import gather
from unfalter_train.loop.anchor import Anchor
from unfalter_train.loop.finetuning import FineTuning
from unfalter_train.model.checkpoint import BEST, Checkpoint
from unfalter_train.model.checkpoint_tagger import restore_encoder
from unfalter_train.recipes import recipe_file
from unfalter_train.recipes.adaptation import adapted
from unfalter_train.recipes.schema import Examples
from unfalter_train.teaching.live_teacher import LiveTeacher

GUIDE = (ROOT / "docs" / "fine-tuning.md").read_text()
# What this editor cuts, and no bundled model does.
HOUSE_STYLE = ("so", "and", "but", "okay", "just", "like", "well", "yeah")


def write_pairs(path, utterances, also_cut=()):
    rows = []
    for each in utterances:
        words = [token.key for token in each.tokens]
        fluent = [word for word, label in zip(words, each.labels, strict=True) if label == FLUENT]
        rows.append([" ".join(words), " ".join(word for word in fluent if word not in also_cut)])
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("verbatim", "edited"), *rows])
    return path


@pytest.fixture
def toy_pairs(toy_corpus, tmp_path):
    return write_pairs(tmp_path / "pairs.csv", swda.read(toy_corpus, "train").scored()[:100])


def test_the_guide_goes_from_pairs_to_a_better_model_file(tmp_path):
    speech = [each for each in excerpt.read().scored() if len(each) > 3][:200]
    write_pairs(tmp_path / "pairs.csv", speech, HOUSE_STYLE)
    with (tmp_path / "pairs.csv").open("a") as file:
        file.write(re.search(r"```csv\n(.*?)```", GUIDE, re.DOTALL)[1])
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "no hub")}
    printed = {}
    for heard, line in re.findall(r'^(?:echo "(.*)" \| )?unfalter (.*)', GUIDE, re.MULTILINE):
        command, *arguments = shlex.split(line)
        arguments += ["--set", "train.epochs=6"] * (command == "finetune")
        done = run(command, *arguments, stdin=heard, cwd=tmp_path, env=offline)
        assert done.returncode == 0, done.stderr
        printed[command] = done.stdout
    assert printed["clean"].strip().endswith("the dose is ten milligrams")
    child, parent = Checkpoint.load(tmp_path / "runs" / "mine"), Checkpoint.load("open")
    before, after = (child.about["fine_tuning"][when]["f1"] for when in ("before", "after"))
    assert after > before + 0.05
    assert re.search(rf"F1 +{before:.3f} +{after:.3f}", printed["finetune"])
    for credit in ("Clinic calls: Acme", *parent.about["credits"]):
        assert credit in printed["inspect"]
    cleaner = Cleaner(model=tmp_path / "mine.tflite")
    assert cleaner.clean("we we left").text == "we left"
    assert cleaner.clean("fifty no fifteen milligrams").text == "fifteen milligrams"
    report = json.loads((tmp_path / "runs" / "mine" / "comparison.json").read_text())
    yours = report["lines"]["yours"]
    assert yours["after"]["right"] > yours["before"]["right"]
    assert report["changed_lines"][0]["heard"] in printed["finetune"]
    assert "changed_lines" not in child.about["fine_tuning"]


def test_a_model_of_any_shape_keeps_its_policy_and_passes_on_its_licence(
    tiny_run, toy_pairs, tmp_path
):
    arguments = ["--model", tiny_run, "--licence", "Acme's own", "--set", "train.epochs=1"]
    done = run("finetune", "--data", toy_pairs, "-o", tmp_path / "run", "--json", *arguments)
    report, parent = json.loads(done.stdout), Checkpoint.load(tiny_run)
    child = Checkpoint.load(report["checkpoint"])
    assert (child.recipe.model, child.policy) == (parent.recipe.model, parent.policy)
    assert child.about["licences"] == ["Acme's own", "Apache-2.0", "CC-BY-NC-SA-3.0"]
    assert report["utterances"] == 20
    assert min(report[when]["f1"] for when in ("before", "after")) > 0.8


def test_the_starting_model_labels_the_markers_that_pairs_leave_in():
    speech = [each for each in excerpt.read().scored() if MARKER in each.labels]
    deck = Deck([Example.of(each) for each in speech], Examples(run_together=0), (0, 0))
    were_markers = [example.targets[:, MARKER] == 1 for example in deck.examples]
    for example, at in zip(deck.examples, were_markers, strict=True):
        example.targets[at, FLUENT], example.targets[at, MARKER] = 1, 0
    FineTuning(Checkpoint.load("default"), []).keep_markers(deck)
    targets = [
        row for e, at in zip(deck.examples, were_markers, strict=True) for row in e.targets[at]
    ]
    assert sum(row[MARKER] for row in targets) > 0.3 * len(targets)
    assert [row.sum() for row in targets] == pytest.approx([1] * len(targets))


def test_the_starting_model_finds_the_editing_phrase_in_a_cut():
    words = ["meet", "on", "monday", "my", "mistake", "friday", "at", "four"]
    labels = [REPARANDUM if 2 <= at <= 4 else FLUENT for at in range(len(words))]
    example = Example.of(from_labels(list(map(Token, words)), labels))
    FineTuning(Checkpoint.load("default"), []).split_cuts(Deck([example], Examples(), (0, 0)))
    assert example.labels[2:5] == [REPARANDUM, INTERREGNUM, INTERREGNUM]
    assert example.targets[:, FLUENT].tolist() == [label == FLUENT for label in labels]
    assert example.targets.sum(axis=1) == pytest.approx(1)


def test_an_anchor_gives_a_copy_of_itself_nothing_to_learn(tiny_run, toy_pairs):
    settings = [f"start.checkpoint={tiny_run}", "data.own.teacher=1", "data.dictations.weight=0"]
    recipe = adapted(
        recipe_file.load("finetune", [*settings, "data.rehearsal.weight=0"]), toy_pairs
    )
    inputs = gather(recipe, toy_pairs)
    teacher = inputs.live_teacher
    batch = Batches(recipe, inputs.vocabulary, inputs.decks, inputs.usage, teacher).next(0)
    own = np.asarray(ops.softmax(restore_encoder(inputs.parent)(batch)[0]))
    trained_on = (batch["full"] + batch["prefix"]) > 0
    anchored, whole = (
        np.abs(np.asarray(kind(teacher, recipe)(batch, None)[0]) - own)[trained_on].max()
        for kind in (Anchor, LiveTeacher)
    )
    assert recipe.is_anchored
    assert anchored < 1e-5 < 0.1 < whole
    assert not recipe_file.changed(recipe, ["teacher.checkpoint=open"]).is_anchored


def test_the_rehearsal_yields_to_a_word_that_is_always_cut(tmp_path):
    lines = [f"[ so + ] we [ saw + saw ] [ uh + ] {word}\n" for word in sorted(set(MEETING[:40]))]
    (tmp_path / "a.txt").write_text("".join(line for line in lines if "] so" not in line))
    recipe = recipe_file.load("finetune", ["data.rehearsal.weight=0"])
    deck = gather(adapted(recipe, tmp_path / "a.txt"), tmp_path / "a.txt").decks["dictations"]
    rehearsed = {token.key for example in deck.examples for token in example.tokens}
    assert rehearsed & {"so", "saw", "uh"} == {"saw", "uh"}


def test_a_recipe_for_swda_takes_a_file_in_its_place(tiny_recipe, toy_pairs):
    inputs = gather(adapted(recipe_file.load(str(tiny_recipe)), toy_pairs), toy_pairs)
    learned = {example.tokens for example in inputs.decks["own"].examples}
    assert (len(learned), len(inputs.dev)) == (80, 20)
    assert not learned & {each.tokens for each in inputs.dev}


def test_a_threshold_that_is_set_leaves_the_others_inherited(toy_pairs):
    path = MODELS / "switchboard.safetensors"
    settings = [f"start.checkpoint={path}", "decode.disfluent_threshold=0.7"]
    recipe = adapted(recipe_file.load("finetune", settings), toy_pairs)
    parent = Checkpoint.load(path)
    assert recipe.policy.disfluent_threshold == 0.7
    assert recipe.policy.wait_threshold == parent.policy.wait_threshold
    assert recipe.loss.threshold == parent.recipe.loss.threshold != 0.5


def test_an_inherited_caution_is_raised_unless_it_is_set_or_the_format_is_old(toy_pairs):
    def caution(recipe, *settings):
        return adapted(recipe_file.load(str(recipe), settings), toy_pairs).policy.caution

    assert caution("finetune") == 0.6
    assert caution("finetune", "decode.caution=0.3") == 0.3
    assert caution("finetune", f"start.checkpoint={MODELS / 'open-format-1.safetensors'}") == 0.5
    assert caution(ROOT / "tests" / "released" / "files" / "finetune-recipe.toml") == 0.5


@pytest.mark.parametrize("command", [["train"], ["finetune", "--model", "default"]])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[ a + a ]\n[ b +", "a.txt, line 2: unbalanced brackets"),
        ("a filler\nb fluent\nc filer", "a.txt, line 3: unknown label 'filer'"),
        ("", "a.txt, line 1: the set is empty"),
        ("we all left\nthey all stayed", "a.txt, line 1 to 2: no disfluency"),
        ("[ a + a ] b\n{F uh } a b", "a.txt, line 1 to 2: too few different disfluent"),
    ],
)
def test_bad_data_is_named_before_anything_is_written(tmp_path, command, text, cause):
    (tmp_path / "a.txt").write_text(text)
    assert_refused(run(*command, "--data", tmp_path / "a.txt", "-o", tmp_path / "run"), cause)
    assert not (tmp_path / "run").exists()


def test_a_converted_model_is_not_called_damaged(toy_pairs, tmp_path):
    done = run("finetune", "--data", toy_pairs, "--model", locate("default"), "-o", tmp_path / "a")
    assert_refused(done, "is a converted model, and a checkpoint is needed")


def test_the_starting_model_is_the_teacher_unless_another_is_named():
    def teacher(recipe, *settings):
        return recipe_file.load(str(recipe), ["start.checkpoint=X", *settings]).teacher.checkpoint

    assert teacher("finetune") == "X"
    assert teacher("finetune", "teacher.checkpoint=Y") == "Y"
    assert teacher(ROOT / "tests" / "released" / "files" / "finetune-recipe.toml") == "open"


def test_a_run_cannot_replace_the_model_that_it_starts_from(tiny_run, toy_pairs):
    before = (tiny_run / BEST).read_bytes()
    done = run("finetune", "--data", toy_pairs, "--model", tiny_run, "-o", tiny_run, "--overwrite")
    assert_refused(done, "holds the model to start from")
    assert (tiny_run / BEST).read_bytes() == before
