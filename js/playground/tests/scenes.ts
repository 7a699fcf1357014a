/** Files to drop. */

/** Two balls that meet at 60 m/s in the second tick. */
export function crash(a: string, b: string): string {
  return `format = 1
settings = { gravity = [0, 0, 0], ticks = 20 }
body = [
  { name = ${JSON.stringify(a)}, ball = 0.5, position = [-1.2, 0, 0], velocity = [30, 0, 0] },
  { name = ${JSON.stringify(b)}, ball = 0.5, position = [1.2, 0, 0], velocity = [-30, 0, 0] },
]`;
}

/** A thousand crates, in a run whose every tick takes a thousand steps of 256 iterations. */
export function heavy(): string {
  const crates = Array.from({ length: 1000 }, (_, index) => {
    const place = [index % 10, Math.floor(index / 100) + 0.5, Math.floor(index / 10) % 10];
    return `{ name = "crate${index}", box = [1, 1, 1], position = [${place.join()}] }`;
  });
  return `format = 1
settings = { policy = "fixed:1024", solver_iterations = 256 }
body = [{ name = "ground", kind = "fixed", plane = [0, 1, 0] }, ${crates.join()}]`;
}

/** A floor of one triangle, and a ball that is thrown down on it at 30 m/s. */
export function gltf(uri?: string): { json: string; buffer: Buffer } {
  const buffer = Buffer.from(new Float32Array([-5, 0, 4, 5, 0, 4, 0, 0, -6]).buffer);
  const physics = (value: object) => ({ KHR_physics_rigid_bodies: value });
  const json = JSON.stringify({
    asset: { version: "2.0" },
    extensionsUsed: ["KHR_physics_rigid_bodies", "KHR_implicit_shapes"],
    extensions: { KHR_implicit_shapes: { shapes: [{ type: "sphere", sphere: { radius: 0.5 } }] } },
    scene: 0,
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { name: "floor", extensions: physics({ collider: { geometry: { mesh: 0 } } }) },
      {
        name: "meteor",
        translation: [0, 3.2, 0],
        extensions: physics({
          motion: { mass: 2, linearVelocity: [0, -30, 0] },
          collider: { geometry: { shape: 0 } },
        }),
      },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [-5, 0, -6], max: [5, 0, 4] },
    ],
    bufferViews: [{ buffer: 0, byteLength: buffer.length }],
    buffers: [{ byteLength: buffer.length, uri }],
  });
  return { json, buffer };
}

export function glb(): Buffer {
  const { json, buffer } = gltf();
  const text = Buffer.from(json.padEnd(Math.ceil(json.length / 4) * 4));
  const word = (value: number) => Buffer.from(new Uint32Array([value]).buffer);
  const chunks = Buffer.concat([
    word(text.length),
    Buffer.from("JSON"),
    text,
    word(buffer.length),
    Buffer.from("BIN\0"),
    buffer,
  ]);
  return Buffer.concat([Buffer.from("glTF"), word(2), word(12 + chunks.length), chunks]);
}

/** A crate in a room with four walls and a roof. */
export function closedRoom(): string {
  const sides = [0, 1, 2].flatMap((axis) =>
    [-3, 3].map((away) => {
      const [box, position] = [[6, 6, 6].with(axis, 0.2), [0, 0, 0].with(axis, away)];
      return `{ name = "side${axis}${away}", kind = "fixed", box = [${box.join()}], position = [${position.join()}] }`;
    }),
  );
  return `format = 1\nsettings = { ticks = 60 }\nbody = [${sides.join()}, { name = "crate", box = [1, 1, 1] }]`;
}

/** Two boxes that slide off a ramp, and fall for ever. */
export function ramp(): string {
  return `format = 1
body = [
  { name = "ramp", kind = "fixed", box = [6, 0.2, 6], rotation = [0, 0, 0.3, 1], friction = 0 },
  { name = "a", box = [1, 1, 1], position = [0, 1, -1.5], friction = 0 },
  { name = "b", box = [1, 1, 1], position = [0, 1, 1.5], friction = 0.1 },
]`;
}
