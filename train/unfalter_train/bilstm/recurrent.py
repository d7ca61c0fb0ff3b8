"""A bidirectional LSTM over rows that hold several sequences each."""

import keras
import numpy as np
from keras import ops

from unfalter_train.bilstm.crf import edges
from unfalter_train.model.layers import Tensor, dense

_GATES = 4  # input, forget, candidate, output, as Keras' own LSTM orders them


class BothWays(keras.layers.Layer):
    """Keras' own LSTM cannot start afresh within a row, and runs a loop for each direction."""

    def __init__(self, name: str, inputs: int, units: int) -> None:
        super().__init__(name=name)
        self.gates = dense("gates", inputs, 2 * _GATES * units)
        # The forget gates start open.
        self.gates.bias.assign(np.tile(np.repeat([0.0, 1.0, 0.0, 0.0], units), 2))
        self.cell = _Cell(units)
        self.loop = keras.layers.RNN(self.cell, return_sequences=True, name="loop")
        self.loop.build((None, None, _GATES * units + 1))
        self.built = True

    def call(self, x: Tensor, windows: Tensor) -> Tensor:
        """[rows, cells, 2 * units]: the forward states, then the backward ones.

        Each run of equal ids in `windows` is read as if it were alone.
        """
        forward, backward = (
            ops.concatenate([gates, 1 - edge[:, :, None]], axis=-1)
            for gates, edge in zip(ops.split(self.gates(x), 2, -1), edges(windows), strict=True)
        )
        forward, backward = ops.split(
            self.loop(ops.concatenate([forward, ops.flip(backward, 1)])), 2
        )
        return ops.concatenate([forward, ops.flip(backward, 1)], axis=-1)


class _Cell(keras.layers.Layer):
    """One step for the forward rows and, below them, the backward rows."""

    def __init__(self, units: int) -> None:
        super().__init__(name="cell")
        self.state_size, self.output_size = [units, units], units
        # One direction above the other, as a matrix, which is what Muon orthogonalises.
        self.kernel = self.add_weight(
            name="kernel",
            shape=(2 * units, _GATES * units),
            initializer=keras.initializers.TruncatedNormal(stddev=0.5 * units**-0.5),
        )
        self.built = True

    def call(self, inputs: Tensor, states: list[Tensor]) -> tuple[Tensor, list[Tensor]]:
        # The last input is 0 at a sequence's first step.
        output, memory = (state * inputs[:, -1:] for state in states)
        units = self.output_size
        kernels = ops.reshape(self.kernel, (2, units, -1))
        recurrent = ops.matmul(ops.reshape(output, (2, -1, units)), kernels)
        gates = inputs[:, :-1] + ops.reshape(recurrent, (-1, _GATES * units))
        write, keep, candidate, read = ops.split(gates, _GATES, axis=-1)
        memory = ops.sigmoid(keep) * memory + ops.sigmoid(write) * ops.tanh(candidate)
        output = ops.sigmoid(read) * ops.tanh(memory)
        return output, [output, memory]
