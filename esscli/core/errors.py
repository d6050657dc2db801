"""The failures that users can mend. The command line prints each as one message."""


class EsscliError(Exception):
    """A failure whose message names its cause and what to do about it."""


class InputError(EsscliError, ValueError):
    """A file, name, option or parameter that cannot be used."""


class MissingInputError(InputError):
    """A method or analysis needs an input that the data set lacks."""


class LimitError(EsscliError):
    """A job is past a stated limit, or cannot fit in memory."""


class ServerError(EsscliError):
    """The local server could not be installed, started or stopped."""


class GraphError(EsscliError):
    """Neo4j could not be reached, or refused a request."""


class UserDataError(GraphError):
    """Going on would delete something that the user added to the graph."""


class ConfirmationNeededError(UserDataError):
    """The same, but the user may accept the loss: with `force=True`, or by answering yes."""
