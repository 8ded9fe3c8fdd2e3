"""The loose things in a room: on its surfaces, floor and walls."""
