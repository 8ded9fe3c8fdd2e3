"""Captured motion: BVH and AMASS files become clips that any body can play."""
