"""The user's room: described in the config, or modelled in one file."""
