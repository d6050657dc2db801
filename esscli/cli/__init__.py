"""Thin commands over the Python API. Heavy libraries are imported inside each command."""
