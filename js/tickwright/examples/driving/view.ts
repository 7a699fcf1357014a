// The game's picture, in ordinary three.js.

import * as THREE from "three";
import type { Thing } from "./game.js";

export class View {
  readonly #renderer = new THREE.WebGLRenderer({ antialias: true });
  readonly #scene = new THREE.Scene();
  readonly #camera = new THREE.PerspectiveCamera(60, 1, 0.5, 500);

  constructor() {
    const sun = new THREE.DirectionalLight("white", 2);
    sun.position.set(2, 4, -3);
    this.#scene.background = new THREE.Color("#a8cbe8");
    this.#scene.add(sun, new THREE.AmbientLight("white", 1));
    for (let z = -290; z < 300; z += 12)
      this.add({ size: [0.2, 0.02, 4], colour: "white" }).position.set(0, 0, z);
    this.add({ size: [900, 0.1, 900], colour: "#6f9a58" }).position.set(0, -0.6, 0);
    document.body.append(this.#renderer.domElement);
    const resize = () => {
      this.#renderer.setSize(innerWidth, innerHeight);
      this.#camera.aspect = innerWidth / innerHeight;
      this.#camera.updateProjectionMatrix();
    };
    addEventListener("resize", resize);
    resize();
  }

  add({ size, colour }: Pick<Thing, "size" | "colour">): THREE.Object3D {
    const mesh = new THREE.Mesh(
      new THREE.BoxGeometry(...size),
      new THREE.MeshLambertMaterial({ color: colour }),
    );
    this.#scene.add(mesh);
    return mesh;
  }

  render({ x, y, z }: { x: number; y: number; z: number }): void {
    this.#camera.position.set(x, y + 5, z - 11);
    this.#camera.lookAt(x, y, z + 8);
    this.#renderer.render(this.#scene, this.#camera);
  }
}
