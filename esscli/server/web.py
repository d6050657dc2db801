"""Neo4j Browser as the local server serves it: unpacked, with our guide beside it."""

import shutil
import zipfile
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import NamedTuple

from esscli.server.folder import Folder, write_private

_LEAD = (
    "<p>Click a query, then the blue arrow at the top, to run it on <b>{}</b>. "
    "To ask about something else, edit the value in its first line.</p>"
)
_NO_DATA = (
    "<h4>No data set is in use</h4>"
    "<p>Run <code>esscli demo</code> or <code>esscli load</code>, and reload this page.</p>"
)
_HINTS = (
    "<h4>Going on</h4>"
    "<p>Date hubs are orange, party hubs blue and other proteins grey. Modules are green, known "
    "complexes purple and time points yellow.</p>"
    "<p>Click a node to see its scores, and double-click it to add its neighbours.</p>"
    "<p>If the Overview covers a picture, fold it away with its arrow.</p>"
    "<p>To see another data set, run <code>esscli use NAME</code> and reload this page.</p>"
)


class Example(NamedTuple):
    """A query of the guide."""

    title: str
    description: str
    cypher: str

    def html(self) -> str:
        return (
            f'<h4 style="margin: 1em 0 0.2em">{escape(self.title)}</h4>'
            f'<p style="margin: 0 0 0.4em">{escape(self.description)}</p>'
            '<pre class="code runnable" style="max-height: 5.4em; overflow: hidden; margin: 0">'
            f"{escape(self.cypher)}</pre>"
        )


def guide(dataset: str | None, pages: Iterable[Iterable[Example]] = ()) -> str:
    """The side-bar guide to a data set: a slide for each page of examples, and one of hints."""
    slides = (
        [_NO_DATA]
        if dataset is None
        else [_LEAD.format(escape(dataset)) + "".join(map(Example.html, page)) for page in pages]
    )
    # The Browser takes the first heading for the side bar's title.
    slides[0] = "<h3 hidden>Essential proteins</h3>" + slides[0]
    body = "".join(
        f'<slide><div style="padding: 0 18px 60px">{slide}</div></slide>\n'
        for slide in [*slides, _HINTS]
    )
    page = f'<article class="guide"><carousel>\n{body}</carousel></article>\n'
    return page.encode("ascii", "xmlcharrefreplace").decode()  # it is served with no charset


def publish(folder: Folder, text: str) -> None:
    """Serve `text` as the guide from now on."""
    write_private(folder.web / "browser/esscli.html", text)


def install(folder: Folder, jars: Path) -> None:
    """Unpack the Browser, once. From inside its jar it could not serve our files."""
    if not folder.web.exists():
        staging = folder.web.with_suffix(".staging")
        shutil.rmtree(staging, ignore_errors=True)
        with zipfile.ZipFile(max((jars / "web").iterdir())) as jar:
            # The preview of the next Browser is more than half of it, and shows no guide.
            jar.extractall(staging, [name for name in jar.namelist() if "/preview/" not in name])
        staging.rename(folder.web)
        publish(folder, guide(None))
