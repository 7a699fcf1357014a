//! Rapier's handles as plain numbers. They sort by index, which orders things the same way on every machine.

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $name {
            /// Its place in its set.
            pub index: u32,
            /// Tells it from what had that place before.
            pub generation: u32,
        }

        impl $name {
            /// The id of nothing.
            pub const INVALID: Self = Self { index: u32::MAX, generation: u32::MAX };

            /// The id of the item at a place in a set that nothing was ever removed from, such as a side world's.
            pub fn at(place: usize) -> Self {
                Self { index: place as u32, generation: 0 }
            }

            /// Its index, for use with a slice.
            #[inline]
            pub fn place(self) -> usize {
                self.index as usize
            }
        }
    };
}

id!(
    /// A rigid body.
    BodyId
);
id!(
    /// A collider.
    ColliderId
);
id!(
    /// An impulse joint.
    JointId
);

/// Two colliders. Unless something says otherwise, the lower id is first.
pub type Pair = [ColliderId; 2];

pub(crate) fn ordered([a, b]: Pair) -> Pair {
    if a.index < b.index { [a, b] } else { [b, a] }
}

/// One side of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Party {
    /// `None` for a collider with no body.
    pub body: Option<BodyId>,
    /// The collider.
    pub collider: ColliderId,
}

/// A body, or a collider that has none. Touches are counted between owners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Owner(u64);

impl Owner {
    #[inline]
    pub(crate) fn party(self, collider: ColliderId) -> Party {
        let body = BodyId { index: (self.0 >> 32) as u32, generation: self.0 as u32 };
        Party { body: (self.0 >> 63 == 0).then_some(body), collider }
    }
}

impl Party {
    /// Its body, or its collider if it has none.
    #[inline]
    pub fn owner(self) -> Owner {
        let own = (self.collider.index, self.collider.generation);
        let (index, generation) = self.body.map_or(own, |body| (body.index, body.generation));
        Owner(u64::from(self.body.is_none()) << 63 | u64::from(index) << 32 | u64::from(generation))
    }
}
