"""Lens models, calibration readers and the camera's path."""
