//! Layers in turns with a depth-first search, since it is hard to tell beforehand which will win.

use std::sync::Arc;

use super::layers::{Goal, Layers, MAX_WORDS};
use crate::Stop;
use crate::cover::matrix::Matrix;
use crate::cover::{Algorithm, Part};
use crate::run::Meter;

/// Unless they were asked for, layers are given up: with keys of more words than this, which seldom
/// meet; when after so many successors fewer than one in so many has met another; or at so many
/// bytes, since the search needs next to none.
const MAX_TRIAL_WORDS: usize = 2;
const SUCCESSORS_PER_REVIEW: u64 = 1 << 17;
const MAX_SUCCESSORS_PER_MERGE: u64 = 8;
const MAX_TRIAL_BYTES: usize = 1 << 30;

pub(super) struct Turns {
    goal: Goal,
    /// Whether layers were asked for, and so have all the turns.
    is_alone: bool,
    is_given_up: bool,
    layers: Option<Layers>,
}

impl Turns {
    pub fn new(goal: Goal, algorithm: Algorithm, has_hook: bool) -> Self {
        let is_alone = algorithm == Algorithm::Layers;
        let is_given_up = has_hook || !is_alone && algorithm != Algorithm::Auto;
        Self { goal, is_alone, is_given_up, layers: None }
    }

    pub fn is_given_up(&self) -> bool {
        self.is_given_up
    }

    /// Works until about `allowance` successors have been pushed in all, and gives the layers if
    /// they are done.
    pub fn take_turn(
        &mut self,
        matrix: &Arc<Matrix>,
        part: &Part,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<Option<&mut Layers>, Stop> {
        let allowance = if self.is_alone { u64::MAX } else { allowance };
        if self.is_given_up || allowance == 0 {
            return Ok(None);
        }
        match self.advance(matrix, part, allowance, meter) {
            Ok(is_done) => Ok(self.layers.as_mut().filter(|_| is_done)),
            Err(Stop::Memory) if !self.is_alone => {
                self.give_up(meter);
                Ok(None)
            }
            Err(stop) => Err(stop),
        }
    }

    fn advance(
        &mut self,
        matrix: &Arc<Matrix>,
        part: &Part,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        if self.layers.is_none() {
            let words = if self.is_alone { MAX_WORDS } else { MAX_TRIAL_WORDS };
            self.layers = Layers::new(matrix, part, self.goal, words, meter)?;
        }
        while let Some(layers) = &mut self.layers {
            // A review looks at every table, so there must be more successors than those.
            let stride = SUCCESSORS_PER_REVIEW.max(layers.table_count() as u64);
            let is_done = layers.advance(allowance.min(layers.pushed + stride), meter)?;
            let merges = (layers.pushed + 1).saturating_sub(layers.distinct);
            let is_poor =
                layers.pushed >= stride && merges * MAX_SUCCESSORS_PER_MERGE < layers.pushed;
            if !is_done && !self.is_alone && (is_poor || layers.bytes() > MAX_TRIAL_BYTES) {
                break;
            }
            if is_done || layers.pushed >= allowance {
                return Ok(is_done);
            }
        }
        self.give_up(meter);
        Ok(false)
    }

    /// Frees the layers, and takes no more turns.
    pub fn give_up(&mut self, meter: &mut Meter) {
        meter.release(self.layers.take().map_or(0, |layers| layers.bytes()));
        self.is_given_up = true;
    }
}
