import pytest

from minidots._errors.origin import Origin, origin_of


@pytest.mark.parametrize(
    ("module", "origin"),
    [
        ("json.decoder", Origin.FOREIGN),
        ("numpy", Origin.FOREIGN),
        ("labkit.views._chart", Origin.FOREIGN),
        ("minidots._queries.query", Origin.CORE),
        ("minidots.mathematics._vectors", Origin.JOB_LIBRARY),
        ("minidots.transforms._components", Origin.JOB_LIBRARY),
        ("minidots.csharp.unity", Origin.JOB_LIBRARY),
        ("minidots.physics._solver", Origin.SYSTEMS),
        ("minidots_notes", Origin.USER),
        ("numpy_tricks", Origin.USER),
        ("__main__", Origin.USER),
        (None, Origin.USER),
    ],
)
def test_code_is_told_apart_by_its_module(module, origin):
    assert origin_of({"__name__": module}) is origin
