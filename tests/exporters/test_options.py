import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theodore_exporters import export
from theodore_exporters.classes import POSTURES, THINGS, parse_classes
from theodore_gen.errors import TheodoreError


def parse(text, postures=False):
    return parse_classes(text, postures, THINGS, "yolo")


def test_classes_are_picked_merged_and_ordered():
    classes = parse(" seat = chair + armchair, person, tv+lamp")
    assert classes.names == ("seat", "person", "tv")
    assert [classes.index(name) for name in ("armchair", "chair", "lamp", "table")] == [0, 0, 2, None]
    assert classes.index("person", "lying") == 1


def test_postures_take_the_place_of_person():
    classes = parse("chair,person,tv", postures=True)
    assert classes.names == ("chair", *POSTURES, "tv")
    assert classes.names[classes.index("person", "fallen")] == "person_fallen"
    assert classes.people == [1, 2, 3, 4, 5, 6]


def test_postures_can_be_merged():
    classes = parse("up=person_standing+person_sitting,down=person_fallen")
    assert [classes.index("person", posture) for posture in ("sitting", "fallen", "lying")] == [0, 1, None]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*THINGS, *POSTURES, "all", "wall", ",", "+", "=", " "]) | st.text(max_size=3)))
def test_any_list_of_classes_is_read_or_refused(words):
    try:
        classes = parse("".join(words))
    except TheodoreError:
        return
    assert set(classes.index_of.values()) == set(range(len(set(classes.names))))
    assert not set("".join(classes.names)) & set("'\"\\\n<>")


@pytest.mark.parametrize(
    ("format", "options", "message"),
    [
        ("vco", {}, "Did you mean voc"),
        ("voc", {"classes": "persn"}, "Did you mean person"),
        ("voc", {"classes": ""}, "cannot name a class"),
        ("voc", {"classes": "it's=chair"}, "cannot name a class"),
        ("voc", {"classes": "chair,seat=chair+sofa"}, "takes chair twice"),
        ("voc", {"classes": "person,person_lying"}, "takes person_lying twice"),
        ("voc", {"classes": "a=chair,a=sofa"}, "has a twice"),
        ("voc", {"classes": "chair", "postures": True}, "must list person"),
        ("voc", {"every": 0}, "--every 0"),
        ("voc", {"min_visible": 50}, "--min-visible 50"),
        ("voc", {"min_visible": float("nan")}, "--min-visible nan"),
        ("voc", {"box": "amodal"}, "'visible' or 'full'"),
        ("voc", {"evry": 2}, "no option 'evry'"),
        ("voc", {"workers": 0}, "workers"),
        ("voc", {"rotation": "radial"}, "cannot honour --rotation"),
        ("yolo", {"masks": True}, "cannot honour --masks"),
        ("yolo", {"classes": "wall"}, "region without a box"),
        ("yolo-seg", {"box": "full"}, "cannot honour --box"),
        ("tfrecord", {"link": True}, "cannot honour --link"),
        ("cepdof", {"classes": "person,chair"}, "people only"),
        ("mot", {"postures": True}, "cannot honour --postures"),
        ("mot", {"classes": "person_sitting,person_lying"}, "one class"),
        ("clips", {"min_visible": 0.5}, "cannot honour --min-visible"),
    ],
)
def test_what_cannot_be_honoured_is_refused_before_any_work(awkward, out, format, options, message):
    with pytest.raises(TheodoreError, match=message):
        export(awkward, out, format, **options)
    assert not out.exists()


def test_the_summary_counts_what_is_hard_and_what_is_left_out(awkward, out):
    text = "\n".join(export(awkward, out, "voc").lines())
    assert "12 frames" in text
    assert "8 train, 4 val" in text
    assert "8 ordinary labels in train, 4 flagged difficult in val" in text
    assert "Left out: 6 objects of under 8 pixels." in text


def test_min_visible_and_every_thin_the_labels_and_frames(awkward, out):
    summary = export(awkward, out, "yolo", min_visible=0.5, every=3, classes=["person"])
    assert sorted(path.stem for path in (out / "labels/val").iterdir()) == ["000001_0000", "000001_0003"]
    assert summary.tally.labels == {"person": 6}
    assert "3 below --min-visible 0.5" in "\n".join(summary.lines())
