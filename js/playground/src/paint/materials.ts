import { DoubleSide, MeshLambertMaterial, type MeshLambertMaterialParameters } from "three";

const VARYINGS = "varying vec4 vMarks; varying vec3 vPlace; varying float vUp;";

const EDGES = `
  vec3 away = smoothstep(0.5, 1.5, vMarks.xyz / max(fwidth(vMarks.xyz), 1e-6));
  float edge = 1.0 - min(away.x, min(away.y, away.z));
  diffuseColor.rgb *= vMarks.w * mix(1.0, edgeShade, edge);
  diffuseColor.a = mix(diffuseColor.a, 1.0, edge * 0.8);`;

/** Lines on what faces up, which fade where they would crowd. */
const GRID = `
  vec2 cell = vPlace.xz / spacing, pixel = max(fwidth(cell), 1e-6);
  vec2 line = (1.0 - min(abs(fract(cell - 0.5) - 0.5) / pixel, 1.0)) * (1.0 - smoothstep(0.05, 0.3, pixel));
  diffuseColor.rgb *= 1.0 + 0.9 * max(line.x, line.y) * step(0.5, vUp);`;

/** A matt material that draws the sharp edges in a look's `marks`, and a grid if it is given a spacing. */
export function outlined(
  edgeShade: number,
  parameters: MeshLambertMaterialParameters,
  spacing?: { value: number },
): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ side: DoubleSide, ...parameters });
  material.customProgramCacheKey = () => (spacing ? "grid" : "edges");
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, { edgeShade: { value: edgeShade }, spacing: spacing ?? { value: 1 } });
    shader.vertexShader = `attribute vec4 marks; ${VARYINGS}\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "$&\nvMarks = marks; vPlace = position; vUp = abs(normal.y);",
    );
    shader.fragmentShader = `uniform float edgeShade, spacing; ${VARYINGS}\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      `$&\n${EDGES}${spacing ? GRID : ""}`,
    );
  };
  return material;
}
