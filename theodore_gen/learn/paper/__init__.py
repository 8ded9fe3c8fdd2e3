"""The five networks of the THEODORE paper, with its schedules and augmentations."""
