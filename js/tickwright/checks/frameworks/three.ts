import { BoxGeometry, Mesh, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { RapierPhysics } from "three/addons/physics/RapierPhysics.js";
import { init } from "tickwright/3d";
import { SceneTicker } from "tickwright/three";
import { CAR, container, show, SPEED, START } from "./page.js";

const renderer = new WebGLRenderer();
renderer.setSize(64, 64);
container.append(renderer.domElement);
const [scene, camera] = [new Scene(), new PerspectiveCamera()];
camera.position.z = 20;

const [physics] = await Promise.all([RapierPhysics(), init()]);
const ticker = new SceneTicker(physics, scene);
const cars = [-1, 1].map((side) => {
  const car = new Mesh(new BoxGeometry(CAR.width, CAR.height, CAR.length));
  car.position.z = side * START;
  scene.add(car);
  physics.addMesh(car, 1000);
  physics.setMeshVelocity(car, { x: 0, y: 0, z: side * -SPEED });
  return car;
});

const results = { overlap: -Infinity, hits: 0, impulse: 0, triangles: 0 };
for (let frame = 0; frame < 12; frame++) {
  // The addon's own timer has a shorter period, so it fires in between.
  await new Promise((resolve) => setTimeout(resolve, 20));
  for (const { kind, impulse } of ticker.advance(1 / 60).events) {
    results.hits += Number(kind === "contact_began");
    results.impulse += impulse;
  }
  renderer.render(scene, camera);
  results.overlap = Math.max(results.overlap, CAR.length - (cars[1].position.z - cars[0].position.z));
  results.triangles = renderer.info.render.triangles;
}
show(results);
