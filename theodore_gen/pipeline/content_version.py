"""Apart from the renderer, so that a process can compare datasets without importing it."""

CONTENT_VERSION = 2
"""Rises whenever a seed's scenes change."""
