"""Weights in four bits."""

import numpy as np
import pytest
from ai_edge_litert.interpreter import Interpreter
from ai_edge_litert.schema_py_generated import Model, TensorType

from support import assert_refused, run
from unfalter.model.litert import LiteTagger
from unfalter.model.model_file import ModelFile
from unfalter_bench.accuracy.cleaning import Cleaning
from unfalter_bench.dictation.scores import STYLES, clean_lines, summary
from unfalter_convert import targets
from unfalter_convert.rounding import round_rows
from unfalter_corpora import dictations


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    path = tmp_path_factory.mktemp("int4") / "small.tflite"
    done = run("convert", "default", "-o", path, "--target", "litert", "--quantization", "int4")
    assert done.returncode == 0, done.stderr
    return path


def test_the_default_fits_two_megabytes_and_cleans_as_int8_does(small):
    assert small.stat().st_size <= 2_000_000
    dev = dictations.read_split(dictations.FOLDER, "dev")
    four, eight = (
        summary(clean_lines(Cleaning(LiteTagger.load(model)), dev)) for model in (small, "default")
    )
    for style in STYLES:
        for score in ("right", "harmed"):
            assert four[style][score] == pytest.approx(eight[style][score], abs=0.01)


def test_every_large_matrix_is_packed_and_aligned_with_a_scale_a_row(small):
    content = ModelFile.read(small).graph
    model = Model.GetRootAs(content)
    graph, start = model.Subgraphs(0), np.frombuffer(content, np.uint8).ctypes.data
    tensors = map(graph.Tensors, range(graph.TensorsLength()))
    packed = [tensor for tensor in tensors if tensor.Type() == TensorType.INT4]
    # Four in each layer, the pieces, and the two tables of links.
    assert len(packed) == 4 * 12 + 3
    for tensor in packed:
        rows, columns = tensor.ShapeAsNumpy()
        data = model.Buffers(tensor.Buffer()).DataAsNumpy()
        assert (len(data), (data.ctypes.data - start) % 16) == (rows * columns // 2, 0)
        assert tensor.Quantization().ScaleLength() == rows
        assert not tensor.Quantization().ZeroPointAsNumpy().any()


def test_xnnpack_still_runs_it_as_one_partition(small):
    interpreter = Interpreter(model_path=str(small))
    interpreter.allocate_tensors()
    names = [op["op_name"] for op in interpreter._get_ops_details()]
    assert names.count("DELEGATE") == 1


@pytest.mark.parametrize("target", ["tflite-2.14", "tflite-2.16"])
def test_a_target_that_cannot_run_it_is_refused(small, tmp_path, target):
    arguments = ["-o", tmp_path / "a.tflite", "--quantization", "int4", "--target", target]
    assert_refused(run("convert", "default", *arguments), "--target litert")
    assert targets.check_graph(ModelFile.read(small).graph, "litert") == "2.18.0"


def test_rounding_clips_an_outlier_and_keeps_a_row_of_zeros():
    matrix = np.random.default_rng(0).normal(size=(8, 512)).astype(np.float32)
    matrix[0], matrix[1:, 0] = 0, 6
    steps, scales = round_rows(matrix)
    assert (steps.min(), steps.max(), steps[0].any(), scales.min() > 0) == (-8, 7, False, True)
    unclipped = np.rint(matrix / (6 / 7)) * (6 / 7)
    error = np.square(steps * scales[:, None] - matrix).sum()
    assert error < 0.8 * np.square(unclipped - matrix).sum()
