"""One module per ranking method, each with a numeric function and a `METHOD` record."""
