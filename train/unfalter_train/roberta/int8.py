"""RoBERTa's layers in 8 bits on LiteRT, which labels a corpus faster than Keras does on a CPU."""

import contextlib
import io
import os
from collections.abc import Callable

import keras
import numpy as np
import tensorflow as tf
from ai_edge_litert.interpreter import Interpreter
from numpy.typing import NDArray

from unfalter.cli.console import native_logs_hidden
from unfalter.errors import UnfalterError
from unfalter_train.data.packing import Arrays
from unfalter_train.model.layers import Tensor
from unfalter_train.roberta.network import Roberta
from unfalter_train.roberta.rows import ROW_PIECES


class Int8Roberta:
    """A copy of the network as it is now. Each piece's activations are scaled by themselves."""

    def __init__(
        self, network: Roberta, read: Callable[[Tensor, Tensor], Tensor], rows: int
    ) -> None:
        if keras.backend.backend() != "tensorflow":
            raise UnfalterError("teacher.int8 needs Keras on TensorFlow; set teacher.int8=false")
        self._pieces, self._places = network.pieces.numpy(), network.places.numpy()
        graph = tf.function(
            lambda vectors, texts: read(vectors, texts), autograph=False
        ).get_concrete_function(
            tf.TensorSpec((rows, ROW_PIECES, network.shape.width)),
            tf.TensorSpec((rows, ROW_PIECES), tf.int32),
        )
        with native_logs_hidden(), contextlib.redirect_stdout(io.StringIO()):
            converter = tf.lite.TFLiteConverter.from_concrete_functions([graph], tf.Module())
            converter.optimizations = [tf.lite.Optimize.DEFAULT]
            self._model = Interpreter(model_content=converter.convert(), num_threads=os.cpu_count())
            self._model.allocate_tensors()

    def predict_on_batch(self, batch: Arrays) -> NDArray[np.float32]:
        """What `read` gives for these rows."""
        model = self._model
        vectors, texts = (given["index"] for given in model.get_input_details())
        model.set_tensor(vectors, self._pieces[batch["ids"]] + self._places[batch["places"]])
        model.set_tensor(texts, batch["texts"])
        model.invoke()
        return np.asarray(model.get_tensor(model.get_output_details()[0]["index"]))
