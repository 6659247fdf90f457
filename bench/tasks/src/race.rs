//! Timing the sides of a task, and making its input.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The sides take turns for this long, and at least `MIN_ROUNDS` times.
const TIME: Duration = Duration::from_millis(400);
const MIN_ROUNDS: usize = 5;

pub struct Race {
    chosen: Vec<String>,
    speeds: Vec<f64>,
}

impl Race {
    pub fn new(chosen: Vec<String>) -> Self {
        Self { chosen, speeds: Vec::new() }
    }

    /// Starts a Markdown table. Each side but the first gets its speed against the first.
    pub fn table(&mut self, heading: &str, sides: &[&str]) {
        let others = String::from_iter(sides[1..].iter().map(|side| format!(" {side} | Speed |")));
        println!(
            "\n### {heading}\n\n| Task | {} |{others}\n|{}",
            sides[0],
            " --- |".repeat(2 * sides.len())
        );
        self.speeds.clear();
    }

    /// Prints the best time of each side. They must all give the same answer.
    pub fn run(&mut self, task: &str, sides: &[&dyn Fn() -> u64]) {
        if !self.chosen.is_empty() && !self.chosen.iter().any(|part| task.contains(part)) {
            return;
        }
        let (expected, began) = (sides[0](), Instant::now());
        let mut best = vec![f64::INFINITY; sides.len()];
        for _ in (0..).take_while(|&round| round < MIN_ROUNDS || began.elapsed() < TIME) {
            for (side, best) in sides.iter().zip(&mut best) {
                let start = Instant::now();
                assert_eq!(black_box(side)(), expected, "the answers to {task} differ");
                *best = best.min(start.elapsed().as_secs_f64() * 1e3);
            }
        }
        let others =
            best[1..].iter().map(|time| format!(" {time:.2} ms | {:.2}× |", best[0] / time));
        println!("| {task} | {:.2} ms |{}", best[0], String::from_iter(others));
        self.speeds.push(best[0] / best[1]);
    }

    pub fn summary(&self) {
        let mean =
            self.speeds.iter().map(|speed| speed.ln()).sum::<f64>() / self.speeds.len() as f64;
        let least = self.speeds.iter().copied().fold(f64::INFINITY, f64::min);
        println!("\nGeometric mean: {:.2}×. Least: {least:.2}×.", mean.exp());
    }
}

/// Seeded numbers, each below the argument, from a linear congruential generator.
pub fn dice(mut seed: u64) -> impl FnMut(usize) -> usize {
    move |below| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % below
    }
}
