"""Complex Portal's ComplexTab: a row per complex, with members as `id(stoichiometry)`."""

from esscli.core.annotations import Annotation
from esscli.loaders.curated.members import gather
from esscli.loaders.curated.request import Request
from esscli.loaders.formats import Format, require
from esscli.loaders.table import Table

_DIRECT = "identifiersandstoichiometryofmoleculesincomplex"
_NOT_A_PROTEIN = r"CHEBI:|URS[0-9A-F]{10}|CPX-|EBI-"


def _recognises(table: Table) -> bool:
    return "complexac" in table.keys


def read(request: Request) -> Annotation:
    """Members come from the expanded list, which opens sub-complexes. Each paralog is a member."""
    table, tally = request.table, request.tally
    members = "expandedparticipantlist" if "expandedparticipantlist" in table.keys else _DIRECT
    columns = require(table, "complexac", "recommendedname", "taxonomyidentifier", members)
    rows = table.read(columns, literal=True).set_axis(["group", "name", "taxon", "id"], axis=1)
    listed = rows["id"].str.replace(r'\(\d*\)|[\[\]"\s]', "", regex=True)
    rows = rows.assign(id=listed.str.split("[|,]", regex=True)).explode("id").astype("str")
    tally.read = len(rows)
    kept = tally.sift(len(rows), {"not a protein": rows["id"].str.match(_NOT_A_PROTEIN)})
    return gather(request, "Complex", [rows[kept]])


FORMAT = Format("complex-portal", _recognises, read)
