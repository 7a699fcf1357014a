<script>
  import { T, useThrelte } from "@threlte/core";
  import { Collider, RigidBody, usePhysicsTask, useRapier } from "@threlte/rapier";
  import { flushSync, onMount } from "svelte";
  import { Vector3 } from "three";
  import { stateHash } from "tickwright/3d";
  import SolidCrashes from "../../examples/threlte/SolidCrashes.svelte";
  import { CAR, SPEED, START } from "./page.js";

  const { settings, isRemoved, ready } = $props();
  const { renderer, scheduler } = useThrelte();
  const { world, resume } = useRapier();
  const heard = { hits: 0, impulse: 0, events: [], gate: [], hashes: [] };
  const meshes = $state([]);
  let isMounted = $state(true);

  usePhysicsTask(() => void heard.hashes.push(stateHash(world)));

  onMount(() => {
    renderer.setAnimationLoop(null);
    // A time of zero, before the world has started.
    scheduler.run(0);
    resume();
    isMounted = !isRemoved;
    ready({
      heard,
      frame(milliseconds) {
        flushSync();
        scheduler.run(milliseconds);
        return meshes.map((mesh) => mesh.getWorldPosition(new Vector3()).z);
      },
      triangles: () => renderer.info.render.triangles,
    });
  });
</script>

{#if settings && isMounted}
  <SolidCrashes {...settings} onevent={({ kind }) => heard.events.push(kind)} />
{/if}

<T.PerspectiveCamera makeDefault position.z={20} />

{#each [-1, 1] as side, index}
  <T.Group position.z={side * START}>
    <RigidBody
      linearVelocity={[0, 0, side * -SPEED]}
      oncollisionenter={() => heard.hits++}
      oncontact={({ totalForceMagnitude }) => (heard.impulse += (totalForceMagnitude * world.timestep) / 2)}
    >
      <Collider shape="cuboid" args={[CAR.width / 2, CAR.height / 2, CAR.length / 2]} mass={1000} />
      <T.Mesh bind:ref={meshes[index]}>
        <T.BoxGeometry args={[CAR.width, CAR.height, CAR.length]} />
      </T.Mesh>
    </RigidBody>
  </T.Group>
{/each}

<!-- A bullet crosses a thin gate inside a tick. -->
<T.Group position={[-3, 9, 0]}>
  <RigidBody linearVelocity={[120, 0, 0]}><Collider shape="ball" args={[0.05]} /></RigidBody>
</T.Group>
<T.Group position.y={9}>
  <Collider
    sensor
    shape="cuboid"
    args={[0.01, 1, 1]}
    onsensorenter={() => heard.gate.push("enter")}
    onsensorexit={() => heard.gate.push("exit")}
  />
</T.Group>
