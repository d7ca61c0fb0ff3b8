import pytest

from unfalter_bench import core


@pytest.fixture(autouse=True, scope="session")
def _needs_the_core():
    if not core.library_path():
        pytest.skip("the native core is not built; install Rust with rustup, and run 'make core'")
