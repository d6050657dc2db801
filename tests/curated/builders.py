"""Small annotations for tests."""

import pandas as pd

from esscli.core.annotations import Annotation


def annotation(held, source="known", kind="Complex", parents=(), aspects=None, evidence=None):
    """From a dict of group and members, such as `{"x": "ABC"}`, and (child, parent) pairs."""
    ids = sorted({*held, *(term for pair in parents for term in pair)})
    groups = [(group, f"{group} name", (aspects or {}).get(group, "")) for group in ids]
    members = [
        (protein, group, (evidence or {}).get(protein, ""))
        for group, proteins in held.items()
        for protein in proteins
    ]
    links = [(*pair, "IS_A") for pair in parents]
    return Annotation(
        source,
        kind,
        pd.DataFrame(groups, columns=["id", "name", "aspect"], dtype=str),
        pd.DataFrame(members, columns=["protein", "group", "evidence"], dtype=str),
        pd.DataFrame(links, columns=["child", "parent", "relation"], dtype=str),
    )


def members_of(found):
    """An annotation's direct members, as a sorted list for each group."""
    return {group: sorted(rows["protein"]) for group, rows in found.members.groupby("group")}
