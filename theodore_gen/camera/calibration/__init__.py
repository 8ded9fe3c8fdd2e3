"""Readers of the files that calibration tools write."""
