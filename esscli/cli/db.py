"""`esscli db`."""

import os
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from esscli.cli.options import DatasetName, Yes, confirm
from esscli.cli.source import opened
from esscli.core import progress
from esscli.core.errors import InputError
lazy from esscli.api import browser, server
lazy from esscli.api.graph import Graph, connect

app = typer.Typer(no_args_is_help=True, help="Run the local Neo4j, and open its Browser.")


def _show(**facts: object) -> None:
    for name, value in facts.items():
        if value is not None:
            print(f"{name + ':':<10}{value}")


def _aim_guide(graph: Graph) -> None:
    browser.publish(graph.connection, graph.current() if len(graph.datasets()) else None)


@app.command()
def start() -> None:
    """Start the local server, installing it on first use. It runs until it is stopped."""
    server.connection()
    status()


@app.command()
def stop() -> None:
    """Stop the local server. A server of your own is never stopped."""
    progress.note("Stopped the local server." if server.stop() else "No local server was running.")
    if own := server.own_server():
        progress.note(f"Your own server, {own.uri}, is left as it is.")


@app.command()
def status() -> None:
    """Show which server commands use, and whether it runs."""
    if own := server.own_server():
        connect().close()
        return _show(server="your own, from NEO4J_URI", state="running", uri=own.uri)
    local = server.status()
    return _show(
        server=f"local, Neo4j {local.release}",
        state="running" if local.running else "stopped",
        pid=local.pid,
        uri=local.uri,
        browser=local.browser,
        folder=local.folder,
    )


@app.command("browser")
def open_browser(
    open_: Annotated[
        bool, typer.Option("--open/--no-open", help="Open it, or only print its address.")
    ] = True,
    export: Annotated[
        Path | None,
        typer.Option(help="Instead, write the style and the queries to this folder."),
    ] = None,
    dataset: DatasetName = None,
) -> None:
    """Open Neo4j Browser with a guide of queries to click, and show the password to paste."""
    if export:
        with opened(dataset) as (_, dataset):
            written = browser.export(export, dataset)
        return progress.note(f"Wrote {len(written)} files for {dataset} to {export}.")
    if server.own_server():
        raise InputError(
            "NEO4J_URI selects your own server, whose Browser esscli cannot set up. "
            "`esscli db browser --export FOLDER` writes the style and the queries for it."
        )
    if dataset:
        with opened(dataset) as (graph, dataset):
            browser.publish(graph.connection, dataset)
    else:
        with connect() as graph:
            _aim_guide(graph)
    reach = graph.connection
    address = str(browser.link(reach))
    _show(browser=address, username=reach.username, password=reach.password)
    progress.note("Paste the password once; the Browser remembers it.")
    if open_ and _has_screen():
        typer.launch(address)
    return None


def _has_screen() -> bool:
    """Without one, Linux would open a text-mode browser, which cannot show the page."""
    return sys.platform != "linux" or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


@app.command()
def backup(
    file: Annotated[
        Path | None, typer.Argument(help="The file to write. Default: esscli-DATE-TIME.dump.")
    ] = None,
) -> None:
    """Save the whole local graph, your own additions included. The server pauses meanwhile."""
    file = file or Path(time.strftime("esscli-%Y%m%d-%H%M%S.dump"))
    server.backup(file)
    progress.note(f"Saved the graph to {file}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A backup.", exists=True, dir_okay=False)],
    yes: Yes = False,
) -> None:
    """Replace the whole local graph with a backup."""
    if server.local_server("restore").folder.data.exists() and not yes:
        confirm(f"This replaces the whole local graph, your own additions included, with {file}.")
    server.restore(file)
    with connect() as graph:
        _aim_guide(graph)
    progress.note(f"Restored the graph from {file}.")
