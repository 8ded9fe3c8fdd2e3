"""Bodies, clothes, hair, motion and navigation."""
