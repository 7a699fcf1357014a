use super::super::rapier::prelude::*;
use super::{Losses, shapes, space};
use crate::{Combine, Dimensions, Layer, Part, Shape as Form};

/// Rapier's groups as layers named `GROUP_1` and so on.
pub(super) struct Layering {
    used: u32,
    /// A scene's part with no layer collides with everything, so it can't be beside one that collides with nothing.
    lists_all: bool,
}

impl Layering {
    pub fn of(world: &PhysicsWorld) -> Self {
        let masks = || {
            let groups = world.colliders.iter().map(|(_, collider)| collider.collision_groups());
            groups.flat_map(|groups| [groups.memberships, groups.filter])
        };
        let members =
            masks().step_by(2).filter(|mask| !mask.is_all()).fold(0, |used, mask| used | mask.bits());
        let lists_all = masks().any(|mask| mask.is_empty());
        // The last group stands for those that are in every group, where a filter lists none that has members.
        let stands_in = lists_all || masks().any(|mask| !mask.is_all() && mask.bits() & members == 0);
        Self {
            used: members | if stands_in { 1 << (!members).trailing_zeros().min(31) } else { 0 },
            lists_all,
        }
    }

    pub fn layers(&self, important: Group) -> Vec<Layer> {
        let important = self.names(important);
        let layer = |name| Layer { important: important.contains(&name), ..Layer::new(name) };
        self.names(Group::ALL).into_iter().map(layer).collect()
    }

    fn names(&self, mask: Group) -> Vec<String> {
        (0..32)
            .filter(|bit| (mask.bits() & self.used) >> bit & 1 == 1)
            .map(|bit| format!("GROUP_{}", bit + 1))
            .collect()
    }

    fn apply(&self, InteractionGroups { memberships, filter, .. }: InteractionGroups, part: &mut Part) {
        if memberships.is_empty() {
            (part.layers, part.collides_with) = (self.names(Group::ALL), Some(Vec::new()));
            return;
        }
        if self.lists_all || !memberships.is_all() {
            part.layers = self.names(memberships);
        }
        part.collides_with = (!filter.is_all()).then(|| self.names(filter));
    }
}

pub(super) fn describe(
    name: &str,
    collider: &Collider,
    offset: &Pose,
    layering: &Layering,
    losses: &mut Losses,
) -> Vec<Part> {
    let mut combine = |rule| match rule {
        CoefficientCombineRule::Average => Combine::Average,
        CoefficientCombineRule::Min => Combine::Min,
        CoefficientCombineRule::Multiply => Combine::Multiply,
        CoefficientCombineRule::Max => Combine::Max,
        _ => {
            losses.note("other ways to combine friction or restitution become the average", name);
            Combine::Average
        }
    };
    let mut surface = Part {
        friction: collider.friction(),
        friction_combine: combine(collider.friction_combine_rule()),
        restitution: collider.restitution(),
        restitution_combine: combine(collider.restitution_combine_rule()),
        sensor: collider.is_sensor(),
        contact_skin: collider.contact_skin(),
        ..Form::Ball(1.0).into()
    };
    layering.apply(collider.collision_groups(), &mut surface);
    for (lost, kind) in [
        (!collider.active_hooks().is_empty(), "hooks are left out"),
        (collider.solver_groups() != InteractionGroups::all(), "solver groups are left out"),
        (
            collider.collision_groups().test_mode != InteractionTestMode::And,
            "groups that need only one side's consent need both",
        ),
    ] {
        if lost {
            losses.note(kind, name);
        }
    }
    let mut parts = Vec::new();
    split(collider.shape(), offset, &mut |form, pose, rounding| match form {
        None => losses.note("shapes that a scene can't hold, such as voxels, are left out", name),
        Some(shape) => {
            if rounding > 0.0 {
                losses.note("rounded borders become contact skins", name);
            }
            parts.push(Part {
                shape,
                position: space::from_vector(pose.translation),
                rotation: space::from_rotation(pose.rotation),
                contact_skin: surface.contact_skin + rounding,
                ..surface.clone()
            });
        }
    });
    parts
}

fn split(shape: &dyn Shape, pose: &Pose, emit: &mut dyn FnMut(Option<Form>, &Pose, f32)) {
    let points = |points: &[Vector]| points.iter().copied().map(space::from_vector).collect::<Vec<_>>();
    let block = |cuboid: &Cuboid| Form::Box(space::from_vector(cuboid.half_extents * 2.0));
    let flat = |corners: [Vector; 3]| match space::DIMENSIONS {
        Dimensions::Two => Form::Hull(points(&corners)),
        Dimensions::Three => Form::mesh(points(&corners), vec![[0, 1, 2]]),
    };
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => emit(Some(Form::Ball(ball.radius)), pose, 0.0),
        TypedShape::Cuboid(cuboid) => emit(Some(block(cuboid)), pose, 0.0),
        TypedShape::RoundCuboid(round) => emit(Some(block(&round.inner_shape)), pose, round.border_radius),
        TypedShape::Triangle(one) => emit(Some(flat(*one.vertices())), pose, 0.0),
        TypedShape::RoundTriangle(round) => {
            emit(Some(flat(*round.inner_shape.vertices())), pose, round.border_radius)
        }
        TypedShape::HalfSpace(plane) => emit(Some(Form::Plane(space::from_vector(plane.normal))), pose, 0.0),
        TypedShape::TriMesh(mesh) => {
            emit(Some(Form::mesh(points(mesh.vertices()), mesh.indices().to_vec())), pose, 0.0)
        }
        TypedShape::Capsule(capsule) => {
            let (along, length) = (capsule.segment.b - capsule.segment.a).normalize_and_length();
            let turn =
                if length > 0.0 { Rotation::from_rotation_arc(Vector::Y, along) } else { Rotation::IDENTITY };
            let pose = pose * Pose::from_parts(capsule.center(), turn);
            emit(Some(Form::Capsule { radius: capsule.radius, length }), &pose, 0.0);
        }
        TypedShape::Compound(compound) => {
            compound.shapes().iter().for_each(|(offset, part)| split(&**part, &(pose * offset), emit));
        }
        other => match shapes::describe(other) {
            (forms, _) if forms.is_empty() => emit(None, pose, 0.0),
            (forms, rounding) => forms.into_iter().for_each(|form| emit(Some(form), pose, rounding)),
        },
    }
}
