//! The loop of substeps: plan one, take it, check it, and keep it or take it back.

use super::broad_phase::Horizon;
use super::endings::Endings;
use super::engine::{StepOptions, World};
use super::policy::{Caches, Prepared, Run, Span, StepObserver, StepPolicy};
use super::workarounds::Workaround;
use super::workarounds::joint_loads::JointLoads;
use super::workarounds::once_per_tick::OncePerTick;
use crate::Policy;
use crate::budget::step_cost;
use crate::constants::NEGLIGIBLE_STEP;
use crate::settings::TickContext;

pub(crate) fn through_tick<W: World>(
    world: &mut W,
    tick: TickContext,
    caches: &mut Caches,
    policy: &mut dyn StepPolicy<W>,
    observer: &mut dyn StepObserver<W>,
) -> Run {
    let (mut run, mut endings) = (Run::default(), Endings::default());
    let (mut once_per_tick, mut joint_loads) = (None, JointLoads::apply());
    let (mut start, mut horizon) = (0.0, Horizon::whole_tick(tick));
    loop {
        // Plan.
        let Prepared { mut parameters, has_pairs, is_planned, checked } =
            policy.prepare(world, tick, caches, horizon, &mut run);
        let is_last = parameters.dt >= horizon.time - tick.dt * NEGLIGIBLE_STEP;
        let end = if is_last { tick.dt } else { start + parameters.dt };
        let span = Span { start, end, is_whole_tick: is_last && run.steps == 0 };
        debug_assert!(end > start || tick.dt <= 0.0, "each substep gets on");
        parameters.dt = end - start;
        if !span.is_whole_tick {
            let once = once_per_tick.get_or_insert_with(|| OncePerTick::apply(world, tick));
            if is_last {
                once.before_last_substep(world, parameters.dt)
            } else {
                once.before_substep(world, end)
            }
        }

        // Step.
        if checked {
            caches.starts.before_step(world);
        }
        let multibodies =
            (checked && world.multibody_links().next().is_some()).then(|| world.save_multibodies());
        endings.before_step(world);
        let options = StepOptions {
            overlap_scale: policy.overlap_scale(),
            seams: caches.seams.if_any(),
            event_filter: None,
            is_whole_tick: span.is_whole_tick,
            is_plain: tick.settings.policy == Policy::Plain,
        };
        observer.take_step(world, has_pairs.then_some(&caches.broad_phase), &parameters, options, span);
        policy.after_step(world);
        run.steps += 1;
        run.cost += step_cost(world.parameters(), &parameters, is_planned);
        run.checked |= checked;

        // Check, and perhaps take it back.
        if checked {
            let (findings, taken_back) = policy.check(world, tick, caches, span);
            observer.after_check(world, span, &findings, taken_back);
            if taken_back {
                run.note_cuts(&findings.missed);
                caches.starts.rewind(world);
                multibodies.into_iter().for_each(|saved| world.restore_multibodies(saved));
                once_per_tick.iter().for_each(|once| once.between_substeps(world));
                continue;
            }
        }

        // Keep it.
        if !span.is_whole_tick {
            joint_loads.after_step(world, &parameters);
        }
        let ended = endings.after_step(world, &|_| false);
        observer.after_step(world, span, &ended);
        if is_last {
            once_per_tick.undo(world);
            joint_loads.undo(world);
            return run;
        }
        if let Some(once) = &once_per_tick {
            once.between_substeps(world);
            horizon.spin_cap = once.spin_cap;
        }
        (start, horizon.time) = (end, tick.dt - end);
    }
}
