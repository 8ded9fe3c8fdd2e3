"""Renderers: a posed scene to linear radiance and instance ids."""
