"""The room itself: walls, floor, ceiling, doors and windows."""
