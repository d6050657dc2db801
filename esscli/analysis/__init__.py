"""Pure functions on arrays and sparse matrices. Nothing here reads or writes a file."""
