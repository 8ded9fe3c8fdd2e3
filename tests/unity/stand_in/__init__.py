"""A stand-in for the Unity player. It speaks the protocol of ML-Agents, and runs the project's shaders on OpenGL.

Its files mirror the C# in `unity_project/Assets/Scripts/`, with Unity's conventions: left-handed, y up, clockwise.
"""
