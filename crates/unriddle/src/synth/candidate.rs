//! Whole programs, and the random edits that annealing and breeding make to them.

use rand::RngExt;

use super::Program;
use super::code::{Code, FUNCTIONS, STRIDE, Slot};
use super::grammar::Grammar;

pub(super) type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// Nearly two edits a mutation on average, since a useful change often needs two at once.
const CHANCE_OF_ANOTHER_EDIT: f32 = 0.45;
/// An edit may not apply, and in a tiny language none may.
const MAX_EDIT_ATTEMPTS: usize = 16;

#[derive(Clone, Copy)]
enum Edit {
    Insert,
    Remove,
    NewCondition,
    NewCommand,
    Replace,
    Swap,
    Move,
    Extract,
}

impl Edit {
    /// Insertions lead, because a walk starts from the empty program.
    #[inline]
    fn any(random: &mut Rng) -> Self {
        match random.random_range(0..100u32) {
            0..30 => Self::Insert,
            30..45 => Self::Remove,
            45..57 => Self::NewCondition,
            57..69 => Self::NewCommand,
            69..80 => Self::Replace,
            80..87 => Self::Swap,
            87..96 => Self::Move,
            _ => Self::Extract,
        }
    }
}

/// A program with every slot decided. Its edits keep the given slots and the capacities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    pub code: Code,
    lengths: [u8; FUNCTIONS],
}

impl Candidate {
    pub fn new(program: &Program) -> Self {
        let lengths = std::array::from_fn(|function| program.function(function).len() as u8);
        Self { code: Code::new(program, Slot::END), lengths }
    }

    /// The given slots, and then a random number of random ones in each function.
    pub fn random(grammar: &Grammar, random: &mut Rng) -> Self {
        let mut candidate = Self::new(&grammar.given);
        for function in 0..FUNCTIONS {
            let room = grammar.capacities[function] - grammar.given_slots[function];
            for _ in 0..random.random_range(0..=room) {
                if let Some(slot) = any_slot(grammar, random) {
                    candidate.insert(
                        grammar,
                        function * STRIDE + candidate.length_of(function),
                        slot,
                    );
                }
            }
        }
        candidate
    }

    #[inline]
    pub fn length(&self) -> usize {
        self.lengths.iter().sum::<u8>().into()
    }

    #[inline]
    pub fn length_of(&self, function: usize) -> usize {
        self.lengths[function].into()
    }

    /// The addresses of the filled slots that are not given.
    pub fn editable(&self, grammar: &Grammar) -> impl Iterator<Item = usize> {
        (0..FUNCTIONS).flat_map(|function| {
            let places = grammar.given_slots[function]..self.length_of(function);
            places.map(move |place| function * STRIDE + place)
        })
    }

    /// Puts a slot in, unless its function is full.
    #[inline]
    pub fn insert(&mut self, grammar: &Grammar, address: usize, slot: Slot) -> bool {
        let (function, place) = (address / STRIDE, address % STRIDE);
        let has_room = self.length_of(function) < grammar.capacities[function];
        if has_room {
            let body = self.code.function_mut(function);
            body.copy_within(place..STRIDE - 1, place + 1);
            body[place] = slot;
            self.lengths[function] += 1;
        }
        has_room
    }

    #[inline]
    pub fn remove(&mut self, address: usize) -> Slot {
        let (function, place, slot) = (address / STRIDE, address % STRIDE, self.code[address]);
        self.code.function_mut(function).copy_within(place + 1.., place);
        self.lengths[function] -= 1;
        slot
    }

    /// Replaces a function's slots from `place` on by another candidate's from `from` on, as far as
    /// they fit.
    pub fn splice(
        &mut self,
        grammar: &Grammar,
        function: usize,
        place: usize,
        other: &Self,
        from: usize,
    ) {
        self.code.function_mut(function)[place..].fill(Slot::END);
        self.lengths[function] = place as u8;
        for slot in other.code.body(function).skip(from) {
            self.insert(grammar, function * STRIDE + self.length_of(function), slot);
        }
    }

    /// Makes one random edit, and often a few more.
    #[inline]
    pub fn mutate(&mut self, grammar: &Grammar, random: &mut Rng) {
        for _ in 0..MAX_EDIT_ATTEMPTS {
            if self.edit(grammar, random).is_some()
                && random.random::<f32>() >= CHANCE_OF_ANOTHER_EDIT
            {
                return;
            }
        }
    }

    fn edit(&mut self, grammar: &Grammar, random: &mut Rng) -> Option<()> {
        let edit = Edit::any(random);
        let address = self.any_address(grammar, random, matches!(edit, Edit::Insert))?;
        let old = self.code[address];
        match edit {
            Edit::Insert => {
                let new = any_slot(grammar, random)?;
                self.insert(grammar, address, new);
                self.fill_empty_callee(grammar, random, new);
            }
            Edit::Remove => _ = self.remove(address),
            Edit::NewCondition | Edit::NewCommand | Edit::Replace => {
                let new = any_slot(grammar, random)?;
                let new = match edit {
                    Edit::NewCondition => Slot { op: old.op, ..new },
                    Edit::NewCommand => Slot { op: new.op, ..old },
                    _ => new,
                };
                (new != old).then(|| self.code[address] = new)?;
                self.fill_empty_callee(grammar, random, new);
            }
            Edit::Swap => {
                let other = self.any_address(grammar, random, false)?;
                (self.code[other] != old).then_some(())?;
                (self.code[address], self.code[other]) = (self.code[other], old);
            }
            Edit::Move => {
                self.remove(address);
                let gap = self.any_address(grammar, random, true)?;
                self.insert(grammar, gap, old);
            }
            Edit::Extract => self.extract(grammar, random, address)?,
        }
        Some(())
    }

    /// Gives a slot or two to an empty function that `slot` calls, so that the call matters.
    fn fill_empty_callee(&mut self, grammar: &Grammar, random: &mut Rng, slot: Slot) -> Option<()> {
        if let Some(callee) = slot.callee().filter(|&callee| self.lengths[callee] == 0) {
            for _ in 0..2 {
                self.insert(grammar, callee * STRIDE, any_slot(grammar, random)?);
            }
        }
        Some(())
    }

    /// Moves a few slots into an empty helper, and calls it in their place. The run stays the
    /// same, but later edits can use the helper again.
    fn extract(&mut self, grammar: &Grammar, random: &mut Rng, address: usize) -> Option<()> {
        let helper = grammar.helpers.get(random.random_range(0..grammar.helpers.len().max(1)));
        let helper = *helper.filter(|&&helper| self.lengths[helper] == 0)?;
        let following = self.length_of(address / STRIDE) - address % STRIDE;
        for place in 0..random.random_range(1..=following.min(grammar.capacities[helper])) {
            let slot = self.remove(address);
            self.insert(grammar, helper * STRIDE + place, slot);
        }
        self.insert(grammar, address, Slot::call(helper)).then_some(())
    }

    /// A random editable slot or, if `gap`, a place for a new one in a function that is in use.
    #[inline]
    fn any_address(&self, grammar: &Grammar, random: &mut Rng, gap: bool) -> Option<usize> {
        let places: [usize; FUNCTIONS] = std::array::from_fn(|function| {
            let length = self.length_of(function);
            let unused = length == 0 && grammar.is_helper(function);
            let closed = gap && (unused || length == grammar.capacities[function]);
            if closed { 0 } else { length - grammar.given_slots[function] + usize::from(gap) }
        });
        let total: usize = places.iter().sum();
        let mut index = (total > 0).then(|| random.random_range(0..total as u32))? as usize;
        let mut function = 0;
        while index >= places[function] {
            index -= places[function];
            function += 1;
        }
        Some(function * STRIDE + grammar.given_slots[function] + index)
    }

    /// Empties the helpers that no run can reach.
    #[inline]
    pub fn drop_uncalled(&mut self, grammar: &Grammar) {
        let calls = |function| self.code.body(function).filter_map(Slot::callee);
        let fixed = (0..FUNCTIONS).filter(|&function| !grammar.is_helper(function));
        let mut reached = fixed.fold(0u8, |set, function| set | 1 << function);
        let mut read = 0;
        while reached != read {
            let function = (reached & !read).trailing_zeros() as usize;
            read |= 1 << function;
            reached = calls(function).fold(reached, |set, callee| set | 1 << callee);
        }
        for &helper in grammar.helpers.iter().filter(|&helper| reached >> helper & 1 == 0) {
            *self.code.function_mut(helper) = [Slot::END; STRIDE];
            self.lengths[helper] = 0;
        }
    }
}

#[inline]
fn any_slot(grammar: &Grammar, random: &mut Rng) -> Option<Slot> {
    let words = grammar.vocabulary.len() as u32;
    (words > 0).then(|| grammar.vocabulary[random.random_range(0..words) as usize])
}
