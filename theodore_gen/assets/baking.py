"""Reading a file once for each content. A receipt in the cache says which other files that took, and what it gave."""

import hashlib
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import orjson

from theodore_gen.assets.array_file import encode_arrays, write_whole
from theodore_gen.assets.asset import Asset
from theodore_gen.assets.catalogue import KINDS, kind_named
from theodore_gen.assets.kind import Baked
from theodore_gen.assets.sidecar import keys_of, read_sidecar
from theodore_gen.assets.source import Lookup, Source, Trail
from theodore_gen.assets.stores import DAMAGE, UnreadableError, printable, reason_for
from theodore_gen.errors import TheodoreError
from theodore_gen.kernels.cache import cache_folder, source_digest


@dataclass
class Outcome:
    assets: list[Asset] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    named: list[str] = field(default_factory=list)
    """The other files of its store that it led to."""
    fault: str | None = None


def recall(kind_name: str, source: Source) -> Outcome | None:
    """What the file gave before, if neither it nor any file that it led to has changed."""
    try:
        receipt = orjson.loads(_receipt_path(kind_name, source).read_bytes())
        lookups = {Lookup(path, fence): digest for path, fence, digest in receipt["lookups"]}
        found = {lookup: source.store.find(*lookup) for lookup in lookups}
        if _digests(source, found) != lookups:
            return None
    except (UnreadableError, *DAMAGE):
        return None
    assets = [Asset(**fields) for fields in receipt["assets"]]
    if not all((cache_folder() / asset.cache_name).is_file() for asset in assets):
        return None
    return Outcome(assets, receipt["notes"], [path for path in found.values() if path])


def bake(job: tuple[str, Source]) -> Outcome:
    kind_name, source = job[0], replace(job[1], trail=Trail())
    kind, lookups = kind_named(kind_name), source.trail.lookups
    try:
        receipt_path = _receipt_path(kind_name, source)
        source = replace(source, settings=read_sidecar(source, kind.sidecar, _is_key_of_some_kind))
        stored = [_store(baked) for baked in kind.read(source)]
        digests = _digests(source, lookups)
    except (UnreadableError, TheodoreError, *DAMAGE) as error:
        return Outcome(named=[path for path in lookups.values() if path], fault=printable(reason_for(error)))
    sha256 = source.store.digest(source.path)
    if others := sorted({digest for digest in digests.values() if digest}):
        sha256 = hashlib.sha256(" ".join([sha256, *others]).encode()).hexdigest()
    assets = [
        Asset(
            kind_name,
            printable(f"{source.name}#{baked.part}" if baked.part else source.name),
            sha256,
            printable(source.settings.credit or baked.credit).strip()[:2000],
            baked.label,
            baked.summary,
            orjson.loads(orjson.dumps(baked.facts, option=orjson.OPT_SERIALIZE_NUMPY)),
            cache_name,
        )
        for baked, cache_name in stored
    ]
    notes = list(map(printable, source.trail.notes))
    asked = [(printable(path), printable(fence), digest) for (path, fence), digest in digests.items()]
    write_whole(receipt_path, [orjson.dumps({"lookups": asked, "notes": notes, "assets": list(map(asdict, assets))})])
    return Outcome(assets, notes, [path for path in lookups.values() if path])


def _is_key_of_some_kind(key: str) -> bool:
    return any(key in keys_of(kind_named(name).sidecar) for name in KINDS)


def _store(baked: Baked) -> tuple[Baked, str]:
    blocks = encode_arrays(baked.arrays)
    digest = hashlib.sha256()
    for block in blocks:
        digest.update(block)
    cache_name = f"assets/{digest.hexdigest()[:32]}.arrays"
    if not (cache_folder() / cache_name).is_file():
        write_whole(cache_folder() / cache_name, blocks)
    return replace(baked, arrays={}), cache_name


def _digests(source: Source, found: dict[Lookup, str | None]) -> dict[Lookup, str | None]:
    """A file past the limit was never read, so only its presence counts."""
    store = source.store
    return {
        lookup: path and (store.digest(path) if store.size(path) <= source.limit else "")
        for lookup, path in found.items()
    }


def _receipt_path(kind_name: str, source: Source) -> Path:
    source.store.check_size(source.path, source.limit)
    code = source_digest(kind_named(kind_name).read.__module__), source_digest(__name__)
    key = (kind_name, code, source.above, source.named_alone, source.path, source.store.digest(source.path))
    return cache_folder() / "assets" / "receipts" / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}.json"
