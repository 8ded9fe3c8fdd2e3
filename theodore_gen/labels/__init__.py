"""Boxes, keypoints, depth, normals and flow: pure functions of a scene and what is visible."""
