"""The tags of a game file, on which its reader and its writer agree."""

FORMAT_VERSION = 1
FORMAT_TAG, VARIANT_TAG, START_TAG = "TiltFour", "Variant", "Start"
OWN_TAGS = {name.lower(): name for name in (FORMAT_TAG, VARIANT_TAG, START_TAG)}
TAG_NAME = r"[A-Za-z]\w*"
