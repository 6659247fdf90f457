//! Every way to end up with 4 litres in a jug, given jugs of 3 and 5 litres and a tap.

use unriddle::Stop;
use unriddle::search::{Problem, Solver, Successors};

struct Jugs {
    sizes: [u32; 2],
    wanted: u32,
}

#[derive(Clone, Copy)]
enum Move {
    Fill(usize),
    Empty(usize),
    PourFrom(usize),
}

impl Problem for Jugs {
    type State = [u32; 2];
    type Move = Move;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = [u32; 2]> {
        [[0, 0]]
    }

    fn successors(&self, &litres: &[u32; 2], next: &mut impl Successors<Self>) {
        for (jug, other) in [(0, 1), (1, 0)] {
            let with = |own, others| if jug == 0 { [own, others] } else { [others, own] };
            let poured = litres[jug].min(self.sizes[other] - litres[other]);
            next.push(Move::Fill(jug), with(self.sizes[jug], litres[other]), 1);
            next.push(Move::Empty(jug), with(0, litres[other]), 1);
            next.push(Move::PourFrom(jug), with(litres[jug] - poured, litres[other] + poured), 1);
        }
    }

    fn is_goal(&self, litres: &[u32; 2]) -> bool {
        litres.contains(&self.wanted)
    }
}

fn main() -> Result<(), Stop> {
    let jugs = Jugs { sizes: [3, 5], wanted: 4 };
    let mut solver = Solver::bfs(&jugs);
    for path in &mut solver {
        let path = path?;
        println!("{:?} in {} moves:", path.goal(), path.cost());
        for (&step, litres) in path.moves().iter().zip(&path.states()[1..]) {
            let (verb, jug) = match step {
                Move::Fill(jug) => ("fill", jug),
                Move::Empty(jug) => ("empty", jug),
                Move::PourFrom(jug) => ("pour from", jug),
            };
            println!("  {verb} the {}-litre jug: {litres:?}", jugs.sizes[jug]);
        }
    }
    println!("{} states in {:?}", solver.stats().states, solver.stats().elapsed);
    Ok(())
}
