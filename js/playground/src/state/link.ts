/** Keeps the address and the page in step. */

import { computed, effect, signal } from "@preact/signals";
import type { Source } from "../engine/job.ts";
import { type Address, readAddress, writeAddress } from "./address.ts";
import { pack, unpack } from "./packing.ts";
import type { Playground } from "./playground.ts";

const FIRST_SCENE: Source = { name: "head-on", files: [] };
/** Browsers refuse a page that rewrites its address too often. In milliseconds. */
const SETTLE = 200;

export class Link {
  /** The shown scene's files, once they are packed. */
  private readonly packed = signal<{ source: Source; texts: string[] | undefined }>();
  /** Whether the scene is too large for the address, which then holds only its name and the settings. */
  readonly lacksScene = computed(() => this.packed.value !== undefined && !this.packed.value.texts);
  /** The file that a link named but could not hold, and the rest of that link. */
  private readonly awaited = signal<{ name: string; address: Address }>();

  constructor(private readonly playground: Playground) {
    const source = computed(() => playground.shown.value?.source);
    source.subscribe((source) => {
      if (source) void this.take(source);
    });
    effect(() => {
      const fragment = this.fragment();
      // While a scene is opening, or its file is awaited, the address may be the one that the user typed.
      if (!fragment || playground.opening.value || this.awaited.value) return undefined;
      const timer = setTimeout(() => history.replaceState(null, "", fragment), SETTLE);
      return () => clearTimeout(timer);
    });
    addEventListener("hashchange", () => void this.follow());
  }

  href(): string {
    return new URL(this.fragment() ?? location.hash, location.href).href;
  }

  /** Shows what the address says. */
  async follow(): Promise<void> {
    const { playground } = this;
    const { address, faults } = readAddress(location.hash);
    playground.dismiss();
    playground.errors.value = faults;
    const [first] = address.files;
    this.awaited.value = first && first.packed === undefined ? { name: first.name, address } : undefined;
    try {
      const files = await Promise.all(address.files.map(({ name, packed }) => unpack(name, packed)));
      const name = first?.name ?? address.scene ?? FIRST_SCENE.name;
      if (await this.show({ name, files, recover: address.recover }, address)) return;
    } catch (error) {
      playground.complain(error);
    }
    if (!playground.shown.value) await playground.open(FIRST_SCENE, {});
  }

  private show(source: Source, { options, tick, follow, view }: Address): Promise<boolean> {
    const { playground } = this;
    return playground.open(source, options, () => {
      if (tick !== undefined) playground.player.pauseAt(Math.min(tick, playground.shown.value?.last ?? 0));
      playground.follow.value = follow;
      playground.view.value = view;
    });
  }

  private async take(source: Source): Promise<void> {
    const texts = await pack(source.files);
    if (this.playground.shown.value?.source !== source) return;
    this.packed.value = { source, texts };
    const awaited = this.awaited.value;
    if (source === FIRST_SCENE) return;
    this.awaited.value = undefined;
    if (awaited?.name === source.name) await this.show(source, awaited.address);
  }

  private fragment(): string | undefined {
    const { shown, options, player, follow, view } = this.playground;
    const packed = this.packed.value;
    if (!packed || packed.source !== shown.value?.source) return undefined;
    const { name, files, recover } = packed.source;
    return writeAddress({
      scene: files.length ? undefined : name,
      files: files.map(({ name }, index) => ({ name, packed: packed.texts?.[index] })),
      recover,
      options: options.value,
      tick: player.playing.value ? undefined : player.tick.value,
      follow: follow.value,
      view: view.value,
    });
  }
}
