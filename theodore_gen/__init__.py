"""Labelled top-view fisheye frames of furnished rooms with moving people.

Each public name is imported when it is first used, so that importing the package costs nothing.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from theodore_exporters.exporting import export as export
    from theodore_exporters.tf_data import load_tfrecords as load_tfrecords
    from theodore_gen.assets.listing import list_assets as list_assets
    from theodore_gen.dataset.frame import Frame as Frame
    from theodore_gen.dataset.reader import Dataset as Dataset
    from theodore_gen.dataset.reader import open_dataset as open_dataset
    from theodore_gen.dataset.report.page import report as report
    from theodore_gen.errors import TheodoreError as TheodoreError
    from theodore_gen.learn.evaluating import evaluate as evaluate
    from theodore_gen.learn.model import load_model as load_model
    from theodore_gen.learn.predicting import predict as predict
    from theodore_gen.learn.training import train as train
    from theodore_gen.learn.transferring import transfer as transfer
    from theodore_gen.pipeline.checking import check as check
    from theodore_gen.pipeline.config import Config as Config
    from theodore_gen.pipeline.config_layers import load_config as load_config
    from theodore_gen.pipeline.generating import generate as generate
    from theodore_gen.pipeline.preview import preview as preview
    from theodore_gen.pipeline.streaming import stream as stream
    from theodore_gen.pipeline.unity_check import unity_check as unity_check

_MODULES = {
    "Config": "theodore_gen.pipeline.config",
    "Dataset": "theodore_gen.dataset.reader",
    "Frame": "theodore_gen.dataset.frame",
    "TheodoreError": "theodore_gen.errors",
    "check": "theodore_gen.pipeline.checking",
    "evaluate": "theodore_gen.learn.evaluating",
    "export": "theodore_exporters.exporting",
    "generate": "theodore_gen.pipeline.generating",
    "list_assets": "theodore_gen.assets.listing",
    "load_config": "theodore_gen.pipeline.config_layers",
    "load_model": "theodore_gen.learn.model",
    "load_tfrecords": "theodore_exporters.tf_data",
    "open_dataset": "theodore_gen.dataset.reader",
    "predict": "theodore_gen.learn.predicting",
    "preview": "theodore_gen.pipeline.preview",
    "report": "theodore_gen.dataset.report.page",
    "stream": "theodore_gen.pipeline.streaming",
    "unity_check": "theodore_gen.pipeline.unity_check",
    "train": "theodore_gen.learn.training",
    "transfer": "theodore_gen.learn.transferring",
}

if not TYPE_CHECKING:  # Type checkers would take any misspelt name for valid.

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_MODULES[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULES})
