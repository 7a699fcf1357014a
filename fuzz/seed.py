"""Starts each target's corpus from the project's own scenes and fixtures."""

import struct
import subprocess
import sys
import zlib
from pathlib import Path

FIXTURES = Path("../crates/tickwright/tests/netcode/fixtures")
SCENES = Path("../crates/tickwright-scene/tests/fixtures")


def keep(target: str, name: str, data: bytes) -> None:
    folder = Path("corpus", target)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(data)


def call(*words: str) -> bytes:
    return subprocess.run([sys.argv[1], *words], check=True, capture_output=True).stdout


def entries(recording: bytes) -> bytes:
    """The blocks unpacked, which a fuzzer can change and the target packs again."""
    rest, found = recording[8:], b""
    while rest:
        (size,) = struct.unpack_from("<I", rest)
        found += zlib.decompress(rest[12 : 12 + size], -15)
        rest = rest[12 + size :]
    return found


for scene in ["head-on", "trailer", "thin-wall", "tunnelling", "seed.gltf", *map(str, SCENES.glob("*.toml"))]:
    name = Path(scene).name
    keep("scene", name, Path(scene).read_bytes() if "." in name else call("scenes", scene))
    keep("recording", name, entries(call("run", scene, "--ticks", "3", "--record", "-")))
for pattern, target in [
    ("*.twr", "recording"),
    ("states-*", "body_states"),
    ("packets-*", "packets"),
    ("snapshot-*3d*", "snapshot"),
]:
    for file in FIXTURES.glob(pattern):
        keep(target, file.name, file.read_bytes())
