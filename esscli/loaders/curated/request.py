"""What every reader of annotations is given."""

import re
from dataclasses import dataclass

from esscli.loaders.identifiers import Lexicon
from esscli.loaders.source import Source
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally


@dataclass(frozen=True)
class Request:
    """A file, the network to match it to, its running account, and the user's choices."""

    table: Table
    lexicon: Lexicon
    tally: Tally
    source: str
    ontology: Source | None
    taxon: int | None
    columns: list[str | int]
    prefix: str

    @property
    def stem(self) -> str:
        """The source without a file's ending: the name of a set or property that has no other."""
        return re.sub(r"(?<=.)\.[A-Za-z]{2,4}$", "", self.source)
