"""Ways to look at frames: their overlays, and a page about a whole dataset."""
