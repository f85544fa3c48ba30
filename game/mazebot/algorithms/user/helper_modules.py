"""Give each run of a user's file its own copy of the modules beside that file.

Python keeps one module for each name in `sys.modules`, so two students who both have a `helper.py`
would share the first one. Here a run's helpers are in `sys.modules` only while its code is running.
Installed modules are shared as usual, and a helper never hides one.
"""

import atexit
import importlib
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

_HOME_OF_MAZEBOT = str(Path(os.path.abspath(__file__)).parents[3])


class HelperModules:
    """The modules of one run that are not installed, and the finder that imports them."""

    latest: "HelperModules | None" = None

    def __init__(self, folder: str, main: ModuleType) -> None:
        """`folder` holds the user's file, and `main` is the module that the file is run in."""
        importlib.invalidate_caches()  # a helper may have been written a moment ago
        entries = [os.path.abspath(entry) for entry in sys.path]
        # Python also searches the script's folder and the current one. Nothing is installed there.
        personal = {folder, entries[0], os.getcwd()} - {_HOME_OF_MAZEBOT}
        self._installed = [entry for entry in entries if entry not in personal]
        self._path = [*self._installed, folder, *(one for one in entries if one in personal)]
        self._modules = {main.__name__: main}
        self._names = {main.__name__, *self._imported_by_caller(folder)}
        HelperModules.latest = self

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Within the block, `import` finds this run's helpers and no other's."""
        hidden = {name: sys.modules.pop(name) for name in self._names if name in sys.modules}
        callers_path = sys.path
        sys.path = self._path
        sys.modules.update(self._modules)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            self._modules = {
                name: sys.modules.pop(name) for name in self._names if name in sys.modules
            }
            sys.modules.update(hidden)
            self._path = sys.path
            sys.path = callers_path

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, _target: object = None
    ) -> ModuleSpec | None:
        """Find a helper for Python's `import`, and note its name. Leave other modules to Python."""
        package = name.rpartition(".")[0]
        if package and package not in self._names:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or (not package and self._is_installed(spec)):
            return None
        self._names.add(name)
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _UncachedLoader(name, spec.loader.path)
        return spec

    def clear(self) -> None:
        """Delete the modules' variables, which closes the files that they hold."""
        for module in self._modules.values():
            vars(module).clear()

    def _is_installed(self, spec: ModuleSpec) -> bool:
        installed = PathFinder.find_spec(spec.name, self._installed)
        return installed is not None and installed.origin == spec.origin

    def _imported_by_caller(self, folder: str) -> list[str]:
        """Return the names in `sys.modules` that must mean a module of this folder instead."""
        beside = set[str]()
        with suppress(OSError):
            beside = {entry.removesuffix(".py") for entry in os.listdir(folder)}
        taken = (beside & sys.modules.keys()) - sys.stdlib_module_names - {"__main__", "mazebot"}
        own = {name for name in taken if not PathFinder.find_spec(name, self._installed)}
        return [name for name in list(sys.modules) if name.partition(".")[0] in own]


@atexit.register
def _close_files_of_last_run() -> None:
    """The garbage collector may close a file without writing what it has buffered."""
    if HelperModules.latest:
        HelperModules.latest.clear()


class _UncachedLoader(SourceFileLoader):
    """A loader without `__pycache__`, which misses an edit that is made within a second."""

    def get_code(self, _name: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)
