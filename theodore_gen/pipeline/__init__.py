"""Composes scenes and runs them on worker processes."""
