"""The one skeleton that every body maps onto. Its joints and their order are the first 22 of SMPL."""

JOINT_PARENTS: dict[str, str | None] = {
    "pelvis": None,
    "left_hip": "pelvis",
    "right_hip": "pelvis",
    "waist": "pelvis",
    "left_knee": "left_hip",
    "right_knee": "right_hip",
    "ribs": "waist",
    "left_ankle": "left_knee",
    "right_ankle": "right_knee",
    "chest": "ribs",
    "left_ball": "left_ankle",
    "right_ball": "right_ankle",
    "neck": "chest",
    "left_collar": "chest",
    "right_collar": "chest",
    "head": "neck",
    "left_shoulder": "left_collar",
    "right_shoulder": "right_collar",
    "left_elbow": "left_shoulder",
    "right_elbow": "right_shoulder",
    "left_wrist": "left_elbow",
    "right_wrist": "right_elbow",
}
JOINT = {name: index for index, name in enumerate(JOINT_PARENTS)}
PARENTS = tuple(-1 if parent is None else JOINT[parent] for parent in JOINT_PARENTS.values())

LANDMARK_JOINTS = {
    "crown": "head",
    "nose": "head",
    "left_eye": "head",
    "right_eye": "head",
    "left_ear": "head",
    "right_ear": "head",
    "left_heel": "left_ankle",
    "right_heel": "right_ankle",
    "left_toe": "left_ball",
    "right_toe": "right_ball",
    "left_palm": "left_wrist",
    "right_palm": "right_wrist",
    "left_thumb": "left_wrist",
    "right_thumb": "right_wrist",
    "left_fingertip": "left_wrist",
    "right_fingertip": "right_wrist",
}
"""Points on the surface, each with the joint that carries it. Heels and toes are the ends of the soles."""
