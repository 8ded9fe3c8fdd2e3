"""The 3D layout of a room from one panorama, after PanoRoom (Fernandez-Labrador et al., 2018).

`training.train`, `evaluation.evaluate` and `prediction.predict` are the commands; `estimator.LayoutModel` takes arrays.
"""
