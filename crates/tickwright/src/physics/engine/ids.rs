//! Rapier's handles as the kernel's ids, and back.

use super::dim::rapier::prelude::*;
use tickwright_kernel::{BodyId, ColliderId, JointId};

/// One of Rapier's handles.
pub(crate) trait Handle {
    type Id;

    fn id(self) -> Self::Id;
}

/// One of the kernel's ids.
pub(crate) trait Id<H> {
    fn handle(self) -> H;
}

macro_rules! convert {
    ($($handle:ty => $id:ident),*) => {$(
        impl Handle for $handle {
            type Id = $id;

            #[inline]
            fn id(self) -> $id {
                let (index, generation) = self.into_raw_parts();
                $id { index, generation }
            }
        }

        impl Id<$handle> for $id {
            #[inline]
            fn handle(self) -> $handle {
                <$handle>::from_raw_parts(self.index, self.generation)
            }
        }
    )*};
}

convert!(RigidBodyHandle => BodyId, ColliderHandle => ColliderId, ImpulseJointHandle => JointId);

/// A collider's place in its set, which orders colliders the same way on every machine.
pub(crate) fn index(collider: ColliderHandle) -> usize {
    collider.id().place()
}
