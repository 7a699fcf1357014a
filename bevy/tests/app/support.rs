use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_rapier3d::prelude::*;
use bevy_tickwright::dim3::TickwrightPlugin;

pub const TICK: f32 = 1.0 / 64.0;

/// An app whose frames each take the same time. Its first frame, in which no time passes, has run.
pub fn app_with<M>(plugins: impl bevy::app::Plugins<M>, frames_a_second: f64) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin)).add_plugins(plugins);
    app.frames_take(1.0 / frames_a_second);
    app.finish();
    app.update();
    app
}

pub fn ticked(frames_a_second: f64) -> App {
    app_with(TickwrightPlugin::new(RapierPhysicsPlugin::<NoUserData>::default()), frames_a_second)
}

pub fn stock(frames_a_second: f64) -> App {
    app_with(RapierPhysicsPlugin::<NoUserData>::default(), frames_a_second)
}

#[derive(Resource)]
struct Heard<M>(Vec<M>);

pub trait Playing {
    fn frames_take(&mut self, seconds: f64);
    fn frames(&mut self, count: usize);
    fn spawn(&mut self, bundle: impl Bundle) -> Entity;
    fn get<C: Component + Clone>(&self, entity: Entity) -> C;
    fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C>;
    fn place(&self, entity: Entity) -> Vec3;
    fn context(&mut self) -> Entity;
    /// Keeps the messages of a type that a system in `Update` reads.
    fn listen<M: Message + Clone>(&mut self);
    fn heard<M: Message>(&mut self) -> Vec<M>;
}

impl Playing for App {
    fn frames_take(&mut self, seconds: f64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds)));
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    fn get<C: Component + Clone>(&self, entity: Entity) -> C {
        self.world().get::<C>(entity).unwrap().clone()
    }

    fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    fn place(&self, entity: Entity) -> Vec3 {
        self.get::<GlobalTransform>(entity).translation()
    }

    fn context(&mut self) -> Entity {
        self.world_mut().query_filtered::<Entity, With<DefaultRapierContext>>().single(self.world()).unwrap()
    }

    fn listen<M: Message + Clone>(&mut self) {
        self.insert_resource(Heard::<M>(Vec::new()));
        self.add_systems(Update, |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
            heard.0.extend(messages.read().cloned());
        });
    }

    fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world_mut().resource_mut::<Heard<M>>().0)
    }
}

/// Its top is at a height of zero.
pub fn floor() -> impl Bundle {
    (Collider::cuboid(100.0, 0.5, 100.0), Transform::from_xyz(0.0, -0.5, 0.0))
}

pub fn ball(place: Vec3) -> impl Bundle {
    (RigidBody::Dynamic, Collider::ball(0.5), Transform::from_translation(place))
}

pub fn flying(place: Vec3, velocity: Vec3) -> impl Bundle {
    (ball(place), Velocity::linear(velocity), GravityScale(0.0))
}

/// 4.4 m long, on the x axis and driving towards its origin.
pub fn car(x: f32, speed: f32) -> impl Bundle {
    (
        RigidBody::Dynamic,
        Collider::cuboid(2.2, 0.6, 0.9),
        ColliderMassProperties::Mass(1200.0),
        Transform::from_xyz(x, 0.0, 0.0),
        Velocity::linear(Vec3::NEG_X * x.signum() * speed),
        GravityScale(0.0),
    )
}

/// Where Rapier has a body.
pub fn simulated(app: &App, entity: Entity) -> Vec3 {
    let bodies = app.world().get::<RapierRigidBodySet>(app.get::<RapierContextEntityLink>(entity).0).unwrap();
    bodies.bodies[app.get::<RapierRigidBodyHandle>(entity).0].translation()
}

/// The deepest that two such cars sink into each other in half a second of frames.
pub fn deepest(app: &mut App, [left, right]: [Entity; 2]) -> f32 {
    let overlap = |_| {
        app.update();
        4.4 - (simulated(app, right).x - simulated(app, left).x)
    };
    (0..32).map(overlap).fold(f32::MIN, f32::max)
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}
