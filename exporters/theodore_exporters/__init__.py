"""Exports of stored datasets to the formats of trainers and evaluators."""

from theodore_exporters.exporting import export

__all__ = ["export"]
