"""PASCAL VOC 2012, with class and object masks."""

from lxml import etree

from theodore_exporters.format import BOX_OPTIONS, Format, SceneJob
from theodore_exporters.masks import MOST_OBJECTS, MaskPainter, instance_mask
from theodore_exporters.options import REAL_OPTIONS
from theodore_exporters.selection import Label
from theodore_exporters.stage import Stage
from theodore_gen.dataset.layout import Split
from theodore_gen.dataset.png import encode_png

_ROOT = "VOCdevkit/VOC2012"
_UNNUMBERED = f"Objects beyond a frame's first {MOST_OBJECTS}, which have a box but are void in SegmentationObject"


def _palette_entry(value: int) -> bytes:
    """Each three bits of the value, from the low end, give one bit of R, G and B, from the high end."""
    return bytes(sum((value >> (3 * bit + channel) & 1) << (7 - bit) for bit in range(3)) for channel in range(3))


class Voc(Format[list[str]]):
    honours = BOX_OPTIONS | {"masks"} | REAL_OPTIONS
    relative_size = 0.9
    val_flag = "difficult"
    entry = "VOCdevkit"

    @property
    def has_class_masks(self) -> bool:
        return True

    def write_scene(self, job: SceneJob) -> list[str]:
        painter = None if job.is_real else MaskPainter(job)
        palette = b"".join(map(_palette_entry, range(256)))
        names = []
        for sample in job.samples():
            labels = sample.labels
            if painter:
                if len(labels) > MOST_OBJECTS:
                    labels = sorted(labels, key=lambda label: ("person" not in label.record, -label.record["area"]))
                    job.tally.notes[_UNNUMBERED] += len(labels) - MOST_OBJECTS
                tables = painter.class_table(sample), painter.object_table(sample, labels[:MOST_OBJECTS])
                classes, objects = painter.paint(instance_mask(job, sample), *tables)
                job.stage.write(f"{_ROOT}/SegmentationClass/{sample.name}.png", encode_png(classes, palette))
                job.stage.write(f"{_ROOT}/SegmentationObject/{sample.name}.png", encode_png(objects, palette))
            job.put_image(sample, f"{_ROOT}/JPEGImages/{sample.name}.jpg")
            job.stage.write(f"{_ROOT}/Annotations/{sample.name}.xml", self._annotation(sample.name, job, labels))
            names.append(sample.name)
        return names

    def finish(self, results: dict[Split, list[list[str]]], stage: Stage) -> None:
        stage.write_lines(f"{_ROOT}/labels.txt", ["background", *self.classes.names])
        sets: dict[str, list[str]] = {
            split: [name for names in scenes for name in names] for split, scenes in results.items()
        }
        sets["trainval"] = sorted(sets["train"] + sets["val"])
        for task in ("Segmentation", "Main"):
            for split, names in sets.items():
                listed = (n for n in names if task == "Main" or f"{_ROOT}/SegmentationClass/{n}.png" in stage.written)
                stage.write_lines(f"{_ROOT}/ImageSets/{task}/{split}.txt", listed)

    def _annotation(self, name: str, job: SceneJob, labels: list[Label]) -> bytes:
        root = etree.Element("annotation")
        _add(root, folder="VOC2012", filename=f"{name}.jpg")
        _add(etree.SubElement(root, "size"), width=job.size[0], height=job.size[1], depth=3)
        _add(root, segmented=int(not job.is_real))
        for label in labels:
            x0, y0, x1, y1 = label.box
            element = etree.SubElement(root, "object")
            _add(element, name=self.classes.names[label.class_index], pose="Unspecified")
            _add(element, truncated=int(label.record.get("truncated", False)), difficult=int(label.flagged))
            _add(etree.SubElement(element, "bndbox"), xmin=x0 + 1, ymin=y0 + 1, xmax=x1, ymax=y1)
        return etree.tostring(root, encoding="utf-8", pretty_print=True)


def _add(parent: etree._Element, /, **children: object) -> None:
    for tag, value in children.items():
        etree.SubElement(parent, tag).text = str(value)
