import pytest

from minidots import Allocator, NativeArray


@pytest.fixture(params=["burst", "plain"])
def way(request):
    """Each test runs its jobs both ways."""
    return (lambda job: job) if request.param == "burst" else (lambda job: job.without_burst)


@pytest.fixture
def kept():
    """Disposes of the containers that it is given, after the test."""
    containers = []
    yield lambda container: containers.append(container) or container
    for container in containers:
        container.dispose()


@pytest.fixture
def array(kept):
    return lambda kind, values: kept(NativeArray(kind, values, Allocator.PERSISTENT))
