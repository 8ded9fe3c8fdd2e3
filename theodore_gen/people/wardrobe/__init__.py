"""Clothes, hair and accessories, cut to fit any body model."""
