//! rapier.js's shapes, rebuilt for Parry.

pub(crate) mod lean;
mod parts;
mod read;

use super::super::shapes as own;
use super::{dim, numbers};

pub(super) use read::read;
