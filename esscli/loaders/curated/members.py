"""From any format's rows of protein and group to an annotation of the network."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from esscli.core.annotations import Annotation, Kind
from esscli.core.names import AMBIGUOUS, UNMATCHED
from esscli.loaders import taxa
from esscli.loaders.curated import obo
from esscli.loaders.curated.request import Request
from esscli.loaders.identifiers import Lexicon, Positions
from esscli.loaders.matching import account
from esscli.loaders.spelling import is_blank


def gather(request: Request, kind: Kind, chunks: Iterable[pd.DataFrame]) -> Annotation:
    """The groups that hold a protein of the network.

    Each chunk has a row per membership, with `group` and `id`, the protein's identifier. It may
    have the group's `name` and `aspect`, `evidence`, `taxon`, and the protein's `other_id`,
    `symbol` and `synonyms` (joined by `|`). Readers have already counted the rows as read.
    """
    tally = request.tally
    rows = _of_one_organism(_candidates(chunks, request), request)
    rows = rows[tally.sift(len(rows), {"no group": is_blank(rows["group"])})]
    if rows.empty:
        raise request.table.error(f"no annotation is left (rows dropped: {tally.losses() or 0}).")
    found = _match(rows, request.lexicon)
    account(rows["id"], found, request.lexicon, tally)
    absent = {column: "" for column in ("name", "aspect", "evidence") if column not in rows}
    rows = rows.assign(protein=found, **absent)[found >= 0]
    ontology = obo.read(request.ontology) if kind == "Term" and request.ontology else None
    if ontology is not None:
        rows = rows.assign(group=obo.current_ids(rows["group"], ontology))
        rows = rows[tally.sift(len(rows), {"obsolete term": rows["group"] == ""})]
        if rows.empty:
            raise request.table.error("all its terms for this network are obsolete.")
    annotation = Annotation(request.source, kind, _groups(rows), _members(rows, request))
    return annotation if ontology is None else obo.with_ancestors(annotation, ontology, tally)


def _candidates(chunks: Iterable[pd.DataFrame], request: Request) -> pd.DataFrame:
    """The first chunk, and of later ones only rows that may match: a huge file is never held."""
    held: list[pd.DataFrame] = []
    for rows in chunks:
        lost = _match(rows, request.lexicon, alone=True) == UNMATCHED if held else False
        held.append(rows[request.tally.sift(len(rows), {"not in the network": lost})])
    return pd.concat(held, ignore_index=True)


def _of_one_organism(rows: pd.DataFrame, request: Request) -> pd.DataFrame:
    """Symbols recur between species, so a file of several must not be matched as a whole."""
    if "taxon" not in rows or rows.empty:
        return rows
    codes, distinct = rows["taxon"].factorize()
    organisms = np.array([taxa.organism(taxon) for taxon in distinct])[codes]
    if request.taxon is None and len(distinct) == 1:
        return rows
    matched = _match(rows, request.lexicon, alone=True) >= 0
    counts = Counter(organisms[matched if matched.any() else slice(None)].tolist())
    if request.taxon is None:
        wanted = taxa.majority(counts, request.table.source, "Rows that match the network")
    elif (wanted := taxa.organism(request.taxon)) not in organisms:
        raise request.table.error(
            f"it has nothing for taxon {request.taxon}. Choose one with --taxon. Rows by taxon: "
            f"{taxa.list_counts(counts)}."
        )
    return rows[request.tally.sift(len(rows), {"another organism": organisms != wanted})]


def _match(rows: pd.DataFrame, lexicon: Lexicon, alone: bool = False) -> Positions:
    """Each row's protein by its most reliable name. `alone` ignores what other rows claim."""
    found = lexicon.match(rows["id"], exclusive=not alone)
    for column in ("other_id", "symbol"):
        if column in rows and (found < 0).any():
            other = lexicon.match(rows[column], exclusive=not alone)
            found = np.where((found < 0) & (other != UNMATCHED), other, found)
    if "synonyms" in rows and (left := found == UNMATCHED).any():
        found[left] = _by_synonym(rows[left], lexicon, None if alone else found)
    return found


def _by_synonym(rows: pd.DataFrame, lexicon: Lexicon, claimed: Positions | None) -> Positions:
    """A synonym counts if it is a protein's own identifier, and no other gene lays claim to it."""
    genes = rows.drop_duplicates("id").set_index("id")
    names = genes["synonyms"].str.split("|").explode().astype("str").str.strip()
    links = pd.DataFrame({"protein": Lexicon(lexicon.proteins).match(names)}, index=names.index)
    links = links[links["protein"] >= 0].join(genes["symbol"]).reset_index().drop_duplicates()
    if claimed is not None:
        links = links[~links["protein"].isin(claimed)]
        rivals = links.groupby("protein")["symbol"].transform("nunique") > 1
        links.loc[rivals | links["id"].duplicated(keep=False), "protein"] = AMBIGUOUS
    protein = links.drop_duplicates("id").set_index("id")["protein"]
    return protein.reindex(rows["id"], fill_value=UNMATCHED).to_numpy()


def _groups(rows: pd.DataFrame) -> pd.DataFrame:
    groups = rows[["group", "name", "aspect"]].drop_duplicates().rename(columns={"group": "id"})
    # A spreadsheet quotes names that hold a comma, also in formats that have no quoting.
    name = groups["name"].str.replace(r'^"(.*)"$', r"\1", regex=True)
    groups = groups.assign(name=name.mask(is_blank(name))).sort_values(["id", "name", "aspect"])
    groups = groups.drop_duplicates("id", ignore_index=True)
    return groups.assign(name=groups["name"].fillna(groups["id"]))


def _members(rows: pd.DataFrame, request: Request) -> pd.DataFrame:
    """A row per pair, with all its codes of evidence."""
    pair = ["protein", "group"]
    rows = rows[[*pair, "evidence"]].drop_duplicates().sort_values([*pair, "evidence"])
    repeat = rows.duplicated(pair).to_numpy()
    members = rows[~repeat].reset_index(drop=True)
    if repeat.any():
        codes = ("|" + rows["evidence"]).to_numpy(dtype=object)
        joined = pd.Series(np.add.reduceat(codes, np.flatnonzero(~repeat)), dtype="str")
        members["evidence"] = joined.str.strip("|")
    ids = pd.array(request.lexicon.proteins, dtype="str")
    return members.assign(protein=ids[members["protein"].to_numpy()])
