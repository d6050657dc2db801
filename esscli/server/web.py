"""Neo4j Browser as the local server serves it: unpacked, with our style and guide beside it."""

import shutil
import zipfile
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import NamedTuple

from esscli.server.folder import Folder, write_private

STYLE = Path(__file__).parent / "esscli.grass"
_LEGEND = (
    "Orange proteins are date hubs, blue ones party hubs, and grey ones in no module. "
    "Modules are green, known complexes purple, and time points yellow."
)


class Example(NamedTuple):
    """A query of the guide."""

    title: str
    description: str
    cypher: str


def guide(dataset: str | None, examples: Iterable[Example] = ()) -> str:
    """The side-bar guide to a data set: a slide for each example, and a last one of hints."""
    if dataset is None:
        slides = [
            "<h3>No data set is in use</h3>"
            "<p>Run <code>esscli demo</code> or <code>esscli load</code>, then reload this page.</p>"
        ]
    else:
        slides = [
            f"<h3>{escape(title)}</h3><p>{escape(description)}</p>"
            f"<p>Click the query, then the blue arrow, to run it on <b>{escape(dataset)}</b>.</p>"
            f'<pre class="code runnable" style="max-height: 11em; overflow: auto">{escape(cypher)}'
            f"</pre><p>{_LEGEND}</p>"
            for title, description, cypher in examples
        ]
    slides.append(
        "<h3>Going on</h3>"
        "<p>Click a node to see its scores, and double-click it to add its neighbours.</p>"
        "<p>To ask about another protein, complex, time point or method, change the value in a "
        "query's first line.</p>"
        "<p>To see another data set, run <code>esscli use NAME</code> and reload this page.</p>"
    )
    body = "\n".join(f"<slide>{slide}</slide>" for slide in slides)
    return f'<article class="guide"><carousel>\n{body}\n</carousel></article>\n'


def publish(folder: Folder, text: str) -> None:
    """Serve `text` as the guide from now on."""
    write_private(folder.web / "browser/esscli.html", text)


def install(folder: Folder, jars: Path) -> None:
    """Unpack the Browser, once. From inside its jar it could not serve our files."""
    if not folder.web.exists():
        staging = folder.web.with_suffix(".staging")
        shutil.rmtree(staging, ignore_errors=True)
        with zipfile.ZipFile(max((jars / "web").iterdir())) as jar:
            jar.extractall(staging)
        staging.rename(folder.web)
        publish(folder, guide(None))
    write_private(folder.web / "browser" / STYLE.name, STYLE.read_text())
