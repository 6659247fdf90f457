//! Places n queens on an n × n board so that none attacks another, and counts the ways.
//!
//! ```text
//! cargo run --release --example queens -- 12
//! ```

use std::error::Error;

use unriddle::cover::{ModelError, Problem, Solver};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Line {
    Rank(usize),
    File(usize),
    Rising(usize),
    Falling(usize),
}

/// Each rank and each file holds one queen, and each diagonal at most one.
fn queens(n: usize) -> Result<Problem<Line, (usize, usize)>, ModelError> {
    let mut problem = Problem::new();
    // Ties go to the item declared first, and a queen near the middle rules out the most.
    let mut middle_first: Vec<_> = (0..n).collect();
    middle_first.sort_by_key(|&line| (2 * line + 1).abs_diff(n));
    for line in middle_first {
        problem.primary(Line::Rank(line))?;
        problem.primary(Line::File(line))?;
    }
    for diagonal in 0..2 * n {
        problem.secondary(Line::Rising(diagonal))?;
        problem.secondary(Line::Falling(diagonal))?;
    }
    for rank in 0..n {
        for file in 0..n {
            let (rising, falling) = (Line::Rising(rank + file), Line::Falling(rank + n - file));
            problem.option((rank, file), [Line::Rank(rank), Line::File(file), rising, falling])?;
        }
    }
    Ok(problem)
}

fn main() -> Result<(), Box<dyn Error>> {
    let n = std::env::args().nth(1).map_or(Ok(8), |n| n.parse())?;
    let threads = std::thread::available_parallelism()?.get();
    let mut solver = Solver::new(queens(n)?).threads(threads);
    if let Some(first) = solver.next() {
        for &(_, file) in first?.options() {
            println!("{}Q{}", ". ".repeat(file), " .".repeat(n - 1 - file));
        }
    }
    println!("{} solutions", solver.count_solutions()?);
    Ok(())
}
