"""A checkpoint as a TFLite graph with one signature, which takes one word."""

import contextlib
import io
import tempfile
from collections.abc import Sequence

import tensorflow as tf

from unfalter.model.model_file import Geometry, ModelFile
from unfalter.text.pieces import PIECES_PER_WORD
from unfalter_convert import four_bit
from unfalter_convert.folding import Folded
from unfalter_convert.schedule import reschedule
from unfalter_convert.step import Step
from unfalter_convert.targets import Quantization
from unfalter_train.data.packing import Arrays
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.model.checkpoint_tagger import restore_encoder
from unfalter_train.model.layers import MASKED
from unfalter_train.recipes import recipe_file

SIGNATURE = "unfalter_step"
# An integer score shares its range with the mask, so the mask goes no further down than it must.
_INTEGER_MASK = -32.0


def export(
    checkpoint: Checkpoint, quantization: Quantization, calibration: Sequence[Arrays] = ()
) -> ModelFile:
    """Convert a checkpoint. The result is not yet verified, so it carries no scores.

    `full-int8` takes its activations' ranges from the inputs in `calibration`.
    """
    shape = checkpoint.recipe.model
    geometry = Geometry(shape.causal_layers, shape.width, shape.context_words, shape.window_words)
    about = {
        "quantization": quantization,
        "parameters": restore_encoder(checkpoint).count_params(),
        "licences": checkpoint.about["licences"],
        "credits": checkpoint.about["credits"],
        "trained_words": checkpoint.about["trained_words"],
        "recipe": recipe_file.to_table(checkpoint.recipe),
    }
    step = Step(Folded(checkpoint), _INTEGER_MASK if quantization == "full-int8" else MASKED)
    graph = _flatbuffer(step, _inputs(geometry, shape.flags), quantization, calibration)
    return ModelFile(
        graph, checkpoint.vocabulary, geometry, checkpoint.policy, about, shape.format_version
    )


def _inputs(geometry: Geometry, flags: int) -> dict[str, tf.TensorSpec]:
    window, context = geometry.window_words, geometry.context_words
    shapes = {
        "pieces": ((PIECES_PER_WORD,), tf.int32),
        "flags": ((flags,), tf.float32),
        "links": ((window, context), tf.int32),
        "states": ((window - 1, geometry.width), tf.float32),
        "present": ((window,), tf.int32),
        "ended": ((1,), tf.float32),
    }
    if geometry.causal_layers:
        shapes["cache"] = ((context - 1, 2 * geometry.causal_layers, geometry.width), tf.float32)
    return {name: tf.TensorSpec(shape, kind, name) for name, (shape, kind) in shapes.items()}


def _flatbuffer(
    step: Step,
    inputs: dict[str, tf.TensorSpec],
    quantization: Quantization,
    calibration: Sequence[Arrays],
) -> bytes:
    function = tf.function(lambda **given: step(given), autograph=False)
    signature = function.get_concrete_function(**inputs)
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        tf.saved_model.save(tf.Module(), folder, signatures={SIGNATURE: signature})
        converter = tf.lite.TFLiteConverter.from_saved_model(folder)
        if quantization not in ("float32", "int4"):
            converter.optimizations = [tf.lite.Optimize.DEFAULT]
        if quantization == "float16":
            converter.target_spec.supported_types = [tf.float16]
        if quantization == "full-int8":
            converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]
            converter.representative_dataset = lambda: iter(calibration)
        per_tensor = quantization != "int8-channel"
        converter._experimental_disable_per_channel = per_tensor
        converter._experimental_disable_per_channel_quantization_for_dense_layers = per_tensor
        graph = reschedule(bytes(converter.convert()))
    return four_bit.quantize(graph) if quantization == "int4" else graph
