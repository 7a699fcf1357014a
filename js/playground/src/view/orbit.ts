import { type Box3, MathUtils, MOUSE, PerspectiveCamera, Spherical, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { FIELD_OF_VIEW } from "../paint/shot.ts";

/** The words over a pane take about this much of its height, in CSS pixels. */
const WORDS = 90;
/** From straight above, in radians. */
const TILT = 1.08;
const KEY_TURN = 0.12;
const KEY_ZOOM = 1.15;

/** The camera of both sides. The user moves it around a box of size 1, which stands for whatever is framed. */
export class Orbit {
  private readonly rig = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly controls: OrbitControls;
  private planar = false;

  constructor(
    element: HTMLElement,
    private readonly onMove: (numbers: number[]) => void,
  ) {
    this.controls = new OrbitControls(this.rig, element);
    this.controls.minDistance = 0.005;
    this.controls.maxDistance = 100;
    // On a phone, a finger that goes up or down still scrolls the page.
    element.style.touchAction = "pan-y";
    this.controls.addEventListener("change", this.tell);
  }

  /** Where the camera is and what it looks at, from the middle of what is framed, in framing distances. */
  get numbers(): number[] {
    return [...this.rig.position, ...this.controls.target];
  }

  /** With no `numbers`, goes to the starting view. */
  set(numbers: number[] | undefined, planar: boolean, azimuth: number): void {
    const { controls } = this;
    this.planar = planar;
    controls.enableRotate = !planar;
    controls.mouseButtons.LEFT = planar ? MOUSE.PAN : MOUSE.ROTATE;
    controls.touches.ONE = planar ? TOUCH.PAN : TOUCH.ROTATE;
    controls.target.fromArray(numbers?.slice(3) ?? [0, 0, 0]);
    if (numbers) this.rig.position.fromArray(numbers);
    else this.rig.position.setFromSphericalCoords(1, planar ? Math.PI / 2 : TILT, azimuth);
    controls.removeEventListener("change", this.tell);
    controls.update();
    controls.addEventListener("change", this.tell);
  }

  /** Moves as a key says, and tells whether it is one that moves the camera. */
  press(key: string): boolean {
    const right = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
    const up = Number(key === "ArrowUp") - Number(key === "ArrowDown");
    const nearer = Number(key === "+" || key === "=") - Number(key === "-");
    if (!right && !up && !nearer) return false;
    const { target } = this.controls;
    const offset = new Spherical().setFromVector3(this.rig.position.clone().sub(target));
    if (this.planar) target.addScaledVector(new Vector3(right, up, 0), offset.radius * 0.04);
    else offset.set(offset.radius, offset.phi - up * KEY_TURN, offset.theta + right * KEY_TURN).makeSafe();
    offset.radius /= KEY_ZOOM ** nearer;
    this.rig.position.setFromSpherical(offset).add(target);
    this.controls.update();
    return true;
  }

  /** Where the camera is, and what it looks at, to show `box` in a pane of this size. */
  aim(box: Box3, { width, height }: DOMRect): { eye: number[]; target: number[] } {
    const [middle, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
    const wide = this.planar ? size.x * 1.12 : Math.hypot(size.x, size.z) * 0.95;
    const tall = this.planar ? size.y * 1.1 : size.y + wide * 0.25;
    const seen = Math.max(tall / Math.max(1 - WORDS / height, 0.6), (wide * height) / width);
    const distance = seen / 2 / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    const place = (point: Vector3) => middle.clone().addScaledVector(point, distance).toArray();
    return { eye: place(this.rig.position), target: place(this.controls.target) };
  }

  private readonly tell = () => this.onMove(this.numbers);
}
