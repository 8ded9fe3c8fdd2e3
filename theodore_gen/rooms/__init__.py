"""Floor plans, furniture, clutter, their arrangement and the lights."""
