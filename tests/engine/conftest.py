import pytest

from tiltfour_widget.engine import loader


@pytest.fixture(autouse=True, scope="package")
def _kernels():
    loader.load()
