//! What the tick needs of a physics engine. The crate `tickwright` implements it on Rapier, and the npm package on rapier.js.
//!
//! [`View`] is what the search for pairs reads, [`World`] can also be edited and stepped, and [`MainWorld`] can also be
//! copied. A host answers questions and carries out edits. It decides nothing.

mod body;
mod collider;
mod contacts;
mod joint;
mod main_world;
mod view;
mod world;

use super::{dim, seams, toi};

pub use body::{Body, BodyEdit, BodyKind, BodyState, Rest, Velocity};
pub use collider::Collider;
pub use contacts::{ContactSample, ContactVisitor, EventFilter, HandlerEvent, OverlapScale};
pub use joint::{Joint, JointAxes, JointLoad};
pub use main_world::{CopyList, MainWorld, SideTask};
pub use view::View;
pub use world::{StepOptions, World};
