"""The AMI meetings that have a disfluency layer, from the corpus's NXT annotations."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from unfalter.errors import UnfalterError
from unfalter.model.labels import FILLER, FLUENT, INTERREGNUM, MARKER, REPARANDUM
from unfalter.text.words import Token, tokenize
from unfalter_corpora.readers.archive import members
from unfalter_corpora.utterance import Corpus, Split, Utterance, from_labels

LICENCE = "CC-BY-4.0"
CREDIT = "AMI Meeting Corpus: Carletta et al. 2005"

# A series is one team's meetings, so no speaker is on both sides. All others are for training.
_HELD_OUT: dict[str, Split] = {"ES2006": "dev", "TS3006": "dev", "IS1009": "test"}
_FILE_NAME = re.compile(r"([A-Z]{2}\d{4})\w?\.\w\.(words|disfluency|dialog-act)\.xml")
_TYPES_FILE = "dsfl-types.xml"
_NITE = "{http://nite.sourceforge.net/}"
_ID = re.compile(r"id\((.*?)\)")

# `mistake`, `order` and `omiss` correct grammar, and `disrupt` is an abandoned stretch that
# Switchboard would leave unmarked: their words stay fluent.
_REPAIRS = {"repeat", "restart", "replace", "insert", "delete"}
_TERMS = {"hesit": FILLER, "eet": FILLER, "dm": MARKER, "sot": REPARANDUM, "stutter": REPARANDUM}


def read(path: Path, split: Split) -> Corpus:
    """One split, with an utterance for each dialogue act."""

    def wanted(name: str) -> bool:
        match = _FILE_NAME.fullmatch(name)
        return name == _TYPES_FILE or bool(match and _HELD_OUT.get(match[1], "train") == split)

    files = {Path(name).name: (name, data) for name, data in members(path, wanted)}

    def parse(name: str) -> Element:
        if name not in files:
            raise UnfalterError(f"{path} has no {name}; give AMI's manual annotations whole")
        try:
            return ElementTree.fromstring(files[name][1])
        except ElementTree.ParseError as error:
            raise UnfalterError(f"{files[name][0]} is not XML: {error}; unpack it again") from None

    types = {node.get(_NITE + "id", ""): node.get("name", "") for node in parse(_TYPES_FILE).iter()}
    utterances: list[Utterance] = []
    for speaker in (n.removesuffix(".disfluency.xml") for n in files if ".disfluency." in n):
        side = _Side(parse(f"{speaker}.words.xml"), types)
        try:
            side.label(parse(f"{speaker}.disfluency.xml"))
            utterances += side.utterances(parse(f"{speaker}.dialog-act.xml"), speaker)
        except KeyError as error:
            raise UnfalterError(
                f"{path}: {speaker} refers to {error}, which is missing; use one release of AMI"
            ) from None
    if not utterances:
        raise UnfalterError(f"{path} has no AMI {split} meetings with a disfluency layer")
    return Corpus("ami", split, LICENCE, CREDIT, utterances)


class _Side:
    """One speaker in one meeting. Positions count punctuation and sounds as well as words."""

    def __init__(self, words: Element, types: dict[str, str]) -> None:
        self._items, self._types = list(words), types
        self._positions = {item.get(_NITE + "id"): at for at, item in enumerate(self._items)}
        self._labels = [FLUENT] * len(self._items)

    def label(self, layer: Element) -> None:
        nodes = [(self._type(node), node) for node in layer.iter("dsfl")]
        repairs = [node for kind, node in nodes if kind in _REPAIRS]
        for kind, node in nodes:
            if kind in _TERMS:
                for at in self._covered(node):
                    self._labels[at] = _TERMS[kind]
        between: list[int] = []
        for repair in repairs:
            parts = {self._type(part): self._covered(part) for part in repair.findall("dsfl")}
            for at in parts.get("reparandum", []):
                self._labels[at] = REPARANDUM
            if parts.get("reparandum") and parts.get("reparans"):
                between += range(max(parts["reparandum"]) + 1, min(parts["reparans"]))
        for at in between:
            if self._labels[at] in (FILLER, MARKER):
                self._labels[at] = INTERREGNUM

    def utterances(self, acts: Element, speaker: str) -> Iterator[Utterance]:
        for act in acts:
            tokens: list[Token] = []
            labels = []
            for at in self._covered(act):
                item = self._items[at]
                # A spelled name is written L_C_D_.
                token = tokenize((item.text or "").replace("_", ""))
                if item.tag == "w" and token.key:
                    tokens.append(token._replace(cut_off=item.get("trunc") == "true"))
                    labels.append(self._labels[at])
                elif tokens:
                    tokens[-1] = tokens[-1].followed_by(token)
            if tokens:
                yield from_labels(tokens, labels, speaker)

    def _type(self, node: Element) -> str:
        for pointer in node.findall(_NITE + "pointer[@role='dsfl-type']"):
            return self._types[_ID.findall(pointer.get("href", ""))[0]]
        return ""

    def _covered(self, node: Element) -> list[int]:
        covered: list[int] = []
        for child in node.findall(_NITE + "child"):
            ends = [self._positions[name] for name in _ID.findall(child.get("href", ""))]
            covered += range(ends[0], ends[-1] + 1)
        return covered
