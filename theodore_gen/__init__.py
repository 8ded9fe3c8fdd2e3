"""Labelled top-view fisheye frames of furnished rooms with moving people."""
