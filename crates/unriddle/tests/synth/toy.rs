//! Small games given by tables, with an interpreter and a brute force of their own.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use unriddle::synth::{Command, Game, Instruction, Language, Program};

const ACTIONS: usize = 2;

/// A row of states; the last one wins.
#[derive(Clone, Debug)]
pub struct Toy {
    /// For each state and action the next state, if the action does not lose.
    moves: Vec<[Option<usize>; ACTIONS]>,
    senses: Vec<usize>,
    conditions: Vec<Vec<usize>>,
    pub capacities: Vec<usize>,
    step_limit: u64,
    calls_are_steps: bool,
}

impl Toy {
    /// A game of few enough slots for brute force, whose way forward has some rhythm.
    pub fn random(seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let states = random.random_range(2..10);
        let rhythm: Vec<usize> =
            (0..random.random_range(1..6)).map(|_| random.random_range(0..2)).collect();
        let moves = (0..states).map(|state| {
            let mut moves = [random.random_bool(0.3).then(|| random.random_range(0..=state)); 2];
            moves[rhythm[state % rhythm.len()]] = Some(state + 1);
            moves
        });
        let moves = moves.collect();
        let shapes: [&[usize]; 7] =
            [&[4], &[2, 2], &[3, 1], &[2, 3], &[1, 1, 2], &[2, 0, 2], &[1, 3]];
        let tests: [&[&[usize]]; 4] = [&[], &[&[0]], &[&[0], &[1, 2]], &[&[0, 1], &[1, 2]]];
        Self {
            moves,
            senses: (0..=states).map(|_| random.random_range(0..3)).collect(),
            conditions: tests[random.random_range(0..4)].iter().map(|set| set.to_vec()).collect(),
            capacities: shapes[random.random_range(0..shapes.len())].to_vec(),
            step_limit: random.random_range(4..30),
            calls_are_steps: random.random(),
        }
    }

    /// A game that is won by exactly these actions, written as 0 and 1, with no conditions.
    pub fn spelling(word: &str, capacities: &[usize]) -> Self {
        let moves = word.bytes().enumerate().map(|(state, letter)| {
            [b'0', b'1'].map(|action| (action == letter).then_some(state + 1))
        });
        Self {
            moves: moves.collect(),
            senses: vec![0; word.len() + 1],
            conditions: Vec::new(),
            capacities: capacities.to_vec(),
            step_limit: 1 << 24,
            calls_are_steps: false,
        }
    }

    /// The game with conditions that take the search longer to rule out.
    pub fn with_noise(mut self) -> Self {
        self.senses = (0..self.senses.len()).map(|state| state * state / 3 % 3).collect();
        self.conditions = vec![vec![0], vec![1], vec![2]];
        self
    }

    pub fn instructions(&self) -> Vec<Instruction> {
        let calls = (0..self.capacities.len()).map(Command::Call);
        let conditions = || (0..self.conditions.len()).map(Some).chain([None]);
        let commands = (0..ACTIONS).map(Command::Act).chain(calls);
        commands
            .flat_map(|command| {
                conditions().map(move |condition| Instruction { command, condition })
            })
            .collect()
    }

    pub fn is_won_by(&self, program: &Program) -> bool {
        let fits = |(body, room): (&Vec<_>, &usize)| body.len() <= *room;
        assert!(program.functions().len() <= self.capacities.len(), "{program:?}");
        assert!(program.functions().iter().zip(&self.capacities).all(fits), "{program:?}");
        self.wins(program.functions())
    }

    fn wins(&self, functions: &[Vec<Instruction>]) -> bool {
        let (mut state, mut steps) = (0, 0);
        // Each call that has not returned: its function, its next slot and the state on entry.
        let mut stack = vec![(0, 0, 0)];
        while let Some((function, slot, entry)) = stack.pop() {
            let Some(instruction) = functions.get(function).and_then(|body| body.get(slot)) else {
                continue;
            };
            stack.push((function, slot + 1, entry));
            if instruction
                .condition
                .is_some_and(|c| !self.conditions[c].contains(&self.senses[state]))
            {
                continue;
            }
            match instruction.command {
                Command::Call(callee) => {
                    if stack.iter().any(|call| (call.0, call.2) == (callee, state)) {
                        return false;
                    }
                    steps += u64::from(self.calls_are_steps);
                    stack.push((callee, 0, state));
                }
                Command::Act(action) => {
                    steps += 1;
                    match self.moves[state][action].filter(|_| steps <= self.step_limit) {
                        Some(next) if next == self.moves.len() => return true,
                        Some(next) => state = next,
                        None => return false,
                    }
                }
            }
        }
        false
    }

    /// The length of the shortest win that begins with `given`, by trying every program.
    pub fn brute_force(&self, given: &Program) -> Option<usize> {
        let mut functions = given.functions().to_vec();
        functions.resize(self.capacities.len(), Vec::new());
        let (words, most) = (self.instructions(), self.capacities.iter().sum());
        (given.len()..=most)
            .find(|length| self.fills(&mut functions, &words, 0, length - given.len()))
    }

    fn fills(
        &self,
        functions: &mut [Vec<Instruction>],
        words: &[Instruction],
        at: usize,
        left: usize,
    ) -> bool {
        if left == 0 || at == functions.len() {
            return left == 0 && self.wins(functions);
        }
        self.fills(functions, words, at + 1, left)
            || functions[at].len() < self.capacities[at]
                && words.iter().any(|&word| {
                    functions[at].push(word);
                    let wins = self.fills(functions, words, at, left - 1);
                    functions[at].pop();
                    wins
                })
    }
}

impl Game for Toy {
    type World = usize;

    fn language(&self) -> Language {
        let language =
            Language::new(&self.capacities, 0..ACTIONS).senses(0..3).step_limit(self.step_limit);
        let language = self.conditions.iter().cloned().fold(language, Language::condition);
        if self.calls_are_steps { language.counting_calls() } else { language }
    }

    fn start(&self) -> usize {
        0
    }

    fn sense(&self, &state: &usize) -> usize {
        self.senses[state]
    }

    fn act(&self, state: &mut usize, action: usize) -> bool {
        self.moves[*state][action].map(|next| *state = next).is_some()
    }

    fn is_won(&self, &state: &usize) -> bool {
        state == self.moves.len()
    }

    fn score(&self, &state: &usize) -> f32 {
        (state as f32).ln_1p()
    }
}

/// A game that no search here finishes: it is long, and has no pattern.
pub fn hard() -> Toy {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let word: String = (0..400).map(|_| if random.random() { '1' } else { '0' }).collect();
    Toy::spelling(&word, &[10, 10, 10]).with_noise()
}

/// Every strategy, by its constructor.
pub fn strategies<G: Game>() -> [fn(G) -> unriddle::synth::Solver<G>; 5] {
    use unriddle::synth::Solver;
    [Solver::auto, Solver::exact, Solver::beam, Solver::anneal, Solver::genetic]
}
