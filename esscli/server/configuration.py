"""The local server's ports and its neo4j.conf."""

import json
import os
import socket
from contextlib import ExitStack

import psutil

from esscli.core.errors import ServerError
from esscli.server import settings, style

HOST = "127.0.0.1"
_PAGE_CACHE_MEGABYTES = 512


def free_ports(last: dict[str, int]) -> dict[str, int]:
    """A free port for `bolt` and for `http`: the one asked for, the last one used, or any.

    Neo4j's usual ports are left to the user's own server. Keeping the last ones keeps the
    Browser's address, and with it the sign-in that it remembers.
    """
    ports = {}
    with ExitStack() as held:
        for protocol in ("bolt", "http"):
            asked = settings.port(protocol)
            probe = held.enter_context(socket.socket())
            # As the server does: connections that are only winding down do not block a port.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
            try:
                probe.bind((HOST, asked or last.get(protocol, 0)))
            except OSError as error:
                if asked:
                    raise ServerError(
                        f"Cannot use port {asked}: {error.strerror}. Change or unset "
                        f"ESSCLI_{protocol.upper()}_PORT."
                    ) from error
                probe.bind((HOST, 0))
            probe.listen()
            ports[protocol] = probe.getsockname()[1]
    return ports


def neo4j_conf(release: str, bolt: int, http: int) -> str:
    """The text of the server's settings."""
    guide = f"http://{HOST}:{http}/browser/esscli.html"
    page_cache = min(_PAGE_CACHE_MEGABYTES, psutil.virtual_memory().total // 2**20 // 8)
    chosen = {
        "server.default_listen_address": HOST,
        "server.default_advertised_address": HOST,
        "server.bolt.listen_address": f":{bolt}",
        "server.bolt.advertised_address": f":{bolt}",
        "server.http.enabled": "true",
        "server.http.listen_address": f":{http}",
        "server.http.advertised_address": f":{http}",
        # Unconfined, LOAD CSV could read every file of the user's.
        "server.directories.import": "import",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        # The Browser calls outside services even with telemetry off; this policy blocks them.
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
            "font-src 'self' data:; worker-src 'self' blob:; object-src 'none'; "
            f"connect-src 'self' ws://{HOST}:{bolt}; base-uri 'none'; frame-ancestors 'none'"
        ),
        "browser.remote_content_hostname_whitelist": HOST,
        # Given in place, the style is applied at once, so that `clear` removes its listing.
        "browser.post_connect_cmd": f"style {json.dumps(style.RULES)}; clear; guide {guide}",
        # By default a stop lingers for ten seconds.
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.size": "64M",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "server.memory.pagecache.size": f"{page_cache}m",
    }
    if not release.startswith("5."):
        chosen["dbms.fleet_manager.enabled"] = "false"
        chosen["server.fleet_discovery.enabled"] = "false"
    lines = (f"{key}={value}\n" for key, value in chosen.items())
    return "# esscli writes this file anew at every start.\n" + "".join(lines)
