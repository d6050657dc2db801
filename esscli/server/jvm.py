"""Running Neo4j's server and its admin tool in Java."""

import os
import subprocess
import sys
import threading
from typing import Any

import psutil

from esscli.core.errors import ServerError
from esscli.server import class_archive, downloads, settings
from esscli.server.failures import explain
from esscli.server.folder import Folder

_FLAGS = [
    "-XX:+UseG1GC",
    # Hands the memory of a large load back to the system.
    "-XX:G1PeriodicGCInterval=60000",
    # What a large transaction holds lives until its commit, so copying it again is wasted work.
    "-XX:MaxTenuringThreshold=1",
    *(["-XX:+UseTransparentHugePages"] if sys.platform == "linux" else []),
    # A server that has run out of heap is unreliable; the next command starts a new one.
    "-XX:+ExitOnOutOfMemoryError",
    "-Dfile.encoding=UTF-8",
    "-Djava.awt.headless=true",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "--enable-native-access=ALL-UNNAMED",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Dlog4j2.disable.jmx=true",
]


class Jvm:
    """Java and the jars of one release, which are installed if they are missing."""

    def __init__(self, release: str) -> None:
        heap = settings.heap_megabytes()
        # Java's own percentage respects the memory limit of a container or a cluster job.
        self._heap = "-XX:MaxRAMPercentage=50" if heap is None else f"-Xmx{heap}m"
        self.release = release
        self.java = downloads.java()
        self.jars = downloads.neo4j(release)

    def _spawn(self, folder: Folder, arguments: list[str], **options: Any) -> subprocess.Popen:
        # The Browser's folder goes last, where it does not void the class-data archive.
        class_path = os.pathsep.join([str(self.jars / "lib" / "*"), folder.web.name])
        places = {"NEO4J_HOME": str(folder.root), "NEO4J_CONF": str(folder.conf.parent)}
        # Under the C locale Java cannot open a path with an accent.
        locale = {"LC_ALL": "C.UTF-8"} if sys.platform == "linux" else {}
        return subprocess.Popen(
            [self.java, self._heap, *_FLAGS, "-cp", class_path, *arguments],
            cwd=folder.root,
            env=os.environ | places | locale,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            umask=0o077,
            **options,
        )

    def serve(self, folder: Folder) -> psutil.Process:
        """Launch the server, out of reach of this terminal's signals."""
        arguments = [
            class_archive.flag(folder, self.java, self.release),
            settings.RELEASES[self.release],
            f"--home-dir={folder.root}",
            f"--config-dir={folder.conf.parent}",
            "--console-mode",
        ]
        with folder.log.open("wb") as log:
            child = self._spawn(folder, arguments, stdout=log, start_new_session=True)
        process = psutil.Process(child.pid)
        threading.Thread(target=child.wait, daemon=True).start()  # leaves no zombie
        return process

    def admin(self, folder: Folder, failure: str, *arguments: str) -> None:
        """Run the admin tool to its end. `failure` opens the message if it does not succeed."""
        tool = ["-XX:TieredStopAtLevel=1", "org.neo4j.cli.AdminTool", *arguments, "--verbose"]
        with self._spawn(folder, tool, stdout=subprocess.PIPE) as child:
            try:
                said = child.communicate()[0].decode(errors="replace")
            finally:
                child.kill()
        if child.returncode:
            raise ServerError(f"{failure}: {explain(said, folder.root)}")
