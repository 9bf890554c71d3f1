"""An import hook for modules that are packed into one member of a zip.

`zipimport` makes a finder for each package, and opens the zip again for each module. This reads it
once. The build puts this file into the standard library's zip.
"""

import marshal
import sys
from importlib import machinery
from types import ModuleType
from zipimport import zipimporter

# By module name: whether it is a package, and its code as `marshal` writes it.
Modules = dict[str, tuple[bool, bytes]]


class Bundle:
    """Finds and loads the modules of one zip."""

    def __init__(self, modules: Modules) -> None:
        self._modules = modules

    def find_spec(
        self, name: str, path: object, target: object = None
    ) -> machinery.ModuleSpec | None:
        if name not in self._modules:
            return None
        is_package, _ = self._modules[name]
        # Subclassing `Loader` would import far more than this saves.
        return machinery.ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: machinery.ModuleSpec) -> None:
        """Leaves that to Python."""

    def exec_module(self, module: ModuleType) -> None:
        _, code = self._modules[module.__name__]
        exec(marshal.loads(code), vars(module))


def install(archive: str) -> None:
    """Makes a zip's modules importable, ahead of any others of their names."""
    sys.meta_path.insert(0, Bundle(marshal.loads(zipimporter(archive).get_data("modules"))))
