<script>
  import { Canvas } from "@threlte/core";
  import { World } from "@threlte/rapier";
  import { init } from "tickwright/3d";
  import HeadOn from "./HeadOn.svelte";

  let scene = $state.raw();

  /** Plays a head-on on a new canvas. */
  export const start = (options) => new Promise((ready) => (scene = { ...options, ready }));
</script>

{#await init() then}
  {#key scene}
    {#if scene}
      <Canvas renderMode="always">
        <World gravity={[0, 0, 0]} framerate={scene.framerate} autoStart={false}>
          <HeadOn {...scene} />
        </World>
      </Canvas>
    {/if}
  {/key}
{/await}
