//! Reads a private field of one of Rapier's types, through its `Serialize`.
//!
//! Rapier keeps lists and flags of what the game has changed since the last step, and has no getter for them. A
//! serializer may skip a field without visiting it, so this costs only the length of the list. If a version of
//! Rapier lays a set out otherwise, `handles` says so. The caller must then fall back, as by looking at every
//! body, or report an error.

use serde::Serialize;
use serde::ser::{Impossible, SerializeSeq, SerializeStruct, SerializeTupleStruct, Serializer};
use std::fmt::Error as Unexpected;

#[cfg(test)]
thread_local! {
    /// A list that `handles` fails to find on this thread, as if Rapier had renamed it.
    pub(crate) static HIDDEN_FIELD: std::cell::Cell<Option<&'static str>> = const { std::cell::Cell::new(None) };
}

/// Visits the index and generation of each handle in the set's field of this name. False if there is none.
#[must_use]
pub(crate) fn handles(set: &impl Serialize, field: &'static str, visit: &mut dyn FnMut(u32, u32)) -> bool {
    #[cfg(test)]
    if HIDDEN_FIELD.get() == Some(field) {
        return false;
    }
    let mut peek = Peek { field, depth: 0, found: false, index: None, visit };
    set.serialize(&mut peek).is_ok() && peek.found && peek.index.is_none()
}

/// The `u32`, or the bits of the flags, in the field of this name. `None` if there is no such field.
#[inline]
pub(crate) fn number(owner: &impl Serialize, field: &'static str) -> Option<u32> {
    let mut peek = Peek { field, depth: 0, found: false, index: None, visit: &mut |_, _| {} };
    owner.serialize(&mut peek).ok().and(peek.index)
}

struct Peek<'a> {
    field: &'static str,
    /// How many structs it is inside.
    depth: u32,
    found: bool,
    /// The first half of a handle.
    index: Option<u32>,
    visit: &'a mut dyn FnMut(u32, u32),
}

type Done = Result<(), Unexpected>;
type Never = Impossible<(), Unexpected>;

macro_rules! unexpected {
    ($($method:ident($($argument:ty),*) -> $output:ty;)*) => {
        $(fn $method(self, $(_: $argument),*) -> Result<$output, Unexpected> {
            Err(Unexpected)
        })*
    };
}

impl Serializer for &mut Peek<'_> {
    type Ok = ();
    type Error = Unexpected;
    type SerializeSeq = Self;
    type SerializeStruct = Self;
    type SerializeTupleStruct = Self;
    type SerializeTuple = Never;
    type SerializeTupleVariant = Never;
    type SerializeMap = Never;
    type SerializeStructVariant = Never;

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_u32(self, number: u32) -> Done {
        match self.index.take() {
            Some(index) => (self.visit)(index, number),
            None => self.index = Some(number),
        }
        Ok(())
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, Unexpected> {
        self.depth += 1;
        Ok(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Unexpected> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Self, Unexpected> {
        Ok(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Done {
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, _: &T) -> Done {
        Err(Unexpected)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        _: &T,
    ) -> Done {
        Err(Unexpected)
    }

    unexpected! {
        serialize_bool(bool) -> ();
        serialize_i8(i8) -> ();
        serialize_i16(i16) -> ();
        serialize_i32(i32) -> ();
        serialize_i64(i64) -> ();
        serialize_u8(u8) -> ();
        serialize_u16(u16) -> ();
        serialize_u64(u64) -> ();
        serialize_f32(f32) -> ();
        serialize_f64(f64) -> ();
        serialize_char(char) -> ();
        serialize_str(&str) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_none() -> ();
        serialize_unit() -> ();
        serialize_unit_variant(&'static str, u32, &'static str) -> ();
        serialize_tuple(usize) -> Never;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Never;
        serialize_map(Option<usize>) -> Never;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> Never;
    }
}

impl SerializeStruct for &mut Peek<'_> {
    type Ok = ();
    type Error = Unexpected;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Done {
        if self.depth == 1 && name != self.field {
            return Ok(());
        }
        self.found = true;
        value.serialize(&mut **self)
    }

    fn end(self) -> Done {
        self.depth -= 1;
        Ok(())
    }
}

impl SerializeSeq for &mut Peek<'_> {
    type Ok = ();
    type Error = Unexpected;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        value.serialize(&mut **self)
    }

    fn end(self) -> Done {
        Ok(())
    }
}

impl SerializeTupleStruct for &mut Peek<'_> {
    type Ok = ();
    type Error = Unexpected;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        value.serialize(&mut **self)
    }

    fn end(self) -> Done {
        Ok(())
    }
}
