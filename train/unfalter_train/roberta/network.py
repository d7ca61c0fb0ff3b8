"""RoBERTa's encoder with a label head, on rows that each hold several texts."""

from dataclasses import replace

import keras
import numpy as np
from keras import ops

from unfalter.model.labels import LABELS
from unfalter_train.model.layers import MASKED, Bfloat16Dense, Block, Norm, Tensor, dense
from unfalter_train.recipes.schema import Recipe
from unfalter_train.roberta.rows import ROW_PIECES


class Roberta(keras.layers.Layer):
    """Its embeddings and its lowest `train.frozen_layers` layers stay as they were pre-trained."""

    def __init__(self, recipe: Recipe, dropout: float = 0.0) -> None:
        super().__init__(name="roberta")
        self.shape, self.tokenizer_name = recipe.model, recipe.start.encoder
        width = self.shape.width

        def table(name: str, rows: int) -> keras.Variable:
            return self.add_weight(
                name=f"{name}_embedding", shape=(rows, width), initializer="zeros", trainable=False
            )

        self.pieces = table("piece", self.shape.vocabulary_size)
        self.places = table("place", ROW_PIECES)
        self.norm = Norm("norm", width)
        in_pieces = replace(self.shape, window_words=ROW_PIECES, context_words=ROW_PIECES)
        self.bfloat16 = recipe.train.bfloat16
        kind = Bfloat16Dense if self.bfloat16 else keras.layers.Dense
        self.blocks = [
            Block(f"layer_{index}", in_pieces, False, dropout, kind)
            for index in range(self.shape.layers)
        ]
        self.norm.trainable = False
        for frozen in self.blocks[: recipe.train.frozen_layers]:
            frozen.trainable = False
        self.label_head = dense("label_head", width, len(LABELS), 0.3)
        self.built = True

    def named_weights(self) -> dict[str, keras.Variable]:
        """The weights under the names that checkpoints use."""
        layers = {"norm": self.norm, "label_head": self.label_head}
        for block in self.blocks:
            parts = vars(block).items()
            layers |= {f"{block.name}.{k}": v for k, v in parts if isinstance(v, keras.Layer)}
        return {weight.name: weight for weight in (self.pieces, self.places)} | {
            f"{name}.{weight.name}": weight
            for name, layer in layers.items()
            for weight in layer.weights
        }

    def call(self, batch: dict[str, Tensor], training: bool = False) -> Tensor:
        """[rows, ROW_PIECES, 5] label logits. Pieces with equal `texts` ids see each other."""
        return self._logits(self._states(self.embed(batch), batch["texts"], training)[-1])

    def hidden(self, batch: dict[str, Tensor]) -> list[Tensor]:
        """The [rows * ROW_PIECES, width] states after each layer."""
        return self._states(self.embed(batch), batch["texts"], False)[1:]

    def embed(self, batch: dict[str, Tensor]) -> Tensor:
        """The sum of each piece's two embeddings."""
        pieces = ops.take(self.pieces, batch["ids"], axis=0)
        return pieces + ops.take(self.places, batch["places"], axis=0)

    def read(self, vectors: Tensor, texts: Tensor, hint_layer: int = 0) -> Tensor:
        """Each piece's label probabilities, and after them its state in `hint_layer`, if any."""
        states = self._states(vectors, texts, False)
        labels = ops.softmax(self._logits(states[-1]))
        if not hint_layer:
            return labels
        hints = ops.reshape(states[hint_layer], (-1, ROW_PIECES, self.shape.width))
        return ops.concatenate([labels, hints], axis=-1)

    def _states(self, vectors: Tensor, texts: Tensor, training: bool) -> list[Tensor]:
        states = [self.norm(ops.reshape(vectors, (-1, self.shape.width)))]
        mask = ops.where(texts[:, None, :, None] == texts[:, None, None, :], 0.0, MASKED)
        for block in self.blocks:
            states.append(block.within_rows(states[-1], mask, training))
        return states

    def _logits(self, states: Tensor) -> Tensor:
        return ops.reshape(self.label_head(states), (-1, ROW_PIECES, len(LABELS)))

    def cross_entropy(self, batch: dict[str, Tensor], training: bool) -> Tensor:
        """The mean over words. Only a word's first piece has a target."""
        targets = batch["targets"]
        entropy = -ops.sum(targets * ops.log_softmax(self(batch, training=training)))
        return entropy / ops.maximum(ops.sum(targets), np.float32(1))
