"""Detectors and segmenters: training them on our frames, running them, and scoring their results."""
