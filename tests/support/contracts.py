"""A kind of contract for import-linter, which can forbid packages but cannot list the only ones allowed."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class UsesOnly(Contract):
    """A package imports only itself, the standard library, and the public modules of the `allowed` packages.

    Without `allowed`, it may import the public modules of any package.
    """

    package = fields.StringField()
    allowed = fields.ListField(subfield=fields.StringField(), required=False)

    def check(self, graph, verbose):
        broken = [
            f"{importer} -> {imported}"
            for importer in sorted({self.package, *graph.find_descendants(self.package)})
            for imported in sorted(graph.find_modules_directly_imported_by(importer))
            if not self._allows(imported)
        ]
        return ContractCheck(kept=not broken, metadata={"broken": broken})

    def _allows(self, module):
        package = module.partition(".")[0]
        if package == self.package or package in sys.stdlib_module_names:
            return True
        return "._" not in module and (self.allowed is None or package in self.allowed)

    def render_broken_contract(self, check):
        for line in check.metadata["broken"]:
            output.print_error(line)
