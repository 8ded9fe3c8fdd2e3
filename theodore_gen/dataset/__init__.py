"""The stored format: write, read, check, report."""
