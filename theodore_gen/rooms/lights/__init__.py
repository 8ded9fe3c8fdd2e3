"""Lamps, daylight and the time of day."""
