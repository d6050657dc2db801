"""The engines of the centralities that depend on the whole network."""
