"""Procedural textures by category, and the colours that a scene gives them."""
