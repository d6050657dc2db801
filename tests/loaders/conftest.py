import pandas as pd
import pytest

import esscli


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a file, and gives its path."""

    def save(content, name="input.txt"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def chain(names):
    """A network in which each of these proteins interacts with the next."""
    names = names.split() if isinstance(names, str) else list(names)
    return pd.DataFrame({"gene1": names[:-1], "gene2": names[1:]})


def pairs(dataset):
    return {f"{dataset.proteins[u]} {dataset.proteins[v]}" for u, v in dataset.edges}


def known(dataset, values):
    """The proteins that have a value, each with it."""
    return pd.Series(values, dataset.proteins).dropna().to_dict()


def profiles(dataset):
    return pd.DataFrame(dataset.expression.values, dataset.proteins).dropna().T.to_dict("list")


def report(dataset, name):
    return next(each for each in dataset.reports if each.input == name)


def refusal(*arguments, **options):
    """The message with which a load is refused."""
    with pytest.raises(esscli.EsscliError) as refused:
        esscli.read(*arguments, **options)
    return str(refused.value)
