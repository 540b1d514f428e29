"""Every declaration of the Unity library can be read by the binder, and has a sentence and an implementation."""

import pytest

from minidots.csharp import unity
from minidots.csharp.catalogue import catalogue
from minidots.csharp.unity import names


def _with_nested(definition):
    yield definition
    for nested in definition.nested.values():
        yield from _with_nested(nested)


@pytest.mark.parametrize("namespace", unity.NAMESPACES)
def test_each_signature_resolves_and_each_type_is_real(namespace):
    faults = []
    for name, arity in catalogue().names_in(namespace):
        if namespace not in names.namespaces_of(name.removesuffix("Attribute")):
            faults.append(f"Unity has no {namespace}.{name}")
        for definition in _with_nested(catalogue().find(namespace, name, arity)):
            assert definition.library.summary
            definition.loader.bases()
            for member in [*definition.loader.member_names()]:
                try:
                    for each in definition.type.members(member):
                        assert not each.library or each.library.summary
                        assert all(parameter.default() for parameter in each.parameters if parameter.default)
                        assert all(parameter.constraints for parameter in getattr(each, "type_parameters", ()))
                except Exception as error:
                    faults.append(f"{definition.full_name}.{member}: {error!r}")
    assert not faults, "\n".join(faults)
