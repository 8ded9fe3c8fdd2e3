"""The user's SMPL models and their textures, and MakeHuman clothes and hair."""
