"""The queries that Unity's source generator would give a system, for `[RequireMatchingQueriesForUpdate]`.

Here a query is made when its line first runs, which is too late to decide on running. So they are read from the code.
"""

from collections.abc import Iterator
from typing import Any

from ..binding import tree
from ..binding.hierarchy import classes
from ..binding.rules.generators import chain_of
from ..binding.symbols import Method
from ..runtime.types import info_for, library_arguments, library_call
from .entities.queries import Description, Query
from .jobs.entity_jobs import description_of

_FILTERS = ("WithChangeFilter", "WithSharedComponentFilter", "Build")  # These do not decide which archetypes match.


def _described_by(chain: list[tree.Call]) -> Description:
    value: Any = None
    for call in [each for each in chain if each.method.name not in _FILTERS]:
        function: Any = library_call(call.method)
        constants = [each.value if isinstance(each, tree.Constant) else 0 for each in call.arguments]
        value = function(*[value] * bool(call.target), *library_arguments(call.method), *constants)
    return value if isinstance(value, Description) else value.value


def _descriptions(method: Method) -> Iterator[Description]:
    for node in tree.walk(method.body):
        if isinstance(node, tree.ForEach) and (chain := chain_of(node.collection)):
            yield _described_by(chain)
        if not isinstance(node, tree.Call) or any(each.is_open for each in node.method.type_arguments):
            continue
        called, owner = node.method, node.method.owner.name
        if called.name == "Build" and (chain := chain_of(node)):
            yield _described_by(chain)
        elif owner == "IJobEntityExtensions" and all(each.name != "query" for each in called.parameters):
            yield description_of(info_for(called.type_arguments[0]))
        elif owner == "SystemAPI" and "Singleton" in called.name:
            yield Description().adding("with_all", info_for(called.type_arguments[0]).python)


def queries_of(info: Any, state: Any) -> list[Query]:
    """Those in the system's code, and those that its `OnCreate` has made."""
    owners: list[Any] = [each for each in classes(info.symbol) if not each.definition.library]  # type: ignore[attr-defined]
    methods = [each for owner in owners for each in owner.all_members() if isinstance(each, Method) and each.body]
    found = [Query(state, each) for method in methods for each in _descriptions(method)]
    return [*found, *vars(state).get("_built", {}).values()]
