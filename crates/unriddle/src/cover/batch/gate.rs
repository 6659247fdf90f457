//! When a batch is better than the plain search, which prunes in ways that a batch cannot.

/// Keeps batches out while a hook or the weights are earning their cost.
pub(in crate::cover) struct Gate {
    /// Choices that are still to be made by the plain search. A hook's rejections add to it, so a
    /// hook that prunes much keeps the search plain.
    plain_choices: u32,
    /// In a search with weights: recent solutions against recent dead ends. Weights shun dead ends,
    /// so where those are few they gain nothing.
    richness: Option<i32>,
}

impl Gate {
    /// A batch is some eight times as fast by the state. A hook makes up for that, over the depth of
    /// a batch, if it rejects once in about this many choices.
    const CHOICES_PER_REJECTION: u32 = 4;
    /// After a batch, the hook gets one plain choice for so many states, to show how much it prunes.
    const STATES_PER_SAMPLE: u64 = 128;
    const DEAD_ENDS_PER_SOLUTION: i64 = 4;
    const STATES_PER_DEAD_END: u64 = 4;
    /// How far back either count reaches.
    const MEMORY: i32 = 1024;

    pub fn new(has_weights: bool) -> Self {
        Self { plain_choices: 0, richness: has_weights.then_some(0) }
    }

    /// Whether a batch may be tried in place of a choice.
    #[inline(always)]
    pub fn admits(&mut self) -> bool {
        let is_owed = self.plain_choices > 0;
        self.plain_choices -= u32::from(is_owed);
        !is_owed && self.richness.is_none_or(|richness| richness > 0)
    }

    #[inline(always)]
    pub fn note_rejection(&mut self) {
        self.plain_choices =
            (self.plain_choices + Self::CHOICES_PER_REJECTION).min(Self::MEMORY as u32);
    }

    #[inline(always)]
    pub fn note_dead_end(&mut self) {
        self.enrich(-1);
    }

    #[inline(always)]
    pub fn note_solution(&mut self) {
        self.enrich(Self::DEAD_ENDS_PER_SOLUTION);
    }

    pub fn note_batch(&mut self, states: u64, solutions: u64, has_hook: bool) {
        let dead_ends = states / Self::STATES_PER_DEAD_END;
        self.enrich(solutions as i64 * Self::DEAD_ENDS_PER_SOLUTION - dead_ends as i64);
        if has_hook {
            self.plain_choices += (states / Self::STATES_PER_SAMPLE) as u32;
        }
    }

    #[inline(always)]
    fn enrich(&mut self, gain: i64) {
        if let Some(richness) = &mut self.richness {
            let memory = i64::from(Self::MEMORY);
            *richness = (i64::from(*richness) + gain).clamp(-memory, memory) as i32;
        }
    }
}
