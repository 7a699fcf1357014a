//! Positions and indices out of buffers. The `gltf` crate's iterators trust the file, so every range is
//! checked here first.

use gltf::accessor::{DataType, Dimensions, Item, Iter};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};

use super::buffers::Buffers;
use super::document::Document;
use super::item;
use super::math::Vec3;
use crate::{Error, limits};

pub(super) struct Accessors<'a> {
    document: &'a Document,
    /// The same accessors, views and buffers, for the crate's iterators.
    layout: gltf::Document,
    buffers: Buffers<'a>,
    items: u64,
}

impl<'a> Accessors<'a> {
    pub fn new(document: &'a Document, buffers: Buffers<'a>) -> Self {
        let layout = gltf::Document::from_json_without_validation(json::Root {
            accessors: document.accessors.clone(),
            buffer_views: document.buffer_views.clone(),
            buffers: document.buffers.clone(),
            ..json::Root::default()
        });
        Self { document, layout, buffers, items: 0 }
    }

    /// Counts work against the file's limit.
    pub fn spend(&mut self, items: u64) -> Result<(), Error> {
        self.items = self.items.saturating_add(items);
        limits::GLTF_GEOMETRY.check(self.items)
    }

    /// Forgets what has been counted.
    pub fn start_over(&mut self) {
        self.items = 0;
    }

    pub fn positions(&mut self, index: Index<json::Accessor>) -> Result<Vec<Vec3>, Error> {
        let index = index.value();
        let kind = self.checked(index, Dimensions::Vec3)?;
        let accessor = &self.document.accessors[index];
        if accessor.buffer_view.is_none() && accessor.sparse.is_none() && !self.document.is_compressed() {
            return Ok(vec![Vec3::ZERO; accessor.count.0 as usize]);
        }
        match kind {
            DataType::F32 => self.vectors::<f32>(index, None),
            DataType::I16 => self.vectors::<i16>(index, Some(32767.0)),
            DataType::U16 => self.vectors::<u16>(index, Some(65535.0)),
            DataType::I8 => self.vectors::<i8>(index, Some(127.0)),
            DataType::U8 => self.vectors::<u8>(index, Some(255.0)),
            DataType::U32 => Err(wrong_type(index)),
        }
    }

    pub fn indices(&mut self, index: Index<json::Accessor>) -> Result<Vec<u32>, Error> {
        let index = index.value();
        match self.checked(index, Dimensions::Scalar)? {
            DataType::U8 => Ok(self.iter::<u8>(index)?.map(u32::from).collect()),
            DataType::U16 => Ok(self.iter::<u16>(index)?.map(u32::from).collect()),
            DataType::U32 => Ok(self.iter::<u32>(index)?.collect()),
            _ => Err(wrong_type(index)),
        }
    }

    /// `full` is the whole number that stands for 1 if the accessor is normalized.
    fn vectors<T: Item + Copy + Into<f32>>(
        &self,
        index: usize,
        full: Option<f32>,
    ) -> Result<Vec<Vec3>, Error> {
        let full = full.filter(|_| self.document.accessors[index].normalized);
        let vectors = self.iter::<[T; 3]>(index)?.map(|parts| Vec3::from(parts.map(Into::into)));
        Ok(vectors.map(|vector| full.map_or(vector, |full| (vector / full).max(Vec3::NEG_ONE))).collect())
    }

    fn iter<T: Item>(&self, index: usize) -> Result<Iter<'_, T>, Error> {
        (self.layout.accessors().nth(index))
            .and_then(|accessor| Iter::new(accessor, |buffer| self.buffers.get(buffer.index())))
            .ok_or_else(|| self.document.no_data(&format!("accessor {index}")))
    }

    fn checked(&mut self, index: usize, dimensions: Dimensions) -> Result<DataType, Error> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let (Valid(component), true) = (accessor.component_type, accessor.type_ == Valid(dimensions)) else {
            return Err(wrong_type(index));
        };
        self.spend(accessor.count.0)?;
        let size = component.0.size() * dimensions.multiplicity();
        let mut ranges = Vec::new();
        if let Some(view) = accessor.buffer_view {
            ranges.push((view, accessor.byte_offset.map_or(0, |offset| offset.0), accessor.count.0, size));
        }
        if let Some(json::accessor::sparse::Sparse { count, indices, values, .. }) = &accessor.sparse {
            let Valid(json::accessor::IndexComponentType(
                kind @ (DataType::U8 | DataType::U16 | DataType::U32),
            )) = indices.component_type
            else {
                return Err(wrong_type(index));
            };
            ranges.push((indices.buffer_view, indices.byte_offset.0, count.0, kind.size()));
            ranges.push((values.buffer_view, values.byte_offset.0, count.0, size));
        }
        for (view, offset, count, size) in ranges {
            self.fetch_range(view.value(), offset, count, size)
                .map_err(|error| error.within(format_args!("accessor {index}")))?;
        }
        Ok(component.0)
    }

    fn fetch_range(&mut self, index: usize, offset: u64, count: u64, size: usize) -> Result<(), Error> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let available = self.buffers.fetch(view.buffer.value())? as u64;
        if view.byte_offset.map_or(0, |offset| offset.0).saturating_add(view.byte_length.0) > available {
            return Err(Error::new(format!("buffer view {index} goes past the end of its buffer")));
        }
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0).unwrap_or(size);
        if count == 0 || stride < size {
            return Err(Error::new("its `count` is zero, or its items overlap"));
        }
        let end =
            (count - 1).saturating_mul(stride as u64).saturating_add(size as u64).saturating_add(offset);
        if end > view.byte_length.0 {
            return Err(Error::new(format!("it goes past the end of buffer view {index}")));
        }
        Ok(())
    }
}

fn wrong_type(index: usize) -> Error {
    Error::new(format!("accessor {index} has the wrong `type` or `componentType` for its use"))
}
