//! `seam`: a body that catches where two pieces of a floor or a wall meet, with nothing else there to stop it.

use super::super::Map;
use super::dim::rapier::{parry, prelude::*};
use super::trial::length;
use super::{Finding, Gauge, Readings, Report, RuleCheck, TrialRun};
use crate::Policy;
use crate::tuning::{Rule, Severity};
use tickwright_kernel::constants::FLUSH;

/// Metres. A higher step was meant.
const LIP: f32 = 0.01;
/// Metres. A body that is this near to a piece is on it.
const TOUCHING: f32 = 0.005;
/// Metres a second, and ticks of gravity. A change of velocity in one tick that is over both is no friction.
const JOLT: (f32, f32) = (0.3, 3.0);
/// A cosine. A jolt that is nearer to a face's normal throws a body off it.
const UPWARDS: f32 = 0.8;
/// The sine of the steepest that a body goes into or out of a face that it slides on.
const SLIDING: f32 = 0.03;

#[derive(Default)]
pub(super) struct Seams {
    /// The pose and velocity of each body that started the tick moving.
    starts: Vec<(RigidBodyHandle, Pose, Vector)>,
    caught: Map<RigidBodyHandle, Catch>,
}

struct Catch {
    /// The piece that the body was on, and the one that it met.
    pieces: [ColliderHandle; 2],
    point: Vector,
    lip: f32,
    jolt: f32,
}

/// A convex piece near a body.
struct Near {
    collider: ColliderHandle,
    /// From the piece to the body, as the tick started.
    contact: parry::query::Contact,
    /// How far it reaches along a direction.
    top: Box<dyn Fn(Vector) -> f32>,
}

impl RuleCheck for Seams {
    fn before_tick(&mut self, run: &TrialRun) {
        let moving = run.awake().filter(|(_, body)| body.linvel().length() > JOLT.0 * run.unit());
        self.starts = moving.map(|(handle, body)| (handle, *body.position(), body.linvel())).collect();
    }

    fn after_tick(&mut self, run: &TrialRun, _: &Report, readings: &mut Readings) {
        let least = (JOLT.0 * run.unit()).max(JOLT.1 * run.world.gravity.length() * run.dt);
        for &(handle, pose, velocity) in &self.starts {
            let Some(body) = run.world.bodies.get(handle).filter(|_| !self.caught.contains_key(&handle))
            else {
                continue;
            };
            let change = body.linvel() - velocity;
            if body.is_enabled()
                && body.user_force() == Vector::ZERO
                && change.length() > least
                && change.dot(velocity) < 0.0
            {
                let mut catches =
                    body.colliders().iter().filter_map(|&own| find_catch(run, own, &pose, velocity, change));
                if let Some(catch) = catches.next() {
                    readings.note(Gauge::Jolt, handle, catch.jolt);
                    self.caught.insert(handle, catch);
                }
            }
        }
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let finding = |(&body, catch): (&RigidBodyHandle, &Catch)| {
            let party = |collider| super::super::Party {
                collider,
                body: run.world.colliders.get(collider).and_then(Collider::parent),
            };
            let (name, [on, met]) =
                (run.name(body), catch.pieces.map(|collider| run.party_name(party(collider))));
            let place =
                if on == met { format!("within `{on}`") } else { format!("between `{on}` and `{met}`") };
            let (lip, is_flush) = (catch.lip / run.unit(), catch.lip <= FLUSH * run.unit());
            let lip = if is_flush { String::new() } else { format!(", which has a lip of {}", length(lip)) };
            let fix = match run.ticker.settings() {
                settings if is_flush && settings.policy() == Policy::Plain => "set policy to local",
                settings if is_flush && !settings.smooth_seams => "set smooth_seams to true",
                _ if is_flush => "make the pieces one shape, as `weld` does",
                _ => "line the pieces up to within 2 mm, or make them one shape, as `weld` does",
            };
            Finding {
                rule: Rule::Seam,
                severity: Severity::Warning,
                message: format!(
                    "`{name}` is jolted by {:.1} m/s at the seam {place}, at {:.2}{lip}",
                    catch.jolt, catch.point
                ),
                fix: fix.into(),
                proof: None,
                bodies: [name, met].into(),
                value: catch.jolt,
                limit: JOLT.0,
                unit: Gauge::Jolt.unit(),
            }
        };
        self.caught.iter().map(finding).collect()
    }
}

fn find_catch(
    run: &TrialRun,
    own: ColliderHandle,
    start: &Pose,
    velocity: Vector,
    change: Vector,
) -> Option<Catch> {
    let (unit, heading, settings) = (run.unit(), velocity.normalize(), run.ticker.settings());
    let near = pieces_near(run, own, start, velocity.length() * run.dt + 2.0 * LIP * unit);
    let is_floor = |piece: &&Near| {
        piece.contact.dist < TOUCHING * unit && piece.contact.normal1.dot(heading).abs() < SLIDING
    };
    near.iter().filter(is_floor).find_map(|floor| {
        let up = floor.contact.normal1;
        let lip = |piece: &Near| (piece.top)(up) - (floor.top)(up);
        let is_ahead = |piece: &&Near| piece.contact.normal1.dot(heading) < -SLIDING;
        let is_smoothed = |piece: &Near| {
            settings.smooth_seams
                && settings.policy() != Policy::Plain
                && run.view().dynamic_parent(piece.collider).is_none()
        };
        let is_seam =
            |piece: &&Near| lip(piece) > if is_smoothed(piece) { FLUSH * unit } else { -FLUSH * unit };
        let is_to_blame = |piece: &Near| {
            lip(piece) > LIP * unit && piece.contact.normal1.dot(change) > SLIDING * change.length()
        };
        let met = near
            .iter()
            .filter(is_ahead)
            .filter(is_seam)
            .min_by(|a, b| a.contact.dist.total_cmp(&b.contact.dist))?;
        // Two crates side by side are no floor.
        let [a, b] = [floor, met].map(|piece| run.view().dynamic_parent(piece.collider));
        // A joint passes on the crashes of others, which seldom throw a wheel straight up.
        let is_jointed =
            run.view().dynamic_parent(own).is_some_and(|body| run.view().live_joints(body).next().is_some());
        let is_its_own = !is_jointed || change.dot(up) > UPWARDS * change.length();
        (a == b && is_its_own && lip(met) <= LIP * unit && !near.iter().any(is_to_blame)).then(|| Catch {
            pieces: [floor.collider, met.collider],
            point: met.contact.point1,
            lip: lip(met),
            jolt: change.length() / unit,
        })
    })
}

/// The pieces that were within `reach` of a collider while its body was at `start`.
fn pieces_near(run: &TrialRun, own: ColliderHandle, start: &Pose, reach: f32) -> Vec<Near> {
    let (collider, mut near) = (&run.world.colliders[own], Vec::new());
    let pose = collider.position_wrt_parent().map_or(*start, |offset| start * offset);
    let around =
        parry::bounding_volume::BoundingVolume::loosened(&collider.shape().compute_aabb(&pose), reach);
    let filter = QueryFilter::new().exclude_sensors().groups(collider.collision_groups());
    let filter = collider.parent().map_or(filter, |body| filter.exclude_rigid_body(body));
    for (handle, other) in run.world.intersect_aabb_conservative(around, filter) {
        let mut add = |place: Pose, shape: &dyn Shape| {
            if let Ok(Some(contact)) = parry::query::contact(&place, shape, &pose, collider.shape(), reach) {
                let shape = shape.clone_dyn();
                let top = move |up: Vector| {
                    shape.as_support_map().map_or(f32::INFINITY, |map| map.support_point(&place, up).dot(up))
                };
                near.push(Near { collider: handle, contact, top: Box::new(top) });
            }
        };
        let (place, local) = (*other.position(), around.transform_by(&other.position().inverse()));
        if let Some(field) = other.shape().as_heightfield() {
            field.map_elements_in_local_aabb(&local, &mut |_, flat| add(place, flat));
        } else if let Some(composite) = other.shape().as_composite_shape() {
            for part in composite.bvh().intersect_aabb(&local) {
                composite.map_part_at(part, &mut |offset, shape, _| {
                    add(offset.map_or(place, |offset| place * offset), shape)
                });
            }
        } else {
            add(place, other.shape());
        }
    }
    near
}
