//! The plain interpreter, beside the one that the toy games have.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use unriddle::synth::{Command, Ending, Instruction, Program};

use crate::toy::Toy;

#[test]
fn a_trace_wins_just_where_the_games_own_interpreter_does() {
    let (mut random, mut wins) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for toy in (0..200).map(Toy::random) {
        let words = toy.instructions();
        for _ in 0..50 {
            let body = |&slots| (0..slots).map(|_| *words.choose(&mut random).unwrap()).collect();
            let program = Program::new(toy.capacities.iter().map(body).collect());
            let mut trace = program.run(&toy);
            trace.by_ref().for_each(drop);
            let is_won = trace.ending() == Some(Ending::Won);
            assert_eq!(is_won, toy.is_won_by(&program), "{toy:?} {program:?}");
            wins += usize::from(is_won);
        }
    }
    assert!(wins > 100);
}

#[test]
fn a_trace_lists_the_slots_that_run() {
    let always = |command| Instruction { command, condition: None };
    let program = Program::new(vec![vec![always(Command::Act(1)), always(Command::Call(0))]]);
    let toy = Toy::spelling("110", &[2]);
    let mut trace = program.run(&toy);
    assert_eq!(trace.by_ref().collect::<Vec<_>>(), [(0, 0), (0, 1), (0, 0), (0, 1), (0, 0)]);
    assert_eq!((trace.ending(), trace.steps()), (Some(Ending::Lost), 3));
}
