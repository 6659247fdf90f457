//! The variables, in a heap by how much they have had to do with recent conflicts.

/// Each conflict counts for this much more than the last.
const GROWTH: f64 = 1.0 / 0.95;
const MAX_INCREMENT: f64 = 1e100;
const ABSENT: u32 = u32::MAX;

pub(super) struct Activities {
    scores: Vec<f64>,
    increment: f64,
    heap: Vec<u32>,
    /// By variable, its place in the heap.
    places: Vec<u32>,
}

impl Activities {
    pub fn new(variables: usize) -> Self {
        let heap: Vec<_> = (0..variables as u32).collect();
        Self { scores: vec![0.0; variables], increment: 1.0, places: heap.clone(), heap }
    }

    #[inline]
    pub fn bump(&mut self, variable: usize) {
        self.scores[variable] += self.increment;
        if self.places[variable] != ABSENT {
            self.sift_up(self.places[variable] as usize, variable as u32);
        }
    }

    /// Makes all scores so far count for less.
    pub fn decay(&mut self) {
        self.increment *= GROWTH;
        if self.increment > MAX_INCREMENT {
            self.scores.iter_mut().for_each(|score| *score /= MAX_INCREMENT);
            self.increment /= MAX_INCREMENT;
        }
    }

    #[inline]
    pub fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.sift_up(self.heap.len() - 1, variable as u32);
        }
    }

    /// Takes out the most active variable.
    pub fn pop(&mut self) -> Option<u32> {
        let (&best, last) = (self.heap.first()?, self.heap[self.heap.len() - 1]);
        self.heap.pop();
        if !self.heap.is_empty() {
            // The hole goes down to a leaf, near which the last variable is likely to belong.
            let mut hole = 0;
            while let Some(&left) = self.heap.get(2 * hole + 1) {
                let is_right = self.heap.get(2 * hole + 2).is_some_and(|&it| self.beats(it, left));
                let child = 2 * hole + 1 + usize::from(is_right);
                self.put(hole, self.heap[child]);
                hole = child;
            }
            self.sift_up(hole, last);
        }
        self.places[best as usize] = ABSENT;
        Some(best)
    }

    #[inline(always)]
    fn beats(&self, variable: u32, other: u32) -> bool {
        self.scores[variable as usize] > self.scores[other as usize]
    }

    #[inline(always)]
    fn put(&mut self, place: usize, variable: u32) {
        (self.heap[place], self.places[variable as usize]) = (variable, place as u32);
    }

    #[inline]
    fn sift_up(&mut self, mut hole: usize, variable: u32) {
        while hole > 0 && self.beats(variable, self.heap[(hole - 1) / 2]) {
            self.put(hole, self.heap[(hole - 1) / 2]);
            hole = (hole - 1) / 2;
        }
        self.put(hole, variable);
    }
}
