from functools import cache

import pytest

from released import calls


@pytest.fixture(scope="session")
def asked(tmp_path_factory):
    """Runs one of the calls, once, and gives its answers and the folder that it ran in."""

    @cache
    def ask(name):
        folder = tmp_path_factory.mktemp(name)
        answers, errors = calls.ask(calls.CALLS[name], folder)
        assert answers["status"] == calls.released("commands")[name]["status"], errors
        return answers, folder

    return ask
