"""The renderers that `benchmarks/peers.py` compares.

Each is made for one scene, and turns a posed scene and a camera into linear colour (or None) and instance ids.
"""
