"""The named queries that `esscli query --name`, the Browser's guide and the manual share.

Each is a file in `named/`. Its opening comment holds a title, a description, and a line
`$name = JSON` for each parameter but `$dataset`. A query that can be drawn returns its nodes
in a last column, `picture`, on a line of its own.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from esscli.core.errors import InputError

_FOLDER = Path(__file__).parent / "named"
_PICTURE = re.compile(r",\n.* AS picture$", re.MULTILINE)


@dataclass(frozen=True)
class NamedQuery:
    """A query of the library. `drawn` is its Cypher as the Browser takes it, with any picture."""

    name: str
    title: str
    description: str
    defaults: dict[str, Any]
    drawn: str

    @property
    def text(self) -> str:
        """Its Cypher for a table, without the picture."""
        return _PICTURE.sub("", self.drawn)

    def filled(self, dataset: str, **parameters: str | int) -> str:
        """Its Cypher for the Browser's editor, with the parameters written in as literals."""
        values = self.defaults | parameters | {"dataset": dataset}
        return re.sub(r"\$(\w+)", lambda found: literal(values[found[1]]), self.drawn)


def literal(value: str | int) -> str:
    r"""A value as Cypher source, for where parameters cannot be sent.

    Cypher resolves `\u0027` to a quote before it reads strings, so text is escaped in the plain
    way, which also doubles the backslash of any such sequence.

    >>> print(literal("5' end"), literal(3))
    "5' end" 3
    """
    return json.dumps(value, ensure_ascii=False)


def names() -> list[str]:
    """The names of all the queries."""
    return sorted(path.stem for path in _FOLDER.glob("*.cypher"))


def get(name: str) -> NamedQuery:
    """The query of that name. Letter case is ignored, and `_` stands for `-`."""
    stem = name.strip().lower().replace("_", "-")
    if stem not in names():
        raise InputError(f"No query is named {name!r}. Choose from {', '.join(names())}.")
    lines = (_FOLDER / f"{stem}.cypher").read_text(encoding="utf-8").splitlines()
    title, *about = (line.removeprefix("// ") for line in lines if line.startswith("// "))
    declared = (line[1:].split(" = ") for line in about if line.startswith("$"))
    return NamedQuery(
        name=stem,
        title=title,
        description=" ".join(line for line in about if not line.startswith("$")),
        defaults={key: json.loads(value) for key, value in declared},
        drawn="\n".join(line for line in lines if not line.startswith("// ")),
    )
