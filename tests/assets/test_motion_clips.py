import io
import math
import zipfile

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from tests.assets.motion_files import AXES, SKELETONS, bvh_text, recording
from tests.assets.smpl_stand_in import npz, smpl_arrays
from tests.people.scenes import bones_inside, intervals_of, joints_over, people_of, peopled, room_of
from theodore_gen.assets.discovery import survey
from theodore_gen.assets.loading import find_assets, open_library
from theodore_gen.assets.motion import amass
from theodore_gen.assets.motion.bvh import parse_bvh
from theodore_gen.assets.motion.clips import draw_clip
from theodore_gen.errors import TheodoreError
from theodore_gen.people.clips.clip import Clip
from theodore_gen.people.clips.retarget import retarget, runs
from theodore_gen.people.posing.physique import measure
from theodore_gen.people.posing.solver import solve
from theodore_gen.people.skeleton import JOINT
from theodore_gen.people.skinning import skin
from theodore_gen.scene.anchors import Placement

QUICK = settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))


def folder_of(tmp_path, files):
    for name, content in files.items():
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return tmp_path


def library_of(tmp_path, files):
    return open_library(find_assets([folder_of(tmp_path, files)], workers=1))


def faults_of(tmp_path, files):
    return " ".join(map(str, survey([folder_of(tmp_path, files)], workers=1).faults))


def played(clip, person):
    """The rotations and joints of each frame."""
    keys = retarget(clip.read(), measure(person.figure, np.random.default_rng(0)), person.rig, Placement())
    return tuple(map(np.array, zip(*(solve(key, person.rig, 0.0) for key in keys), strict=True)))


def errors(clip, activity):
    """(frames, joints) metres between the clip on its own actor and what they did, after one turn and shift."""
    person, start, _ = recording(activity)
    joints = played(clip, person)[1]
    truth = joints_over(person, start + clip.interval * np.arange(len(joints)))
    ours, theirs = (at[..., 0] + 1j * at[..., 1] for at in (joints, truth))
    ours, theirs = ours - ours.mean(), theirs - theirs.mean()
    turn = np.vdot(ours, theirs)
    return np.hypot(np.abs(ours * turn / abs(turn) - theirs), joints[..., 2] - truth[..., 2])


@pytest.mark.parametrize(
    "manner",
    [
        *({"skeleton": name} for name in SKELETONS),
        *({"up": up, "unit": unit} for up, unit in zip(AXES, (1.0, 39.37, 1000.0, 17.7), strict=True)),
        {"order": "XYZ", "fps": 120},
        {"order": "YZX", "fps": 24, "twists": True},
    ],
    ids=str,
)
def test_a_walk_comes_back_from_any_skeleton_unit_and_axis(tmp_path, manner):
    (clip,) = library_of(tmp_path, {"walk.bvh": bvh_text("walk", **manner)}).of(Clip)
    assert (clip.use, clip.activity) == ("floor", "clip")
    assert errors(clip, "walk").mean() < 0.03
    assert errors(clip, "walk").max() < 0.1


@pytest.mark.parametrize("activity", ["crouch", "bend", "lie_on_floor", "sit_on_floor"])
@pytest.mark.parametrize("up", ["y", "z"])
@pytest.mark.filterwarnings("ignore:Gimbal lock")
def test_low_poses_come_back(tmp_path, activity, up):
    (clip,) = library_of(tmp_path, {"low.bvh": bvh_text(activity, up=up)}).of(Clip)
    assert clip.use == "floor"
    assert errors(clip, activity).mean() < 0.05


def test_a_walk_on_the_spot_gets_its_way_back(tmp_path):
    (clip,) = library_of(tmp_path, {"walk.bvh": bvh_text("walk", on_the_spot=True)}).of(Clip)
    person, start, end = recording("walk")
    covered = math.dist(*played(clip, person)[1][[0, -1], 0])
    assert covered == pytest.approx(math.dist(*joints_over(person, (start, end))[:, 0]), rel=0.2)


@pytest.mark.parametrize("ages", [(4, 4), (80, 80)])
def test_on_another_body_feet_stay_on_the_floor_and_do_not_slide(tmp_path, ages):
    (clip,) = library_of(tmp_path, {"walk.bvh": bvh_text("walk")}).of(Clip)
    person = people_of(peopled(room_of("lobby"), seconds=1.0, count=1, ages=ages))[0]
    rotations, joints = played(clip, person)
    lowest = [skin(person.figure, *pose)[:, 2].min() for pose in zip(rotations, joints, strict=True)]
    assert min(lowest) > -0.025 and max(lowest) < 0.02
    stances = [(side, *run) for side in range(2) for run in runs(clip.read().planted[:, side])]
    assert len(stances) >= 4
    for side, first, end in stances:
        assert np.ptp(joints[first:end, JOINT["left_ball"] + side, :2], axis=0).max() < 0.025


def test_scenes_play_clips_clear_of_furniture_and_of_each_other(tmp_path):
    files = {f"{name}.bvh": bvh_text(name) for name in ("walk", "crouch", "lie_on_floor", "sit")}
    library, seen = library_of(tmp_path, files | {"crouch.yaml": "activity: tie_laces"}), set()
    for seed, kind in enumerate(("living_room", "lobby", "office") * 2):
        scene = peopled(room_of(kind), seed, library=library, count=4, activities={"clip": 3, "seated_clip": 1})
        for person, at in intervals_of(scene, "clip", "seated_clip", "tie_laces"):
            seen.add((at["activity"], at["clip"]))
            times = np.arange(at["start"], at["end"], 0.1)
            joints = joints_over(person, times)
            assert bones_inside(scene.room, joints).mean() < 0.02
            assert np.linalg.norm(np.diff(joints[:, 0], axis=0), axis=1).max(initial=0) < 0.3
            for other in set(people_of(scene)) - {person}:
                assert np.linalg.norm(joints_over(other, times)[:, 0] - joints[:, 0], axis=1).min() > 0.3
    names = {"walk.bvh": "clip", "lie_on_floor.bvh": "clip", "crouch.bvh": "tie_laces", "sit.bvh": "seated_clip"}
    assert seen == {(activity, name) for name, activity in names.items()}


def test_the_default_mix_uses_clips_and_a_sheet_can_show_them(tmp_path):
    library = library_of(tmp_path, {"walk.bvh": bvh_text("walk")})
    scenes = (peopled(room_of("lobby", seed, area=(120, 120)), seed, library=library, count=6) for seed in range(6))
    assert any(intervals_of(scene, "clip") for scene in scenes)
    low, high = draw_clip(library.of(Clip)[0]).bounds()
    assert abs(low[2]) < 0.03 and 1.6 < high[2] < 1.95


def test_smpl_people_play_clips(tmp_path):
    library = library_of(tmp_path, {"walk.bvh": bvh_text("walk"), "neutral.npz": npz(smpl_arrays())})
    scene = peopled(room_of("lobby", area=(120, 120)), library=library, count=3, ages=(30, 40), activities={"clip": 1})
    bouts = [(person, at) for person, at in intervals_of(scene, "clip") if person.figure.smpl]
    assert bouts
    for person, at in bouts:
        assert abs(person.pose((at["start"] + at["end"]) / 2).vertices[:, 2].min()) < 0.03


def test_asking_for_clips_alone_without_any_is_refused():
    with pytest.raises(TheodoreError, match="--assets"):
        peopled(room_of("lobby"), activities={"clip": 1})


def test_a_captured_fall_is_labelled_as_a_fall(tmp_path):
    library = library_of(tmp_path, {"Fall_03.bvh": bvh_text("fall")})
    (clip,), (actor, start, _) = library.of(Clip), recording("fall")
    truth = next(at for at in actor.details["activities"] if at["activity"] == "fall")
    assert start + clip.impact * clip.interval == pytest.approx(truth["impact"], abs=0.12)
    assert start + clip.onset * clip.interval == pytest.approx(truth["start"], abs=0.45)
    room = room_of("lobby", area=(120, 120))
    found = [
        at for seed in range(8) for at in intervals_of(peopled(room, seed, 25.0, library, count=1, falls=1), "fall")
    ]
    captured = [(person, at) for person, at in found if at["cause"] == "clip"]
    assert len(found) == 8 and captured
    for person, at in captured:
        assert at["start"] < at["impact"] < at["end"] < 25
        assert person.skeleton(at["impact"]).joints[JOINT["chest"], 2] < 0.3
        assert [person.cue(at[moment] + 0.01).posture for moment in ("start", "impact")] == ["falling", "fallen"]


def test_a_first_frame_in_the_rest_pose_is_dropped(tmp_path):
    head, rows = bvh_text("walk").split("0.0333333\n")
    rest = " ".join(["0"] * len(rows.split("\n")[0].split()))
    (clip,) = library_of(tmp_path, {"walk.bvh": f"{head}0.0333333\n{rest}\n{rows}"}).of(Clip)
    assert errors(clip, "walk").max() < 0.1


def test_joints_of_unknown_names_are_named_beside_the_file(tmp_path):
    text = bvh_text("walk").replace("m:LeftFoot", "pie izquierdo")
    assert "joints: {left_ankle: NAME}" in faults_of(tmp_path, {"walk.bvh": text})
    (clip,) = library_of(tmp_path, {"walk.yaml": "joints: {left_ankle: pie izquierdo}"}).of(Clip)
    assert errors(clip, "walk").mean() < 0.03


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.replace("MOTION", ""), "no MOTION"),
        (lambda text: text.replace("}", "", 1), "brace"),
        (lambda text: text.replace("CHANNELS 3", "CHANNELS 4", 1), "not as many"),
        (lambda text: text.replace("0.0333333", "0"), "fps: 30"),
        (lambda text: text.rpartition(" ")[0] + " nan", "not a number"),
        (lambda text: text.rpartition(" ")[0] + " 1.#QNAN", "1.#QNAN"),
        (lambda text: text.replace("End Site", "JOINT a {\n" * 2000, 1), "over 1,000 joints"),
        (lambda text: "", "no MOTION"),
    ],
)
def test_a_broken_bvh_is_named_with_the_reason(tmp_path, spoil, words):
    faults = faults_of(tmp_path, {"broken.bvh": spoil(bvh_text("walk"))})
    assert "broken.bvh" in faults and words in faults


@QUICK
@given(st.sampled_from([" ", "\t", "  "]), st.sampled_from(["\n", " \n", "\n\n"]), st.booleans(), st.booleans())
def test_spacing_case_and_decimal_commas_do_not_matter(space, line_end, upper, commas):
    clean = bvh_text("walk")
    text = clean.replace(" ", space).replace("\n", line_end).replace(".", "," if commas else ".")
    takes = parse_bvh(clean), parse_bvh(text.upper() if upper else text)
    assert np.array_equal(*(take.in_world([5, 12])[1] for take in takes))


@QUICK
@given(st.integers(0, 4500), st.integers(0, 60), st.text("{}0123456789 .-\neJOINT", max_size=8))
def test_any_damage_to_a_bvh_gives_a_sound_clip_or_a_fault(tmp_path_factory, start, length, filling):
    text, folder = bvh_text("walk"), tmp_path_factory.mktemp("damaged")
    if not faults_of(folder, {"a.bvh": text[:start] + filling + text[start + length :]}):
        for clip in library_of(folder, {}).of(Clip):
            assert np.isfinite(played(clip, recording("walk")[0])[1]).all()


def amass_bytes(width=156, rate_key="mocap_framerate", **changes):
    """Two seconds of an SMPL body that stands on z = 0, facing -y, and lifts its left knee until the thigh is level."""
    poses, lift = np.zeros((240, width)), np.minimum(np.arange(240) / 180, 1) * math.pi / 2
    poses[:, 0] = math.pi / 2
    poses[:, 3 * JOINT["left_hip"]], poses[:, 3 * JOINT["left_knee"]] = -lift, lift
    poses[:, 3 * JOINT["left_shoulder"] + 2] = -1.3
    arrays = {
        "poses": poses,
        "trans": np.tile((0.0, 0.0, 0.95), (240, 1)),
        rate_key: 120.0,
        "gender": "female",
    } | changes
    np.savez_compressed(file := io.BytesIO(), **{key: value for key, value in arrays.items() if value is not None})
    return file.getvalue()


@pytest.mark.parametrize(("width", "rate_key"), [(72, "fps"), (156, "mocap_framerate"), (165, "mocap_frame_rate")])
def test_amass_poses_mean_what_smpl_says(tmp_path, width, rate_key):
    (clip,) = library_of(tmp_path, {"knee_poses.npz": amass_bytes(width, rate_key)}).of(Clip)
    joints, heading = played(clip, recording("walk")[0])[1], clip.read().headings[-1]
    last = dict(zip(JOINT, Rotation.from_euler("z", -heading).apply(joints[-1]), strict=True))
    assert len(joints) * clip.interval == pytest.approx(2.0)
    assert last["left_knee"] - last["left_hip"] == pytest.approx((0, 0.4, 0), abs=0.1)
    assert last["right_ball"][2] < 0.04
    assert last["right_wrist"] - last["right_shoulder"] == pytest.approx((0.5, 0, 0), abs=0.1)
    assert last["left_wrist"][2] < last["left_shoulder"][2] - 0.4


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"poses": np.array([{"a": 1}])}, "Pickled objects are never loaded"),
        ({"poses": np.zeros((240, 30))}, "at least 66"),
        ({"trans": np.zeros((7, 3))}, "for each frame"),
        ({"trans": None}, "no `trans`"),
        ({"trans": np.full((240, 3), np.inf)}, "frame 1 "),
        ({"mocap_framerate": None}, "fps: 120"),
        ({"poses": np.zeros((2, 156)), "trans": np.zeros((2, 3))}, "under half a second"),
        ({"poses": np.zeros((9500, 66)), "trans": np.zeros((9500, 3)), "mocap_framerate": 5}, "limit is 1,800 s"),
    ],
)
def test_a_broken_amass_file_is_named_with_the_reason(tmp_path, changes, words):
    faults = faults_of(tmp_path, {"broken.npz": amass_bytes(**changes)})
    assert "broken.npz" in faults and words in faults


def test_amass_entries_that_are_not_needed_are_not_opened_and_large_ones_are_refused(tmp_path, monkeypatch):
    content = amass_bytes(markers=np.array([object]))
    assert "markers.npy" in zipfile.ZipFile(io.BytesIO(content)).namelist()
    assert len(library_of(tmp_path, {"a.npz": content}).of(Clip)) == 1
    monkeypatch.setattr(amass, "LIMIT", 10_000)
    with pytest.raises(amass.UnreadableError, match="unpacks to"):
        amass.parse_amass(io.BytesIO(content))


@QUICK
@given(st.integers(0, 2**32), st.floats(0, 0.2))
def test_any_amass_poses_give_a_sound_clip_or_a_fault(tmp_path_factory, seed, spread):
    rng, folder = np.random.default_rng(seed), tmp_path_factory.mktemp("random")
    poses = rng.normal(0, 1, 156) * (spread > 0) + rng.normal(0, spread / 10, (240, 156)).cumsum(axis=0)
    if not faults_of(folder, {"a.npz": amass_bytes(poses=poses)}):
        for clip in library_of(folder, {}).of(Clip):
            assert np.isfinite(played(clip, recording("walk")[0])[1]).all()
