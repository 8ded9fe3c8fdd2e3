"""Pickles the examples of shards to standard output, as the `tfrecord` package reads them.

A script, because that package and TensorFlow cannot be imported into one process.
"""

import pickle
import struct
import sys
from pathlib import Path

from tfrecord import TFRecordWriter, example_pb2, tfrecord_iterator

examples = []
for path in sys.argv[1:]:
    records = [bytes(record) for record in tfrecord_iterator(path)]
    # Its reader skips the checksums, so they are compared with those that its writer would give.
    parts = (part for record in records for part in (struct.pack("<Q", len(record)), record))
    assert Path(path).read_bytes() == b"".join(part + TFRecordWriter.masked_crc(part) for part in parts)
    for record in records:
        features = example_pb2.Example.FromString(record).features.feature
        examples.append({key: list(getattr(each, each.WhichOneof("kind")).value) for key, each in features.items()})
pickle.dump(examples, sys.stdout.buffer)
