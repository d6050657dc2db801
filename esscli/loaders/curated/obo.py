"""An OBO ontology: the names and the ancestors of terms."""

import io
import re
from dataclasses import replace

import pandas as pd
lazy import obonet
lazy from networkx import MultiDiGraph

from esscli.core.annotations import Annotation
from esscli.loaders.source import Source
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally

_ASPECTS = {"molecular_function": "F", "cellular_component": "C", "biological_process": "P"}
_WANTED = re.compile(
    r"\[\w+\]\s*$|(id|name|namespace|alt_id|is_a|is_obsolete|replaced_by):|relationship:\s*part_of\s"
)


def is_ontology(table: Table) -> bool:
    return table.head[0].startswith("format-version:") or "[Term]" in table.head


def read(source: Source) -> MultiDiGraph:
    """Terms, obsolete ones too, with an edge to each parent by `is_a` or `part_of` alone."""
    # Most of a file is definitions and synonyms, which would take most of the parser's time.
    with source.text() as text:
        lines = [" ".join(line.split()) for line in text if _WANTED.match(line)]
    if "[Term]" not in lines:
        raise source.error("it is not an ontology in OBO format: there is no [Term].")
    stanzas = "\n".join(["ontology: terms", *lines]).replace("\n[", "\n\n[")
    try:
        return obonet.read_obo(io.StringIO(stanzas), ignore_obsolete=False)
    except (KeyError, ValueError, TypeError) as error:
        raise source.error(
            "a [Term] lacks its id, or has a malformed relationship. Download it again."
        ) from error


def current_ids(terms: pd.Series, ontology: MultiDiGraph) -> pd.Series:
    """Merged and replaced terms under today's ids. Other obsolete terms become empty."""
    primary = {old: term for term, olds in ontology.nodes(data="alt_id") for old in olds or ()}

    def current(term: str) -> str:
        seen = set()
        while term not in seen:
            seen.add(term)
            term = primary.get(term, term)
            about = ontology.nodes.get(term, {})
            if about.get("is_obsolete") != "true":
                return term
            if len(about.get("replaced_by", ())) == 1:
                term = about["replaced_by"][0]
        return ""

    return terms.map({term: current(term) for term in terms.unique()}).astype("str")


def with_ancestors(annotation: Annotation, ontology: MultiDiGraph, tally: Tally) -> Annotation:
    """The annotated terms and their ancestors, named, with the hierarchy among them."""
    given = annotation.groups.set_index("id")
    waiting = [term for term in given.index if term in ontology]
    if missing := len(given) - len(waiting):
        tally.notes.append(
            f"{missing:,} of its {len(given):,} terms are not in the ontology, and get no name or "
            "parent from it: use the full ontology, of the same date or later"
        )
    reached = set(waiting)
    while waiting:
        parents = set(ontology.successors(waiting.pop())) - reached
        reached |= parents
        waiting += parents
    about = {term: ontology.nodes[term] for term in sorted(reached)}
    described = pd.DataFrame(
        [(tags.get("name"), _ASPECTS.get(tags.get("namespace"))) for tags in about.values()],
        index=pd.Index(about, dtype="str", name="id"),
        columns=given.columns,
        dtype="str",
    )
    groups = described.combine_first(given).sort_index().reset_index()
    links = sorted((a, b, how.upper()) for a, b, how in ontology.out_edges(reached, keys=True))
    return replace(
        annotation,
        groups=groups.fillna({"name": groups["id"], "aspect": ""}),
        hierarchy=pd.DataFrame(links, columns=annotation.hierarchy.columns, dtype="str"),
    )
