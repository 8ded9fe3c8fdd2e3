"""A whole room as one glTF file."""
