"""Ways across the floor that avoid the furniture and other people."""
