"""The data types, and the few services that every other package shares."""
