"""Furniture and clutter from glTF, OBJ and Sweet Home 3D files."""
