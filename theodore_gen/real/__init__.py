"""The user's own pictures, videos and labelled datasets."""
