"""Captured motion as plain data, and how any body plays it."""
