import pytest

from tests.support.releases import RELEASES, check_out


@pytest.fixture(scope="session", params=RELEASES)
def release(request):
    """The folder of each release in turn."""
    return check_out(request.param)
