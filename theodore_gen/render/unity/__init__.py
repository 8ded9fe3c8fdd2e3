"""The Unity renderer: Python's end of the player in `unity_project/`."""
