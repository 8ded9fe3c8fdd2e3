"""The default person detector, which gives rotated boxes that follow the body."""
