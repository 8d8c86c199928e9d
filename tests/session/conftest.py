import pytest
from sitting import Sitting


@pytest.fixture
def sit():
    return Sitting
