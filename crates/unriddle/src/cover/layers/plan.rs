//! The layers of a problem, as masks that take one key to the next.
//!
//! A *key* holds all that the options decided so far mean for the rest. An item has some of its
//! bits from its first option to its last, and then they pass to another. A *layer* decides the
//! remaining options of an item that takes one, or a single option of an item that takes several.

use std::ops::Range;

use super::graph::{Graph, Memory};
use crate::Stop;
use crate::cover::OptionId;
use crate::cover::matrix::Matrix;
use crate::cover::storage::{StepCounter, filled, places_where, try_with_capacity};
use crate::run::{Meter, set_bits};

/// The lengths of key, in words, for which the search is compiled.
pub(super) const KEY_WORDS: [usize; 3] = [1, 2, MAX_WORDS];
pub const MAX_WORDS: usize = 8;

/// An item's bits in a key.
#[derive(Clone, Copy, Default)]
struct Field {
    word: u8,
    shift: u8,
    mask: u64,
}

#[derive(Clone)]
struct Layer {
    /// Where its item's uses are counted, and at how many the item is full.
    field: Field,
    full: u64,
    /// The uses that the item must have after this layer.
    min_uses: u64,
    moves: Range<usize>,
}

pub(super) struct Plan {
    pub words: usize,
    layers: Vec<Layer>,
    /// A key for each layer: the bits that outlive it; and what makes each full counter carry.
    kept: Vec<u64>,
    biases: Vec<u64>,
    /// For each move: its option; and as keys, the bits that rule it out, those that it sets, and
    /// what it adds to the counters.
    pub options: Vec<OptionId>,
    forbidden: Vec<u64>,
    effects: Vec<u64>,
}

impl Plan {
    /// `None` if keys would have more than `max_words` words. Nothing is left reserved for the plan
    /// itself but by `meter`.
    pub fn new(
        matrix: &Matrix,
        graph: &Graph,
        order: &[u32],
        max_words: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let layers = order.len() + graph.ids.len();
        meter.reserve(layers * (size_of::<Layer>() + 16) + graph.items.len() * 32)?;
        let (mut plan, items) = Self::schedule(graph, order, meter)?;
        let Some((fields, last_layers)) = plan.allot(matrix, graph, &items, max_words, meter)?
        else {
            return Ok(None);
        };
        meter.reserve(plan.words * 8 * (2 * plan.layers.len() + 3 * plan.options.len()))?;
        plan.write_moves(matrix, graph, &fields, meter)?;
        plan.write_layers(matrix, graph, &fields, &last_layers, meter)?;
        for (layer, &item) in plan.layers.iter_mut().zip(&items) {
            layer.field = fields[item as usize];
        }
        Ok(Some(plan))
    }

    /// Deals the options to layers, and gives each layer's item.
    fn schedule(graph: &Graph, order: &[u32], meter: &mut Meter) -> Result<(Self, Vec<u32>), Stop> {
        let (mut layers, mut items, mut work) = (Vec::new(), Vec::new(), StepCounter::default());
        let mut options = try_with_capacity(graph.ids.len())?;
        let mut is_dealt = filled(false, graph.ids.len(), meter)?;
        for &index in order {
            let (item, start) = (graph.items[index as usize], options.len());
            for &option in graph.options_of.get(index as usize) {
                work.spend(1, meter)?;
                if !std::mem::replace(&mut is_dealt[option as usize], true) {
                    options.push(graph.ids[option as usize]);
                }
            }
            let (end, need) = (options.len(), u64::from(item.need));
            let full = match item.memory {
                Memory::Once => 1,
                Memory::Counter(room) => room.into(),
                _ => u64::MAX,
            };
            let layer = |moves: Range<usize>| {
                let min_uses = need.saturating_sub((end - moves.end) as u64);
                Layer { field: Field::default(), full, min_uses, moves }
            };
            if item.memory == Memory::Once || start == end {
                layers.push(layer(start..end));
            } else {
                layers.extend((start..end).map(|option| layer(option..option + 1)));
            }
            items.resize(layers.len(), index);
        }
        let [kept, biases, forbidden, effects] = Default::default();
        Ok((Self { words: 1, layers, kept, biases, options, forbidden, effects }, items))
    }

    /// The items that a layer's options use, some of them more than once.
    fn items_in<'a>(&'a self, layer: usize, matrix: &'a Matrix) -> impl Iterator<Item = usize> {
        let options = self.options[self.layers[layer].moves.clone()].iter();
        options.flat_map(|&option| matrix.uses_of(option)).map(|used| used.item as usize)
    }

    /// Gives each item the first bits that are free while it needs them, and its last layer.
    #[expect(clippy::type_complexity, reason = "two tables by item")]
    fn allot(
        &mut self,
        matrix: &Matrix,
        graph: &Graph,
        items: &[u32],
        max_words: usize,
        meter: &mut Meter,
    ) -> Result<Option<(Vec<Field>, Vec<usize>)>, Stop> {
        let mut fields = filled(Field::default(), graph.items.len(), meter)?;
        let mut last_layers = filled(usize::MAX, graph.items.len(), meter)?;
        let (mut taken, mut words, mut work) = ([0; MAX_WORDS], 1, StepCounter::default());
        let all_in = |layer| self.items_in(layer, matrix).chain([items[layer] as usize]);
        for layer in 0..self.layers.len() {
            for item in all_in(layer) {
                work.spend(1, meter)?;
                last_layers[item] = layer;
            }
        }
        for layer in 0..self.layers.len() {
            for item in all_in(layer) {
                work.spend(1, meter)?;
                let bits = graph.items[item].memory.bits();
                if fields[item].mask != 0 || bits == 0 {
                    continue;
                }
                let mask = u64::MAX >> (64 - bits);
                let place = |(word, taken): (usize, &u64)| {
                    let shift = set_bits(!taken & u64::MAX >> (bits - 1))
                        .find(|shift| taken >> shift & mask == 0);
                    Some(Field { word: word as u8, shift: shift? as u8, mask })
                };
                let Some(field) = taken[..max_words].iter().enumerate().find_map(place) else {
                    return Ok(None);
                };
                taken[usize::from(field.word)] |= mask << field.shift;
                (fields[item], words) = (field, words.max(usize::from(field.word) + 1));
            }
            for field in all_in(layer).filter(|&item| last_layers[item] == layer).map(|i| fields[i])
            {
                taken[usize::from(field.word)] &= !(field.mask << field.shift);
            }
        }
        self.words = KEY_WORDS.into_iter().find(|&length| length >= words).unwrap_or(MAX_WORDS);
        Ok(Some((fields, last_layers)))
    }

    fn write_moves(
        &mut self,
        matrix: &Matrix,
        graph: &Graph,
        fields: &[Field],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (words, mut work) = (self.words, StepCounter::default());
        self.forbidden = filled(0, words * self.options.len(), meter)?;
        self.effects = filled(0, 2 * words * self.options.len(), meter)?;
        for (index, &option) in self.options.iter().enumerate() {
            for used in matrix.uses_of(option) {
                work.spend(8, meter)?;
                let Field { word, shift, mask } = fields[used.item as usize];
                let (forbids, sets, adds) = match graph.items[used.item as usize].memory {
                    Memory::Flag => (0, 1, 0),
                    Memory::Counter(_) => (mask ^ mask >> 1, 0, 1),
                    // Of two sets of equal size, each has a bit that the other forbids.
                    Memory::Colour(_) if used.is_coloured() => {
                        let number = graph.colour_numbers[used.class as usize];
                        let code = nth_half_set(mask.count_ones(), number);
                        (mask & !code, code, 0)
                    }
                    _ => (mask, mask, 0),
                };
                let word = usize::from(word);
                self.forbidden[index * words + word] |= forbids << shift;
                self.effects[2 * index * words + word] |= sets << shift;
                self.effects[(2 * index + 1) * words + word] |= adds << shift;
            }
        }
        Ok(())
    }

    fn write_layers(
        &mut self,
        matrix: &Matrix,
        graph: &Graph,
        fields: &[Field],
        last_layers: &[usize],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (words, mut work) = (self.words, StepCounter::default());
        let mut biases = filled(0, words * self.layers.len(), meter)?;
        self.kept = filled(u64::MAX, words * self.layers.len(), meter)?;
        for (field, &layer) in fields.iter().zip(last_layers).filter(|(field, _)| field.mask != 0) {
            self.kept[layer * words + usize::from(field.word)] &= !(field.mask << field.shift);
        }
        for layer in 0..self.layers.len() {
            for item in self.items_in(layer, matrix) {
                work.spend(1, meter)?;
                if let Memory::Counter(room) = graph.items[item].memory {
                    let bias = u64::from(room.next_power_of_two() - room) << fields[item].shift;
                    biases[layer * words + usize::from(fields[item].word)] |= bias;
                }
            }
        }
        self.biases = biases;
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        let masks = self.kept.len() + self.biases.len() + self.forbidden.len() + self.effects.len();
        self.layers.capacity() * size_of::<Layer>() + self.options.len() * 4 + masks * 8
    }

    /// The number of layers. The one after the last has only the empty key, for the solutions.
    pub fn len(&self) -> usize {
        self.layers.len()
    }

    /// The most successors that a key of this layer has.
    pub fn max_successors(&self, layer: usize) -> usize {
        self.layers[layer].moves.len() + 1
    }

    /// Visits each way to decide a layer: the move made, if any, and the layer and key it leads to.
    /// `N` is [`Plan::words`].
    #[inline(always)]
    pub fn successors<const N: usize>(
        &self,
        index: usize,
        key: &[u64; N],
        mut visit: impl FnMut(Option<usize>, usize, [u64; N]),
    ) {
        let layer = &self.layers[index];
        let uses = layer.uses(key);
        if uses >= layer.min_uses {
            let (next, key) = self.next_choice(index, *key);
            visit(None, next, key);
        }
        if uses + 1 < layer.min_uses {
            return;
        }
        let bias = self.biases.as_chunks::<N>().0[index];
        let biased: [u64; N] = std::array::from_fn(|word| key[word].wrapping_add(bias[word]));
        let fits =
            |bits: &[u64; N]| (0..N).fold(0, |any, word| any | biased[word] & bits[word]) == 0;
        let forbidden = &self.forbidden.as_chunks::<N>().0[layer.moves.clone()];
        for (start, chunk) in (layer.moves.start..).step_by(64).zip(forbidden.chunks(64)) {
            for made in set_bits(places_where(chunk, fits)).map(|place| start + place) {
                let [sets, adds] = self.effects.as_chunks::<N>().0.as_chunks().0[made];
                let key = std::array::from_fn(|word| (key[word] | sets[word]) + adds[word]);
                let (next, key) = self.next_choice(index, key);
                visit(Some(made), next, key);
            }
        }
    }

    /// Leaves a layer, and passes those whose item is full.
    #[inline(always)]
    fn next_choice<const N: usize>(
        &self,
        mut index: usize,
        mut key: [u64; N],
    ) -> (usize, [u64; N]) {
        loop {
            let kept = self.kept.as_chunks::<N>().0[index];
            key = std::array::from_fn(|word| key[word] & kept[word]);
            index += 1;
            if self.layers.get(index).is_none_or(|layer| layer.uses(&key) < layer.full) {
                return (index, key);
            }
        }
    }
}

impl Layer {
    #[inline(always)]
    fn uses<const N: usize>(&self, key: &[u64; N]) -> u64 {
        key[usize::from(self.field.word) % N] >> self.field.shift & self.field.mask
    }
}

/// The set at this place among those of half of so many bits, in the combinatorial number system.
fn nth_half_set(bits: u32, place: u32) -> u64 {
    let choose = |n: u32, k: u32| {
        (0..k).fold(1, |ways, i| ways * u64::from(n.saturating_sub(i)) / u64::from(i + 1))
    };
    let (mut set, mut place, mut missing) = (0, u64::from(place), bits / 2);
    for bit in (0..bits).rev() {
        if missing > 0 && place >= choose(bit, missing) {
            place -= choose(bit, missing);
            (set, missing) = (set | 1 << bit, missing - 1);
        }
    }
    set
}
