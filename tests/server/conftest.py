import pytest

import esscli
from tests.builders import random_dataset

AWKWARD = 'it\'s "x" `y` <script>alert(1)</script> \\u0022 $top é'


@pytest.fixture(scope="module")
def explored(server):
    """The synthetic example, ranked and in use under an awkward name, beside another data set."""
    dataset = esscli.read(example="synthetic")
    with esscli.connect() as graph:
        graph.query("MATCH (n) DETACH DELETE n", write=True)
        graph.load(random_dataset(1))
        graph.rank_many(["poem", "fdp", "dc"])
        graph.load(dataset, name=AWKWARD)
        poem, fdp = graph.rank_many(["poem", "fdp"])
        yield graph, dataset, poem, fdp
