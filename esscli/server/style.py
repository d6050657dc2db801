"""How the Browser draws the graph. A style can choose by label only, and later rules win."""

_DARK, _LIGHT = "#1A1A1A", "#FFFFFF"


def _node(fill: str, border: str, text: str, caption: str, diameter: int) -> dict[str, str]:
    return {
        "color": fill,
        "border-color": border,
        "text-color-internal": text,
        "caption": f"{{{caption}}}",
        "diameter": f"{diameter}px",
    }


def _unlabelled(colour: str) -> dict[str, str]:
    return {"color": colour, "caption": "", "padding": "0px"}


RULES = {
    "node.Protein": _node("#D9DCE1", "#A5ABB6", _DARK, "symbol", 50),
    "node.DateHub": _node("#F5B041", "#D68910", _DARK, "symbol", 50),
    "node.PartyHub": _node("#7CC4F0", "#2E9BD6", _DARK, "symbol", 50),
    "node.Module": _node("#00875F", "#006446", _LIGHT, "name", 80),
    "node.Complex": _node("#8E4A9E", "#6C3479", _LIGHT, "name", 80),
    "node.TimePoint": _node("#F7EC6E", "#C9BC1F", _DARK, "index", 65),
    "node.Term": _node("#8C6D4F", "#6B5139", _LIGHT, "name", 80),
    "node.GeneSet": _node("#E7A9CB", "#CC79A7", _DARK, "name", 80),
    "node.Dataset": _node("#33415C", "#1F293D", _LIGHT, "name", 80),
    "node.Run": _node("#6B7A99", "#4D5A75", _LIGHT, "name", 65),
    "relationship.INTERACTS_WITH": _unlabelled("#A5ABB6"),
    "relationship.MEMBER_OF": _unlabelled("#7FCDB4"),
    "relationship.ANNOTATED_WITH": _unlabelled("#CDA9D6"),
    "relationship.ACTIVE_AT": _unlabelled("#DDD36A"),
}


def grass() -> str:
    """The rules as a .grass file, which any Browser takes when it is dropped on its page."""
    lines = []
    for selector, rule in RULES.items():
        lines.append(f"{selector} {{")
        for key, value in rule.items():
            lines.append(f'  {key}: "{value}";' if key == "caption" else f"  {key}: {value};")
        lines.append("}")
    return "\n".join(lines) + "\n"
