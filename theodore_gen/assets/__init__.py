"""The user's own files: found, checked and baked into the cache once, then read from there by every worker."""
