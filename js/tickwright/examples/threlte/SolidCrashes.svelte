<script>
  import { useRapier } from "@threlte/rapier";
  import { onDestroy } from "svelte";
  import { Ticker } from "tickwright/3d";

  const { onevent = () => {}, ...settings } = $props();
  const { rapier, world } = useRapier();
  export const ticker = new Ticker(rapier, world);
  $effect(() => ticker.setSettings({ ...settings }));
  world.step = (queue, hooks) => ticker.tick(queue, hooks).events.forEach((event) => onevent(event));
  onDestroy(() => {
    Reflect.deleteProperty(world, "step");
    ticker.free();
  });
</script>
