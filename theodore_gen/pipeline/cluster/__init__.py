"""Scenes on the nodes of a Ray cluster. Ray is an extra, so it is imported only once a connection is wanted."""
