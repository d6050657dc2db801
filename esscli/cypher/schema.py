"""The graph's format: its version, its constraints, and which names are the product's."""

from esscli.cypher.runner import Database

FORMAT_VERSION = 1

HUB_LABELS = ("DateHub", "PartyHub")
FIXED_PROTEIN_KEYS = ("dataset", "id", "esscli")
LOADED_PROTEIN_KEYS = ("symbol", "description", "aliases", "essential", "orthologs", "expression")

_GROUP_KEYS = ("dataset", "esscli", "stale")
_ANNOTATION_KEYS = (*_GROUP_KEYS, "source", "id", "name", "aspect")
NODE_KEYS = {
    "Dataset": (
        *("esscli", "esscli_name", "name", "format_version", "uid", "revision", "loaded_at"),
        *("proteins", "interactions", "essential", "synthetic", "inputs", "settings", "reports"),
        *("layout", "annotations", "protein_properties", "interaction_properties"),
    ),
    "Run": (
        *("esscli", "dataset", "name", "method", "parameters", "version", "input_hashes"),
        *("finished_at", "current", "revision", "inputs", "parts", "scored", "modules", "notes"),
    ),
    "Module": (*_GROUP_KEYS, "method", "id", "name", "size"),
    "TimePoint": (*_GROUP_KEYS, "index", "label"),
    "Term": _ANNOTATION_KEYS,
    "Complex": _ANNOTATION_KEYS,
    "GeneSet": _ANNOTATION_KEYS,
}
LINK_KEYS = {
    "MEMBER_OF": ("esscli", "weighted_degree", "seed"),
    "ANNOTATED_WITH": ("esscli", "evidence", "source"),
    **dict.fromkeys(("ACTIVE_AT", "NEXT", "IS_A", "PART_OF", "ON"), ("esscli",)),
}


_CONSTRAINTS = {"esscli_dataset": "constraint_dataset", "esscli_protein": "constraint_protein"}


def ensure(database: Database) -> None:
    """Create the constraints, unless they exist."""
    present = database.run(lambda tx: tx.value("schema_present", names=list(_CONSTRAINTS)))
    if missing := [made_by for name, made_by in _CONSTRAINTS.items() if name not in present]:
        database.run(lambda tx: [tx.rows(made_by) for made_by in missing], write=True)
