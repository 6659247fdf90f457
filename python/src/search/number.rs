//! A cost as Python has it: an `int`, which stays exact, or a `float`.

use std::cmp::Ordering;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};
use unriddle::search::Cost;

#[derive(Clone, Copy, Debug, IntoPyObject)]
pub enum Number {
    Int(i64),
    /// Never not-a-number.
    Float(f64),
}

impl Number {
    pub fn read(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        let is_whole = value.is_instance_of::<PyInt>()
            || !value.is_instance_of::<PyFloat>() && value.hasattr("__index__")?;
        if is_whole {
            return value.extract().map(Self::Int);
        }
        match value.extract::<f64>()? {
            float if float.is_nan() => Err(PyValueError::new_err("a cost or a bound is nan")),
            float => Ok(Self::Float(float)),
        }
    }

    /// An infinity as the nearest finite number, to which a cost can still be added.
    pub fn finite(self) -> Self {
        self.clamp(Self::Float(f64::MIN), Self::MAX)
    }

    fn as_float(self) -> f64 {
        match self {
            Self::Int(int) => int as f64,
            Self::Float(float) => float,
        }
    }

    fn truncated(self) -> i128 {
        match self {
            Self::Int(int) => int.into(),
            Self::Float(float) => float as i128,
        }
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let as_floats =
            || self.as_float().partial_cmp(&other.as_float()).unwrap_or(Ordering::Equal);
        match (self, other) {
            (Self::Int(own), Self::Int(other)) => own.cmp(other),
            (Self::Float(_), Self::Float(_)) => as_floats(),
            // Many large integers round to one float.
            _ => as_floats().then_with(|| self.truncated().cmp(&other.truncated())),
        }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl Cost for Number {
    const ZERO: Self = Self::Int(0);
    const MAX: Self = Self::Float(f64::MAX);
    const OVERFLOW_IS_DEAREST: bool = false;
    const IS_ROUNDED: bool = true;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Int(own), Self::Int(other)) => own.checked_add(other).map(Self::Int),
            _ => Some(self.as_float() + other.as_float())
                .filter(|sum| sum.is_finite())
                .map(Self::Float),
        }
    }

    /// Python has no weighted A*. So this only makes allowance for rounding, and an `int` needs none.
    fn weighted(self, weight: f64) -> Self {
        match self {
            Self::Int(_) => self,
            Self::Float(float) => Self::Float(float * weight).finite(),
        }
    }
}
