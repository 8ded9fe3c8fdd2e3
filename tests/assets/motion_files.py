"""BVH files in the manner of common tools, written from our own people's motion, which is thus known exactly."""

import functools

import numpy as np
from scipy.spatial.transform import Rotation

from tests.people.scenes import intervals_of, people_of, peopled, room_of
from theodore_gen.people.skeleton import JOINT, PARENTS

SPINE = ("pelvis", "waist", "ribs", "chest", "neck", "head")
LIMBS = ("hip", "knee", "ankle", "ball", "collar", "shoulder", "elbow", "wrist")
# The names of the spine, the names of the limbs, and the words for left and right.
SKELETONS = {
    "mixamo": (
        "mixamorig:Hips mixamorig:Spine mixamorig:Spine1 mixamorig:Spine2 mixamorig:Neck mixamorig:Head",
        "m:{}UpLeg m:{}Leg m:{}Foot m:{}ToeBase m:{}Shoulder m:{}Arm m:{}ForeArm m:{}Hand",
        ("Left", "Right"),
    ),
    "biovision": (
        "Hips Chest Chest2 Chest3 Neck Head",
        "{}Hip {}Knee {}Ankle {}Toe {}Collar {}Shoulder {}Elbow {}Wrist",
        ("Left", "Right"),
    ),
    "daz": (
        "hip abdomen abdomen2 chest neck head",
        "{}Thigh {}Shin {}Foot {}Toe {}Collar {}Shldr {}ForeArm {}Hand",
        "lr",
    ),
    "acclaim": (
        "root lowerback upperback thorax lowerneck head",
        "{}femur {}tibia {}foot {}toes {}clavicle {}humerus {}radius {}wrist",
        "lr",
    ),
    "unreal": (
        "pelvis spine_01 spine_02 spine_03 neck_01 head",
        "thigh_{} calf_{} foot_{} ball_{} clavicle_{} upperarm_{} lowerarm_{} hand_{}",
        "lr",
    ),
    "biped": (
        "Bip01 Bip01~Spine Bip01~Spine1 Bip01~Spine2 Bip01~Neck Bip01~Head",
        "Bip01~{}~Thigh Bip01~{}~Calf Bip01~{}~Foot Bip01~{}~Toe0 Bip01~{}~Clavicle Bip01~{}~UpperArm "
        "Bip01~{}~Forearm Bip01~{}~Hand",
        "LR",
    ),
    "rigify": (
        "spine spine.001 spine.002 spine.003 neck head",
        "thigh.{} shin.{} foot.{} toe.{} shoulder.{} upper_arm.{} forearm.{} hand.{}",
        "LR",
    ),
    "kinect": (
        "SpineBase SpineMid SpineMid2 SpineShoulder Neck Head",
        "Hip{} Knee{} Ankle{} Foot{} Collar{} Shoulder{} Elbow{} Wrist{}",
        ("Left", "Right"),
    ),
}
AXES = {
    "y": np.array([(-1.0, 0, 0), (0, 0, 1), (0, 1, 0)]),
    "z": np.eye(3),
    "x": np.array([(0.0, 0, 1), (1, 0, 0), (0, 1, 0)]),
    "y, left-handed": np.array([(1.0, 0, 0), (0, 0, 1), (0, 1, 0)]),
}


@functools.cache
def recording(activity):
    """A person, and a span of time in which they do it."""
    settings = {"falls": 1} if activity == "fall" else {"activities": {activity: 1}, "falls": 0, "lookalikes": 0}
    for seed in range(30):
        room = room_of("office" if activity == "sit" else "lobby", area=(120, 120))
        scene = peopled(room, seed, count=1, ages=(25, 40), doors=0, **settings)
        for _, at in intervals_of(scene, activity):
            if at.get("cause") == "collapse":
                return people_of(scene)[0], at["start"] - 1.0, at["end"] + 1.0
            if activity != "fall" and at["end"] - at["start"] > (seconds := 2.5 if activity == "bend" else 3.5):
                return people_of(scene)[0], at["start"], at["start"] + seconds
    raise LookupError(activity)


def bvh_text(activity, skeleton="mixamo", unit=100.0, up="y", order="ZXY", fps=30, twists=False, on_the_spot=False):
    person, start, end = recording(activity)
    poses, turn = [person.skeleton(time) for time in np.arange(start, end, 1 / fps)], AXES[up]
    world = turn @ np.array([pose.rotations for pose in poses]) @ turn.T
    rest, roots = person.rig.joints @ turn.T * unit, np.array([pose.joints[0] for pose in poses])
    spine, limbs, sides = SKELETONS[skeleton]
    names = dict(zip(SPINE, spine.split(), strict=True))
    for side, word in zip(("left", "right"), sides, strict=True):
        names |= {f"{side}_{part}": name.format(word) for part, name in zip(LIMBS, limbs.split(), strict=True)}
    channels = " ".join(f"{axis}rotation" for axis in order)
    lines, columns = ["HIERARCHY"], [(roots * (not on_the_spot, not on_the_spot, 1)) @ turn.T * unit]

    def write(joint):
        role, parent = list(JOINT)[joint], PARENTS[joint]
        name, offset = names[role].replace("~", " "), rest[joint] - rest[parent]
        if split := twists and role.endswith(("wrist", "elbow", "knee")):
            offset = offset / 2
            lines.extend([f"JOINT Roll{joint}", "{", "OFFSET {} {} {}".format(*offset), f"CHANNELS 3 {channels}"])
            columns.append(np.zeros((len(poses), 3)))
        lines.extend([f"{'JOINT' if joint else 'ROOT'} {name}", "{", "OFFSET {} {} {}".format(*offset * bool(joint))])
        lines.append(f"CHANNELS 3 {channels}" if joint else f"CHANNELS 6 Xposition Yposition Zposition {channels}")
        local = world[:, parent].swapaxes(1, 2) @ world[:, joint] if joint else world[:, 0]
        columns.append(Rotation.from_matrix(local).as_euler(order, degrees=True))
        for child in (child for child, above in enumerate(PARENTS) if above == joint):
            write(child)
        if joint not in PARENTS:
            lines.extend(["End Site", "{", "OFFSET {} {} {}".format(*offset / 3), "}"])
        lines.extend("}" * (1 + split))

    write(0)
    rows = (" ".join(f"{value:.6f}" for value in row) for row in np.hstack(columns))
    return "\n".join([*lines, "MOTION", f"Frames: {len(poses)}", f"Frame Time: {1 / fps:.7f}", *rows, ""])
