"""Plain data that describes a scene. Metres, z up, right-handed; an object faces +y in its own frame."""
