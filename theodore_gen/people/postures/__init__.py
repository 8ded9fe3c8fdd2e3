"""The catalogue of key poses. Each fits any body."""
