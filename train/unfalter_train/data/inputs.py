"""All that a recipe needs from outside, gathered before any training starts."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from unfalter.errors import UnfalterError
from unfalter.text.pieces import Vocabulary
from unfalter_corpora import dictations, labelled
from unfalter_corpora.generation import lookalikes
from unfalter_corpora.generation.usage import Usage
from unfalter_corpora.readers import gutenberg, plain_text
from unfalter_corpora.readers.by_name import READERS, find
from unfalter_corpora.utterance import Corpus, Utterance
from unfalter_train.data.examples import Deck, Example
from unfalter_train.data.house_style import always_cut, without
from unfalter_train.data.own_sets import OwnSets, load_own_sets
from unfalter_train.data.provenance import Origin, check_open, inherited
from unfalter_train.data.selection import selected
from unfalter_train.data.vocabulary import build_vocabulary
from unfalter_train.imitation.writer import Writer
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.model.hub import Pretrained
from unfalter_train.recipes.schema import Recipe, Source
from unfalter_train.teaching.doubts import doubted
from unfalter_train.teaching.kept_labels import Labeller
from unfalter_train.teaching.mining import hardest
from unfalter_train.teaching.recombination import recombined
from unfalter_train.teaching.remixing import remixed

_SWAPPABLE_WORDS = 12_000


@dataclass(frozen=True)
class RunInputs:
    """The data, the vocabulary and the starting weights of a run."""

    decks: dict[str, Deck]
    dev: list[Utterance]
    dev_name: str
    vocabulary: Vocabulary
    usage: Usage
    parent: Checkpoint | None
    pretrained: Pretrained | None
    provenance: dict[str, Any]
    """The licences and credits that pass to the model."""
    fingerprint: str
    """Differs if the data does, so that a run is not resumed on another corpus."""
    live_teacher: Checkpoint | None = None
    imitated: Sequence[str] = ()
    """Utterances that were written in the manner of the first corpus."""


def gather(recipe: Recipe, data: Path, own: OwnSets | None = None) -> RunInputs:
    """Read the corpora under `data`, and fetch what `[start]` and `[teacher]` name.

    `own` is for a caller that has already loaded the user's sets.
    """
    own = load_own_sets(recipe, data) if own is None else own
    sources = {name: source for name, source in recipe.data.items() if source.weight}
    paths = {name: _locate(data, name, source, len(sources)) for name, source in sources.items()}
    parent = Checkpoint.load(recipe.start.checkpoint) if recipe.start.checkpoint else None
    if parent and parent.recipe.network != recipe.network:
        raise UnfalterError(
            f"{recipe.start.checkpoint} has another shape; use its recipe's architecture, "
            "[model] and [bilstm]"
        )
    teacher, judge = _teacher(recipe), _judge(recipe)
    corpora = {
        name: _licensed(own[name].corpus("train"), sources[name])
        if name in own
        else _read(name, sources[name], path, recipe)
        for name, path in paths.items()
    }
    first = next(iter(sources))
    dev = own[first].corpus("dev") if first in own else _read_dev(sources[first], paths[first])
    hub_name = recipe.start.encoder or recipe.start.embeddings
    origins = _origins(recipe, corpora, parent, teacher, judge)
    if recipe.open:
        check_open(origins)
    kind = "roberta" if recipe.architecture == "roberta" else "bert"
    pretrained = Pretrained.fetch(hub_name, kind) if hub_name and not parent else None
    if pretrained and recipe.start.encoder:
        pretrained.check_shape(recipe.model)

    texts = {name: selected(corpus.utterances, sources[name]) for name, corpus in corpora.items()}
    for name in (name for name, source in sources.items() if source.yields):
        texts[name] = without(always_cut(texts[first]), texts[name])
    if empty := [name for name, utterances in texts.items() if not utterances]:
        raise UnfalterError(
            f"data.{empty[0]} selects no sentence; loosen it, or set its weight to 0"
        )
    # What joins late has no say in these, so it can be labelled while the run is under way.
    early = {name: utterances for name, utterances in texts.items() if not sources[name].joins}
    vocabulary = parent.vocabulary if parent else _vocabulary(recipe, early)
    usage = _usage(early, pretrained if recipe.model.marks else None)

    live = recipe.teacher.live
    labeller = _labeller(recipe, teacher, texts[first]) if teacher and not live else None
    doubter = judge and Labeller(judge, Path(recipe.teacher.labels))
    decks = {}
    for index, (name, source) in enumerate(sources.items()):
        examples = [Example.of(utterance) for utterance in texts[name]]
        if parent and source.hardest < 1:
            parent.require_bert("choose the hardest examples")
            own_labels = Labeller(parent, Path(recipe.teacher.labels))
            examples = hardest(own_labels, name, examples, source.hardest)
        if doubter and source.doubted < 1:
            examples = doubted(doubter, name, examples, recipe, usage)
        elif source.remixed_words:
            examples = remixed(name, examples, recipe, usage)
        if labeller and source.recombined_words:
            examples = recombined(labeller, name, examples, recipe, usage)
        elif labeller and source.teacher:
            examples = labeller.blend(name, examples, source.teacher)
        decks[name] = Deck(examples, recipe.examples, (recipe.train.seed, index))
    imitated = []
    if recipe.imitation.share:
        imitated = Writer(recipe.imitation, texts[first], Path(recipe.teacher.labels)).utterances()
    sizes = [(name, len(deck.examples), deck.words) for name, deck in decks.items()]
    return RunInputs(
        decks,
        dev.scored(),
        dev.scored_name,
        vocabulary,
        usage,
        parent,
        pretrained,
        inherited(origins),
        hashlib.sha256(repr((sizes, vocabulary.pieces)).encode()).hexdigest(),
        teacher if live else None,
        imitated,
    )


def _teacher(recipe: Recipe) -> Checkpoint | None:
    config = recipe.teacher
    if not config.live and not any(s.teacher and s.weight for s in recipe.data.values()):
        return None
    teacher = Checkpoint.load(config.checkpoint)
    if teacher.recipe.architecture != "roberta":
        teacher.require_bert("teach inside the training step" if config.live else "teach")
        if config.int8 or recipe.kept_hint_layer:
            raise UnfalterError(
                f"{config.checkpoint} is not a RoBERTa; set teacher.int8=false, and for hints "
                "teacher.live=true"
            )
    if config.live and config.int8:
        raise UnfalterError("a live teacher cannot run in 8 bits; set teacher.int8=false")
    layers = teacher.recipe.model.layers - teacher.recipe.model.causal_layers
    if config.hints and config.hint_layer > layers:
        raise UnfalterError(
            f"{config.checkpoint} has {layers} bidirectional layers; lower teacher.hint_layer"
        )
    return teacher


def _judge(recipe: Recipe) -> Checkpoint | None:
    if not any(source.doubted < 1 and source.weight for source in recipe.data.values()):
        return None
    judge = Checkpoint.load(recipe.teacher.judge)
    judge.require_bert("judge what is doubtful")
    return judge


def _labeller(recipe: Recipe, teacher: Checkpoint, first: list[Utterance]) -> Labeller:
    config, layer = recipe.teacher, recipe.kept_hint_layer
    sample = map(Example.of, first)
    return Labeller(teacher, Path(config.labels), config.int8, layer, sample)


def _locate(data: Path, name: str, source: Source, count: int) -> Path:
    if source.reader == "labelled":
        return labelled.locate(data, source.path)
    if source.reader == "dictations":
        return dictations.FOLDER
    path = find(data, source.path or source.reader)
    if path == data and count > 1 and source.reader != "lookalikes":
        raise UnfalterError(
            f"no {source.path or source.reader} in {data}; put that corpus there, or leave it "
            f"out with --set data.{name}.weight=0"
        )
    return path


def _read(name: str, source: Source, path: Path, recipe: Recipe) -> Corpus:
    if source.reader == "text":
        return Corpus(name, "train", source.licence, source.credit, plain_text.read(path))
    if source.reader == "dictations":
        return dictations.bundled("train", source.path)
    if source.reader == "gutenberg":
        return gutenberg.read(path, "train")
    if source.reader == "lookalikes":
        return lookalikes.generate(recipe.train.seed, kinds=source.kinds.split())
    return READERS[source.reader](path, "train")


def _read_dev(source: Source, path: Path) -> Corpus:
    if source.reader == "dictations":
        return dictations.bundled("dev")
    return READERS[source.reader](path, "dev")


def _licensed(own: Corpus, source: Source) -> Corpus:
    """A user's set, under the recipe's terms unless its files state their own."""
    return own if own.licence else replace(own, licence=source.licence, credit=source.credit)


def _vocabulary(recipe: Recipe, texts: dict[str, list[Utterance]]) -> Vocabulary:
    """Count each corpus's words by how often training will meet them."""
    counts: dict[str, float] = defaultdict(float)
    for name, utterances in texts.items():
        seen = Counter(token.key for utterance in utterances for token in utterance.tokens)
        words = seen.total()
        for key, count in seen.items():
            counts[key] += count * recipe.data[name].weight / words
    # A RoBERTa has its own pieces, so its checkpoint holds the fewest of ours.
    is_unused = recipe.architecture == "roberta"
    return build_vocabulary(counts, 128 if is_unused else recipe.model.vocabulary_size)


def _usage(texts: dict[str, list[Utterance]], pretrained: Pretrained | None) -> Usage:
    usage = Usage((each.tokens for utterances in texts.values() for each in utterances), {})
    if pretrained:
        common = [key for key, _ in usage.counts.most_common(_SWAPPABLE_WORDS) if key.isalpha()]
        usage.similar = pretrained.similar_words(common)
    return usage


def _origins(
    recipe: Recipe,
    corpora: dict[str, Corpus],
    parent: Checkpoint | None,
    teacher: Checkpoint | None,
    judge: Checkpoint | None,
) -> list[Origin]:
    origins = [
        Origin(f"data.{name}", [corpus.licence], [corpus.credit])
        for name, corpus in corpora.items()
        if recipe.data[name].reader != "lookalikes"
    ]
    ancestors = {"start.checkpoint": parent, "teacher.checkpoint": teacher, "teacher.judge": judge}
    for key, ancestor in ancestors.items():
        if ancestor:
            origins.append(Origin(key, ancestor.about["licences"], ancestor.about["credits"]))
    if not parent and (hub_name := recipe.start.encoder or recipe.start.embeddings):
        origins.append(_pretrained_origin("start", hub_name, recipe.start.licence))
    if (imitation := recipe.imitation).share:
        origins.append(_pretrained_origin("imitation", imitation.model, imitation.licence))
    return origins


def _pretrained_origin(key: str, model: str, licence: str) -> Origin:
    return Origin(key, [licence], [f"Pre-trained weights: {Path(model).name}"])
