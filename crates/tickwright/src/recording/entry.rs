//! What a recording holds, in either dimension. This is the stored format, so a variant or a field is never
//! changed, moved or removed: new variants go at the end of their enum, under a new format number.
//!
//! In two dimensions a vector's third number is zero, a spin is the first number of its vector, and a rotation is
//! the cosine and sine of its angle.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::answers::Answer;
use super::shape::Shape;
use super::values::{Id, Place, Real, Triple};

/// The fields of one thing that changed. No thing has more, so a file can't ask for more memory.
pub(crate) type Fields<T> = Box<ArrayVec<T, 24>>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mass {
    /// The centre of mass, and the axes of inertia.
    pub(crate) frame: Place,
    pub(crate) inverse_mass: Real,
    pub(crate) inverse_inertia: Triple,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Entry {
    /// The first entry.
    Start {
        dimensions: u8,
        library: String,
        engine: String,
    },
    /// Ends a tick, whose changes come before it. The first is tick 0, which takes no step.
    Tick {
        hash: u64,
        /// A short hash of each body, in the order of their handles.
        marks: Vec<[u8; 2]>,
    },
    /// The last entry.
    End,
    /// Something in the game that the recording lacks.
    Gap(String),
    Name(Id, String),
    /// The game's own bytes for this tick.
    Input(Vec<u8>),
    /// As JSON, in the settings' own stored format.
    Settings(String),
    BodySettings(Id, String),
    JointSteps(Id, u32),
    /// The groups that are kept solid against less than everything, and those of them against nothing.
    LayerCcd(u32, u32),
    World(Fields<WorldField>),
    /// An unknown id adds a body, whose other fields are those of a new dynamic one. So too for a collider and a joint.
    Body(Id, Fields<BodyField>),
    RemoveBody(Id),
    /// The mass that a body has with all its colliders.
    Weigh(Id, Mass),
    Collider(Id, Option<Shape>, Fields<ColliderField>),
    RemoveCollider(Id),
    Joint {
        id: Id,
        bodies: [Id; 2],
        wakes: bool,
        fields: Fields<JointField>,
    },
    RemoveJoint {
        id: Id,
        wakes: bool,
    },

    // From format 2 on:
    /// Starts a description of the whole world after this tick, which a `Tick` ends. The first starts the recording,
    /// unless a tick has come before it. The others are only for a replay that starts there.
    Keyframe(u64),
    /// Straight after `Keyframe`: a piece of the bytes of a snapshot, which stands for the rest of the description.
    Snapshot(Vec<u8>),
    /// The tick ran with hooks.
    Hooks(Vec<Answer>),
    /// The most steps that any body took in the tick.
    Steps(u32),
    /// How the tick left some of the bodies that it may have moved.
    Motions(Vec<StoredMotion>),
    /// In place of the last `Tick`, if that tick began and never ended.
    Unfinished,
}

impl Entry {
    pub(crate) fn ends_tick(&self) -> bool {
        matches!(self, Self::Tick { .. } | Self::Unfinished)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct StoredMotion {
    pub(crate) body: Id,
    pub(crate) asleep: bool,
    pub(crate) enabled: bool,
    pub(crate) place: Place,
    pub(crate) velocity: Triple,
    pub(crate) spin: Triple,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum WorldField {
    Gravity(Triple),
    Dt(Real),
    LengthUnit(Real),
    /// Frequency and damping ratio, between moving bodies and then against the level.
    Softness([Real; 4]),
    AllowedOverlap(Real),
    MaxCorrectiveSpeed(Real),
    Prediction(Real),
    MaxSpeed(Real),
    /// Of the solver, its passes, and its stabilization passes.
    Iterations([u32; 3]),
    Ccd {
        substeps: u32,
        least_dt: Real,
    },
    WarmStart {
        contacts: Real,
        joints: bool,
    },
    Contacts {
        clustering: bool,
        recycling: bool,
        recycle_distance: Real,
    },
    Friction {
        in_bias_pass: bool,
        coulomb: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum BodyKind {
    Dynamic,
    Fixed,
    DrivenByPosition,
    DrivenByVelocity,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum AddedMass {
    None,
    Amount(Real),
    Whole(Mass),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum BodyField {
    Kind(BodyKind),
    Enabled(bool),
    /// From the lowest bit: motion along x, y and z, and turning about them.
    Locked(u8),
    AddedMass(AddedMass),
    Drag([Real; 2]),
    GravityScale(Real),
    Dominance(i8),
    Ccd {
        enabled: bool,
        soft_prediction: Real,
        fast_rotation: bool,
    },
    AddedIterations([u32; 2]),
    Gyroscopic(bool),
    UserData(u128),
    Pose(Place),
    /// A kinematic body's target, where it is not its pose.
    Target(Option<Place>),
    Sleep {
        asleep: bool,
        still_for: Real,
    },
    /// Speed, spin and time.
    SleepLimits([Real; 3]),
    Velocity(Triple),
    Spin(Triple),
    Force(Triple),
    Torque(Triple),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Combine {
    Average,
    Min,
    Multiply,
    Max,
    ClampedSum,
    GeometricMean,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Groups {
    pub(crate) memberships: u32,
    pub(crate) filter: u32,
    /// Whether it is enough that one of a pair lists the other.
    pub(crate) either: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ColliderField {
    Parent(Option<Id>),
    /// On its parent, or in the world if it has none.
    Pose(Place),
    Mass(Mass),
    Sensor(bool),
    Enabled(bool),
    Friction(Real, Combine),
    Restitution(Real, Combine),
    CollisionGroups(Groups),
    SolverGroups(Groups),
    /// From the lowest bit, whether these kinds of bodies collide: dynamic with dynamic, kinematic and fixed;
    /// kinematic with kinematic and fixed; fixed with fixed.
    Pairings(u8),
    Skin(Real),
    UserData(u128),
    /// From format 2 on. From the lowest bit: the filters of contacts and of intersections, and the change of contacts.
    Hooks(u8),
}

/// Axes are counted as the dimension has them: those of motion, and then those of turning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum JointField {
    Frames([Place; 2]),
    /// A bit for each axis that is locked, limited, driven and coupled.
    Axes([u8; 4]),
    Softness([Real; 2]),
    Collide(bool),
    Enabled(bool),
    UserData(u128),
    /// The axis; the least, the most and the last impulse.
    Limit(u8, [Real; 3]),
    /// The axis; target speed, target position, stiffness, damping, most force and the last impulse; and whether
    /// the first are forces and not accelerations.
    Motor(u8, [Real; 6], bool),
}
