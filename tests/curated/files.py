"""Small files in each provider's layout, and a network for them to annotate."""

from esscli.core.names import Names

PROTEINS = ("YAL901C", "YAL902W", "YAL903C", "YAL904W-A")
NAMES = Names(
    ["ONE1", "TWO2", "ADE5,7", ""],
    [""] * 4,
    [("P00001",), ("P00002", "22"), ("P00003", "OLD3"), ()],
)


def lines(*rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def gaf_row(symbol, term, qualifier="", evidence="IDA", synonyms="", taxon=559292):
    return (
        *("DB", f"id-{symbol}", symbol, qualifier, f"GO:{term:07d}", "PMID:1", evidence, "", "C"),
        *('a 5" cap', synonyms, "protein", f"taxon:{taxon}", "20200101", "DB", "", ""),
    )


def gaf(*rows):
    return "!gaf-version: 2.2\n!\n" + lines(*rows)


OBO = """format-version: 1.2

[Term]
id: GO:0000001
name: top
namespace: cellular_component

[Term]
id: GO:0000002
name: middle
namespace: cellular_component
def: "In between: see ! this." []
is_a: GO:0000001 ! top

[Term]
id: GO:0000003
name: leaf
namespace: cellular_component
alt_id: GO:0000033
relationship: part_of GO:0000002 {source="x"} ! middle
relationship: has_part GO:0000004 ! aside
relationship: regulates GO:0000004 ! aside

[Term]
id: GO:0000004
name: aside
is_a: GO:0000001

[Term]
id: GO:0000005
name: obsolete gone
is_obsolete: true
consider: GO:0000004

[Term]
id: GO:0000006
name: obsolete moved
is_obsolete: true
replaced_by: GO:0000002

[Typedef]
id: part_of
name: part of
"""

# Each gives one group the first two proteins, and another the last two.
LAYOUTS = {
    "gaf": gaf(
        gaf_row("ONE1", 3),
        gaf_row("TWO2", 3, "part_of"),
        gaf_row("ADE5,7", 4),
        gaf_row("NEW4", 4, synonyms="X4_YEAST|YAL904W-A"),
    ),
    "go-slim": lines(
        ("YAL901C", "ONE1", "S01", "C", "leaf, small", "GO:0000003", "ORF|Verified"),
        ("YAL902W", "TWO2", "S02", "C", "leaf, small", "GO:0000003", "ORF|Verified"),
        ("YAL903C", "ADE5,7", "S03", "P", "aside", "GO:0000004", "ORF|Verified"),
        ("YAL904W-A", "", "S04", "P", "aside", "GO:0000004", "ORF|Dubious"),
        ("YAL904W-A", "", "S04", "F", "not_yet_annotated", "", "ORF|Dubious"),
        ("YAL904W-A", "", "S04", "C", "cellular component", "GO:0005575", "ORF|Dubious"),
        ("CPX-1", "ONE1", "S05", "P", "aside", "GO:0000004", "protein complex"),
    ),
    "cyc2008": lines(
        ("ORF", "Name", "Complex", "PubMed_id", "Method"),
        ("YAL901C", "ONE1", '"1,2-ring"', "123", '"a,b"'),
        ("YAL902W", "TWO2", '"1,2-ring"'),
        ("YAL903C", '"ADE5,7"', "cap complex", "124", "c"),
        ("YAL904W-A", "YAL904W-A", "cap complex"),
    ),
    "cyc2008 numbered": lines(
        ("YAL901C", "1", '"1,2-ring"'),
        ("YAL902W", "1", '"1,2-ring"'),
        ("YAL903C", "2", "cap complex"),
        ("YAL904W-A", "2", "cap complex"),
    ),
    "complex-portal": lines(
        (
            *("#Complex ac", "Recommended name", "Taxonomy identifier"),
            "Identifiers (and stoichiometry) of molecules in complex",
            *("Description", "Expanded participant list"),
        ),
        ("CPX-1", "Ring", "559292", "CPX-9(1)|CHEBI:1(2)", '"Odd', "[P00001,P00002](1)"),
        ("CPX-2", "Cap", "559292", "CPX-8(0)", "-", "P00003-PRO_0000000001(0)|YAL904W-A(2)"),
    ),
    "complex-portal unexpanded": lines(
        (
            *("Complex ac", "Recommended name", "Taxonomy identifier"),
            "Identifiers (and stoichiometry) of molecules in complex",
        ),
        ("CPX-1", "Ring", "559292", "P00001(1)|P00002-2(0)|CHEBI:1(2)"),
        ("CPX-2", "Cap", "559292", "P00003(1)|URS00000000A1_559292(1)|YAL904W-A(1)"),
    ),
    "corum": lines(
        (
            *("ComplexID", "ComplexName", "Organism", "subunits(UniProt IDs)"),
            *("subunits(Entrez IDs)", "subunits(Gene name)", "subunits(Gene name syn)"),
        ),
        ("1", "Ring", "Human", "P00001-4;Q00002", "None;22", "A;B", "OLD3;"),
        ("2", "Cap", "Human", "P00003;Q00004", "33;44", "C;D; YAL904W-A", "None"),
    ),
    "corum new": lines(
        (
            *("complex_id", "complex_name", "organism", "comment_complex"),
            *("subunits_uniprot_id", "subunits_gene_name"),
        ),
        ("1", "Ring", "Human", '"Two\nlines"', "P00001;Q00002", "A;TWO2"),
        ("2", "Cap", "Human", "", "P00003;Q00004", "C;YAL904W-A"),
    ),
    "gmt": lines(
        ("A set", "", "ONE1", "two2", "ELSEWHERE", ""),
        ("B set", "https://example.org/b", "ADE5,7", "YAL904W-A,1.0"),
    ),
    "pairs": lines(
        ("pathway", "gene"),
        ("glycolysis", "ONE1"),
        ("glycolysis", "TWO2"),
        ("repair", "OLD3"),
        ("repair", "YAL904W-A"),
    ),
}
