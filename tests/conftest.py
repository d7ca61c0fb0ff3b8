import pytest
from hypothesis import settings

from support import TINY_RECIPE, run, write_toy_corpus
from unfalter import Cleaner

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cleaner():
    return Cleaner()


@pytest.fixture(scope="session")
def toy_corpus(tmp_path_factory):
    return write_toy_corpus(tmp_path_factory.mktemp("swda"))


@pytest.fixture(scope="session")
def tiny_recipe(tmp_path_factory):
    path = tmp_path_factory.mktemp("recipe") / "tiny.toml"
    path.write_text(TINY_RECIPE)
    return path


@pytest.fixture(scope="session")
def tiny_run(tmp_path_factory, toy_corpus, tiny_recipe):
    """The folder of a finished training run."""
    folder = tmp_path_factory.mktemp("runs") / "tiny"
    done = run("train", "--recipe", tiny_recipe, "--data", toy_corpus, "-o", folder)
    assert done.returncode == 0, done.stderr
    assert "final F1" in done.stderr
    return folder
