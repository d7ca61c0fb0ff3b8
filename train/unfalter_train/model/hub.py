"""Starting weights from a pre-trained model on the Hugging Face hub."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from unfalter.errors import UnfalterError
from unfalter.text.pieces import CONTINUATION, Vocabulary
from unfalter_train.model.encoder import Encoder
from unfalter_train.model.networks import Network
from unfalter_train.recipes.schema import EncoderConfig
from unfalter_train.roberta.network import Roberta

_KINDS = {"bert": "BERT", "roberta": "RoBERTa", "gpt2": "GPT-2"}
_SIMILAR_WORDS = 7
_LAYER_PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "merge": "attention.output.dense",
    "expand": "intermediate.dense",
    "contract": "output.dense",
}
_LAYER_NORMS = {
    "attention_norm": "attention.output.LayerNorm",
    "feed_forward_norm": "output.LayerNorm",
}


@dataclass(frozen=True)
class Pretrained:
    """A model's config, tokenizer and weights."""

    name: str
    config: Any
    tokenizer: Any
    weights: dict[str, NDArray[np.float32]]

    @classmethod
    def fetch(cls, name: str, kind: str = "bert") -> "Pretrained":
        """Download a model by its name on the hub, or read it from a folder."""
        import transformers

        try:
            config = transformers.AutoConfig.from_pretrained(name)
            tokenizer = transformers.AutoTokenizer.from_pretrained(name)
            weights = load_file(transformers.utils.cached_file(name, "model.safetensors"))
        except (OSError, ValueError) as error:
            raise UnfalterError(
                f"cannot get the pre-trained model {name} ({str(error).splitlines()[0]}); check "
                "the name and the network, or under [start] give a folder that holds it, or nothing"
            ) from None
        if config.model_type != kind:
            raise UnfalterError(f"{name} is a {config.model_type} model; name a {_KINDS[kind]}")
        prefix = "transformer." if kind == "gpt2" else f"{kind}."
        renamed = {
            key.removeprefix(prefix).replace("gamma", "weight").replace("beta", "bias"): value
            for key, value in weights.items()
        }
        return cls(name, config, tokenizer, renamed)

    def piece_vectors(self, vocabulary: Vocabulary) -> NDArray[np.float32]:
        """A vector for each of our pieces, pooled from its own pieces where it lacks ours."""
        table = self.weights["embeddings.word_embeddings.weight"]
        known = self.tokenizer.get_vocab()
        vectors = []
        for piece in vocabulary.pieces:
            parts = [piece]
            if piece not in known:
                parts = self.tokenizer.tokenize(piece.removeprefix(CONTINUATION))
            vectors.append(table[[known[part] for part in parts]].sum(axis=0) / len(parts) ** 0.5)
        return np.array(vectors, np.float32)

    def similar_words(self, words: Sequence[str]) -> dict[str, list[str]]:
        """For each of the words that is one of its pieces, the nearest of them with other stems."""
        spelled = self.tokenizer([" " + word for word in words], add_special_tokens=False)
        pairs = zip(words, spelled["input_ids"], strict=True)
        ids = {word: found[0] for word, found in pairs if len(found) == 1}
        whole, vectors = list(ids), self.weights["embeddings.word_embeddings.weight"]
        vectors = vectors[list(ids.values())]
        vectors = vectors - vectors.mean(axis=0)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        similar = {}
        for word, closeness in zip(whole, vectors @ vectors.T, strict=True):
            nearest = (whole[at] for at in np.argsort(-closeness)[: 2 * _SIMILAR_WORDS])
            others = [other for other in nearest if other[:3] != word[:3]]
            similar[word] = others[:_SIMILAR_WORDS]
        return similar

    def copy_embeddings(self, encoder: Network, vocabulary: Vocabulary) -> None:
        """Start the piece table from the top principal components of this model's."""
        vectors = self.piece_vectors(vocabulary)
        vectors -= vectors.mean(axis=0)
        components = np.linalg.svd(vectors, full_matrices=False)[2][: encoder.shape.width]
        reduced = vectors @ components.T
        table = encoder.pieces.numpy()
        table[: len(reduced), : len(components)] = reduced * table.std() / reduced.std()
        encoder.pieces.assign(table)

    def check_shape(self, shape: EncoderConfig) -> None:
        """Refuse a shape that cannot take all of this model's weights."""
        config = self.config
        needed = {
            "layers": config.num_hidden_layers,
            "width": config.hidden_size,
            "heads": config.num_attention_heads,
            "feed_forward": config.intermediate_size,
            "positions": "absolute",
            "norm": "post",
            "activation": config.hidden_act,
        }
        if config.model_type == "roberta":
            # Its top layers serve its own pre-training most, and may be left off.
            needed["layers"] = min(shape.layers, config.num_hidden_layers)
            needed |= {"vocabulary_size": config.vocab_size, "repeat_features": False}
        if wrong := [f"model.{k}={v}" for k, v in needed.items() if getattr(shape, k) != v]:
            raise UnfalterError(f"{self.name} has another shape; set {', '.join(wrong)}")

    def copy_encoder(self, encoder: Encoder, vocabulary: Vocabulary) -> None:
        """Start an encoder of the same shape from all of this model's weights."""
        theirs, ours, shape = self.weights, encoder.named_weights(), encoder.shape
        table = encoder.pieces.numpy()
        table[: len(vocabulary)] = self.piece_vectors(vocabulary)
        encoder.pieces.assign(table)
        # BERT's first position belongs to [CLS], which we do without.
        places = theirs["embeddings.position_embeddings.weight"][1 : shape.window_words + 1]
        encoder.places.assign(places + theirs["embeddings.token_type_embeddings.weight"][0])
        self._copy_layers(ours, shape)

    def copy_roberta(self, network: Roberta) -> None:
        """Start a RoBERTa from this one's weights."""
        theirs = self.weights
        network.pieces.assign(theirs["embeddings.word_embeddings.weight"])
        # Its positions count from after the id of its padding.
        places = theirs["embeddings.position_embeddings.weight"][self.config.pad_token_id + 1 :]
        kind = theirs["embeddings.token_type_embeddings.weight"][0]
        network.places.assign(places[: network.places.shape[0]] + kind)
        self._copy_layers(network.named_weights(), network.shape)

    def _copy_layers(self, ours: dict[str, Any], shape: EncoderConfig) -> None:
        theirs, norms = self.weights, {"norm": "embeddings.LayerNorm"}
        for index in range(shape.layers):
            mine, other = f"layer_{index}.", f"encoder.layer.{index}."
            norms |= {mine + name: other + part for name, part in _LAYER_NORMS.items()}
            for name, part in _LAYER_PARTS.items():
                ours[f"{mine}{name}.kernel"].assign(theirs[f"{other}{part}.weight"].T)
                ours[f"{mine}{name}.bias"].assign(theirs[f"{other}{part}.bias"])
            if shape.repeat_features:
                # Leave the pre-trained attention as it is until training says otherwise.
                ours[f"{mine}link_bias"].assign(np.zeros(ours[f"{mine}link_bias"].shape))
        for name, part in norms.items():
            ours[f"{name}.gain"].assign(theirs[f"{part}.weight"])
            ours[f"{name}.bias"].assign(theirs[f"{part}.bias"])
