"""Radiance to picture."""
