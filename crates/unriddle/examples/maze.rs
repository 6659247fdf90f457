//! The shortest way through a maze, with closures.

use unriddle::Stop;
use unriddle::search::{Solver, from_fn};

const MAZE: [&str; 5] = ["#########", "#S  #   #", "# #   # #", "#   # #E#", "#########"];

fn main() -> Result<(), Stop> {
    let at = |(x, y): (usize, usize)| MAZE[y].as_bytes()[x];
    let maze = from_fn(
        (1, 1),
        |&(x, y), next| {
            let sides =
                [('U', (x, y - 1)), ('D', (x, y + 1)), ('L', (x - 1, y)), ('R', (x + 1, y))];
            for (letter, cell) in sides.into_iter().filter(|&(_, cell)| at(cell) != b'#') {
                next.push(letter, cell, 1);
            }
        },
        |&cell| at(cell) == b'E',
    );
    match Solver::bfs(maze).find_path()? {
        Some(path) => println!("{} steps: {}", path.cost(), String::from_iter(path.moves())),
        None => println!("no way out"),
    }
    Ok(())
}
