import pytest
from sitting import Sitting
from tabs import open_tab  # noqa: F401 - a fixture


@pytest.fixture
def sit():
    return Sitting


@pytest.fixture(params=["window", "page"])
def view(request):
    if request.param == "page":
        return request.getfixturevalue("open_tab")()
    return Sitting(has_buttons=True)
