"""The separator of a table, and where its titles and header end, judged from its first lines."""

import re
from collections import Counter
from collections.abc import Sequence

from esscli.loaders.numbers import is_missing, is_number

Row = Sequence[str]
TOP = 20  # The rows that may be titles or headers.

_WORDS = re.compile(
    r"(proteins?|prot|genes?|interactors?|partners?|participants?|nodes?|vertex|sources?|targets?|baits?|preys?"
    r"|ids?|identifiers?|names?|symbols?|y?orfs?|locus|tag|accession|uniprot(kb)?|entrez|ensembl"
    r"|official|systematic|standard|preferred|feature|probes?|ref|index|column|time|point|scores?"
    r"|weight|confidence|combined|(non)?essentials?|essentiality|labels?|orthologs?|counts?"
    r"|species|alias(es)?|synonyms?|description|interactions?|type|entry|orthogroup)"
)
_HEADING = re.compile(rf"({_WORDS.pattern}[ab12]?)+")
_GENES_LIKE_HEADINGS = re.compile(r"I[Dd][Ss12]|(?i:ref|tag)[12]")
_QUOTED = re.compile(r'"[^"]*"')


def key(heading: str) -> str:
    """A column's name without case, spaces or punctuation.

    >>> key("#Gene_Name (primary)")
    'genenameprimary'
    """
    return re.sub(r"[\W_]+", "", heading.casefold())


def find_separator(lines: Sequence[str]) -> str:
    """The separator that most lines use. A table of one column gets a tab.

    Of a comma and a semicolon, the one that comes first in a line is the separator: the other
    is a decimal mark, or part of a list.

    >>> find_separator(["A;0,5;0,7"]), find_separator(["A,B,x;y"]), find_separator(["A B 0,5"])
    (';', ',', ' ')
    """
    votes: Counter[str] = Counter()
    for line in lines:
        bare = _QUOTED.sub("q", line[:2000])
        mark = re.search("[,;]", bare)
        spaced = re.search(r"\S +[^\s(]", bare)
        if "\t" in bare.strip():
            votes["\t"] += 1
        elif mark and not (spaced and not re.search(r";|\D,|,\D", bare)):
            votes[mark[0]] += 1
        elif spaced and " | " not in bare and not bare.endswith("\t"):
            votes[" "] += 1
        else:
            votes["|" if "|" in bare else "\t"] += 1
    # Later lines break a tie, since titles come first.
    return max(reversed(votes), key=votes.__getitem__)


def extent(row: Row) -> int:
    """The number of cells up to the last one that is filled."""
    return next((at for at in range(len(row), 0, -1) if row[at - 1]), 0)


def shape(cell: str) -> str:
    """How a name is spelt: `YAL001C` and `YBR123W` are both `A9A`."""
    return re.sub(r"\d+", "9", re.sub("[a-z]+", "a", re.sub("[A-Z]+", "A", cell[:40])))


def _stem(cell: str) -> str:
    return re.sub(r"\d+", "9", cell[:40])


class Body:
    """What a table's data looks like, for telling other rows from it."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.width = Counter(map(extent, rows)).most_common(1)[0][0]
        columns = [
            [row[at] for row in rows if at < len(row) and not is_missing(row[at])]
            for at in range(min(self.width, 12))
        ]
        self.numeric = [
            sum(map(is_number, cells[-50:])) * 2 > len(cells[-50:]) for cells in columns
        ]
        texts = [cells for cells, numeric in zip(columns, self.numeric, strict=True) if not numeric]
        names = {cell for cells in texts[:3] for cell in cells}
        self.shapes = {shape(name) for name in names}
        self.has_spaces = any(" " in name for cells in texts[:2] for name in cells)

    def is_foreign(self, row: Row) -> bool:
        """Whether no word of the row is spelt like those of the data."""
        words = [cell for cell in row[:3] if cell and not is_number(cell)]
        return bool(words) and not any(shape(word) in self.shapes for word in words)

    def lacks_numbers(self, row: Row) -> bool:
        """Whether the row has words wherever the data has numbers."""
        cells = [c for c, numeric in zip(row, self.numeric, strict=False) if numeric]
        cells = [cell for cell in cells if not is_missing(cell)]
        return bool(cells) and not any(is_number(cell) or cell[0].isdigit() for cell in cells)


def _headings(row: Row) -> list[str]:
    short = (cell for cell in row if len(cell) < 60 and not _GENES_LIKE_HEADINGS.fullmatch(cell))
    return [cell for cell in short if _HEADING.fullmatch(key(cell))]


def _names_columns(row: Row, below: Sequence[Row], body: Body) -> bool:
    """Whether a row is a header by its words, none of which the data uses as a name."""
    words = [cell for cell in row[:12] if cell and not is_number(cell)]
    headings = _headings(words)
    if [key(word) for word in words[:2]] == ["from", "to"]:
        return True
    if not headings or _used(words, below):
        return False
    stems = {_stem(cell) for other in below for cell in other[:3] if cell not in headings}
    if any(_stem(heading) in stems for heading in headings):
        return False
    others = [word for word in words if word not in headings]
    leading = words[:2] == headings[:2] or (words[0] in headings and words[0][3:].isalpha())
    return (
        leading or len(headings) > len(others) or body.is_foreign(others) or body.lacks_numbers(row)
    )


def _used(words: Row, below: Sequence[Row]) -> bool:
    """Whether any of the words comes again, other than in a repeat of a header."""
    wanted = {word for word in words if word and not is_number(word) and not is_missing(word)}
    return any(not wanted.isdisjoint(row[:12]) and len(_headings(row[:2])) < 2 for row in below)


def _counts_time(row: Row) -> bool:
    """Whether a word is followed by whole numbers that rise from 0, as times do."""
    times = [int(cell) for cell in row[1:] if cell.isdecimal() and len(cell) < 9]
    rising = len(times) == len(row) - 1 > 2 and times == sorted(set(times))
    return rising and times[0] == 0 and row[0].isalpha()


def _is_not_data(row: Row, below: Sequence[Row], body: Body) -> bool:
    filled = [cell for cell in row if cell]
    if not any(map(key, filled)) or _names_columns(row, below, body):
        return True
    if not row[0] and len(filled) > 1 and all(other[0] for other in below[TOP:] or below):
        return True
    if _used(row[:2], below):
        return False
    if body.lacks_numbers(row) and (body.is_foreign(row) or sum(body.numeric) > 1):
        return True
    if not body.is_foreign(row):
        return False
    if _counts_time(row):
        return True
    prose = not body.has_spaces and any(" " in cell or cell.endswith(":") for cell in filled)
    twins = len(filled) > 1 and (filled[0][:-1], filled[0][-1:] + filled[1][-1:].lower()) in (
        (filled[1][:-1], pair) for pair in ("Ab", "ab", "12", "xy", "Xy", "uv")
    )
    return (
        prose
        or (twins and len(below) > TOP)
        or (len(filled) == 1 < body.width)
        or (extent(row) > body.width and not any(map(is_number, filled)))
    )


def find_start(rows: Sequence[Row], body: Body) -> tuple[int | None, int]:
    """The positions among `rows` of the header, if there is one, and of the first data row."""
    start = 0
    for at, row in enumerate(rows[:TOP]):
        below = rows[at + 1 :]
        if at == start:
            start += _is_not_data(row, below, body)
        elif (
            len(_headings(row[:12])) >= min(2, body.width)
            and _names_columns(row, below, body)
            and not any(_used(above[:2], below) for above in rows[start:at])
        ):
            # Rows of metadata can look like data; a header beneath them shows that they are not.
            start = at + 1
    wide = [
        at
        for at, row in enumerate(rows[:start])
        if extent(row) >= max(body.width - 1, min(2, body.width)) and any(map(key, row))
    ]
    fit = {at: (len(_headings(rows[at][:12])), sum(map(bool, rows[at])), at) for at in wide}
    return max(wide, key=fit.__getitem__, default=None), start
