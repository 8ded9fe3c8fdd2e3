"""Labelled top-view fisheye frames of furnished rooms with moving people.

Each public name is imported when it is first used, so that importing the package costs nothing.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from theodore_exporters.exporting import export
    from theodore_exporters.tf_data import load_tfrecords
    from theodore_gen.assets.listing import list_assets
    from theodore_gen.dataset.frame import Frame
    from theodore_gen.dataset.reader import Dataset, open_dataset
    from theodore_gen.dataset.report.page import report
    from theodore_gen.errors import TheodoreError
    from theodore_gen.pipeline.checking import check
    from theodore_gen.pipeline.config import Config
    from theodore_gen.pipeline.config_layers import load_config
    from theodore_gen.pipeline.generating import generate
    from theodore_gen.pipeline.preview import preview
    from theodore_gen.pipeline.streaming import stream
    from theodore_gen.pipeline.unity_check import unity_check

__all__ = [
    "Config",
    "Dataset",
    "Frame",
    "TheodoreError",
    "check",
    "export",
    "generate",
    "list_assets",
    "load_config",
    "load_tfrecords",
    "open_dataset",
    "preview",
    "report",
    "stream",
    "unity_check",
]

_MODULES = {
    "Config": "theodore_gen.pipeline.config",
    "Dataset": "theodore_gen.dataset.reader",
    "Frame": "theodore_gen.dataset.frame",
    "TheodoreError": "theodore_gen.errors",
    "check": "theodore_gen.pipeline.checking",
    "export": "theodore_exporters.exporting",
    "generate": "theodore_gen.pipeline.generating",
    "list_assets": "theodore_gen.assets.listing",
    "load_config": "theodore_gen.pipeline.config_layers",
    "load_tfrecords": "theodore_exporters.tf_data",
    "open_dataset": "theodore_gen.dataset.reader",
    "preview": "theodore_gen.pipeline.preview",
    "report": "theodore_gen.dataset.report.page",
    "stream": "theodore_gen.pipeline.streaming",
    "unity_check": "theodore_gen.pipeline.unity_check",
}

if not TYPE_CHECKING:  # Type checkers would take any misspelt name for valid.

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_MODULES[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
