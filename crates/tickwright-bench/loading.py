"""Times the command on made-up files of two sizes, and on files past each limit. It needs GNU time.

Usage: loading.py TICKWRIGHT
"""

import json
import struct
import subprocess
import sys
import tempfile
from pathlib import Path


def measure(ending: str, content: str | bytes, status: int) -> tuple[float, float]:
    """The least seconds of processor time, and megabytes, to load a file and run one tick."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"scene.{ending}")
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        command = ["time", "-f", "%U %S %M", sys.argv[1], "run", str(file), "--ticks", "1"]
        runs = [subprocess.run(command, capture_output=True, text=True) for _ in range(2)]
    assert all(run.returncode == status for run in runs), runs[0].stderr
    figures = [[float(word) for word in run.stderr.split()[-3:]] for run in runs]
    return min((user + system, kilobytes / 1e3) for user, system, kilobytes in figures)


def place(index: int) -> list[int]:
    return [index % 500 * 3, 0, index // 500 * 3]


def bodies(count: int) -> str:
    return "format=1\n" + "".join(f'[[body]]\nname="b{i}"\nbox=[1,1,1]\nposition={place(i)}\n' for i in range(count))


def joints(count: int) -> str:
    return bodies(count) + "".join(f'[[joint]]\nkind="ball"\na="b{i - 1}"\nb="b{i}"\n' for i in range(1, count))


def actions(count: int) -> str:
    return bodies(count) + "".join(f'[[action]]\ntick=1\nkind="force"\nbody="b{i}"\nforce=[1,0,0]\n' for i in range(count))


def gltf(nodes: list[dict[str, object]], **more: object) -> str:
    shapes = {"KHR_implicit_shapes": {"shapes": [{"type": "sphere", "sphere": {}}]}}
    return json.dumps({"asset": {"version": "2.0"}, "nodes": nodes, "extensions": shapes, **more})


def nodes(count: int, stretch: int = 1) -> str:
    physics = {"KHR_physics_rigid_bodies": {"motion": {}, "collider": {"geometry": {"shape": 0}}}}
    return gltf([{"translation": place(i), "scale": [1, stretch, 1], "extensions": physics} for i in range(count)])


def triangles(count: int) -> bytes:
    corner = lambda x, z: struct.pack("<3f", x * 0.731, x * z % 7 * 0.013, z * 0.731)
    cells = (divmod(i, 300) for i in range(count // 2))
    data = b"".join(corner(x + a, z + b) for x, z in cells for a, b in [(0, 0), (0, 1), (1, 0), (1, 0), (0, 1), (1, 1)])
    text = gltf(
        [{"extensions": {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"mesh": 0}}}}}],
        meshes=[{"primitives": [{"attributes": {"POSITION": 0}}]}],
        accessors=[{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": count * 3}],
        bufferViews=[{"buffer": 0, "byteLength": len(data)}],
        buffers=[{"byteLength": len(data)}],
    ).encode()
    text += b" " * (-len(text) % 4)
    head = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
    return head + text + struct.pack("<I4s", len(data), b"BIN\0") + data


print("| file | count | seconds | MB | ten times as many: time | memory |\n| --- | ---: | ---: | ---: | ---: | ---: |")
for make, ending, count in [
    (bodies, "toml", 20_000),
    (joints, "toml", 20_000),
    (actions, "toml", 20_000),
    (nodes, "gltf", 20_000),
    (triangles, "glb", 100_000),
]:
    (seconds, memory), (more_seconds, more_memory) = (measure(ending, make(size), 0) for size in (count, count * 10))
    growth = f"{more_seconds / seconds:.1f} | {more_memory / memory:.1f}"
    print(f"| {make.__name__}, `.{ending}` | {count:,} | {seconds:.2f} | {memory:.0f} | {growth} |", flush=True)

refusals = [
    measure("toml", bodies(250_001), 2),
    measure("toml", "a = [" + "[0.5, 0.5, 0.5], " * 2_700_000, 2),
    measure("toml", "a = " + "[" * 60_000_000, 2),
    measure("toml", " " * (65 << 20), 2),
    measure("toml", '[[action]]\ntick=1\nkind="remove"\nbody="a"\n' * 1_000_001, 2),
    measure("gltf", nodes(250_001), 2),
    measure("gltf", nodes(70_000, stretch=2), 2),
]
seconds, memory = map(max, zip(*refusals))
print(f"\nPast a limit: at most {seconds:.2f} s and {memory:.0f} MB")
