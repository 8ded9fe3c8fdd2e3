"""Procedural furniture, lamps and wheeled things, with the anchors by which people use them."""
