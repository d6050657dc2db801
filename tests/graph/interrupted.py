"""The writes that the fault tests interrupt, and a way to act at a chosen statement.

Run as a program, it does one write and dies at that moment, with no chance to clean up.
"""

import os
import sys
import threading
from contextlib import contextmanager
from unittest.mock import patch

import esscli
from esscli.cypher.runner import Transaction
from tests.builders import random_dataset

OLD, NEW = random_dataset(1, size=80), random_dataset(2, size=70)
WRITES = {
    "load": lambda graph: graph.load(NEW, name="another"),
    "reload": lambda graph: graph.load(NEW),
    "rank": lambda graph: graph.rank("poem", "random", act=0.3),
    "drop": lambda graph: graph.drop("random"),
}


def prepare(graph):
    graph.query("MATCH (n) DETACH DELETE n", write=True)
    graph.load(OLD)
    graph.rank("poem")


@contextmanager
def after_each_statement(watch):
    """Tell `watch` how many statements the real server has answered so far."""
    send, count = Transaction.rows, 0

    def rows(self, *arguments, **parameters):
        nonlocal count
        answer = send(self, *arguments, **parameters)
        count += 1
        watch(count)
        return answer

    with patch.object(Transaction, "rows", rows):
        yield


def at_statement(moment, action, delay=0.0):
    """Do `action` after that statement; with a delay, while whatever follows is under way."""

    def watch(count):
        if count == moment:
            threading.Timer(delay, action).start() if delay else action()

    return after_each_statement(watch)


if __name__ == "__main__":
    write, moment, delay = sys.argv[1:]
    with esscli.connect() as graph, at_statement(int(moment), lambda: os._exit(9), float(delay)):
        WRITES[write](graph)
