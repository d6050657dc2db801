"""The one list of methods. Help, the methods table and the contract tests all come from it."""

import pkgutil
from functools import cache
from importlib import import_module

from esscli.analysis import methods
from esscli.analysis.method import Method
from esscli.core.errors import InputError

DEFAULT_METHOD = "consensus"

_MODULES = {
    module.name.replace("_", "-"): f"{methods.__name__}.{module.name}"
    for module in pkgutil.iter_modules(methods.__path__)
}
_registered: dict[str, Method] = {}


@cache
def _built_in(name: str) -> Method:
    return import_module(_MODULES[name]).METHOD


def names() -> list[str]:
    """Every method's name: the built-in ones, then those that users registered."""
    return [*_MODULES, *_registered]


def get(name: str) -> Method:
    """The method with this name. Only its own module is imported."""
    key = name.strip().lower().replace("_", "-")
    if key in _MODULES:
        return _built_in(key)
    if name in _registered:
        return _registered[name]
    raise InputError(f"There is no method {name!r}. Choose from: {', '.join(names())}.")


def add(method: Method) -> None:
    """Register a method for this process, replacing an earlier one of the user's."""
    if method.name.lower().replace("_", "-") in (*_MODULES, "all"):
        raise InputError(f"The name {method.name!r} belongs to a built-in method.")
    _registered[method.name] = method
