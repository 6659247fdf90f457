//! The arguments, defined once for parsing, help, the manual page and completions.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use unriddle_puzzles::advice::Grade;
use unriddle_puzzles::ask::TimeLimit;
use unriddle_puzzles::generate::parse_size;
use unriddle_puzzles::job::Shard;
use unriddle_puzzles::kinds;
use unriddle_puzzles::puzzle::About;
use unriddle_puzzles::report::Status;

const EXIT_CODES: &str = "\
Exit codes:
  0  an answer
  1  no solution, a wrong answer, or one weaker than --require
  2  bad input or usage, or output that cannot be written
  3  a limit was reached before an answer
  70 a bug in unriddle; 130 and 143 after Ctrl-C and SIGTERM";

/// Solves puzzles, and says exactly what it has proved
#[derive(Parser)]
#[command(name = "unriddle", version, after_help = EXIT_CODES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

// Only the chosen command's arguments are built, which shortens every start.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Find a solution, and whether it is unique or shortest
    Solve(Solve),
    /// Count the solutions (sudoku, hashi, cover)
    Count(Count),
    /// Say whether an answer is right, its cost, and each rule that it breaks
    Verify(Verify),
    /// Draw a puzzle, or replay its answer
    Show(Show),
    /// Give the next step from a partial answer, or the mistake in it
    Hint(Hint),
    /// Make new puzzles that have one solution (sudoku, hashi)
    Generate(Generate),
    /// Write puzzles in another format
    Convert(Convert),
    /// Measure Cargo-Bot's cleanup error between two arrangements of crates
    Distance(Distance),
    /// Add up the folders of a job that ran in shards
    Merge(Merge),
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

#[derive(Args)]
pub struct Solve {
    /// Stop at the first valid answer, and prove nothing more
    #[arg(long, conflicts_with_all = ["all", "max_solutions"])]
    pub first: bool,
    /// Exit with 1 on a weaker answer
    #[arg(long, value_name = "STATUS", value_parser = proved_status())]
    pub require: Option<Status>,
    /// Print every solution or, where there is a cost, each better one
    #[arg(long)]
    pub all: bool,
    /// Like --all, but stop at N solutions
    #[arg(long, value_name = "N", value_parser = positive::<u128>)]
    pub max_solutions: Option<u128>,
    /// Grade a unique puzzle by the hardest technique that it needs (sudoku, hashi)
    #[arg(long)]
    pub grade: bool,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub keeping: Keeping,
}

#[derive(Args)]
pub struct Count {
    /// Stop counting at N
    #[arg(long, value_name = "N", value_parser = positive::<u128>)]
    pub max_solutions: Option<u128>,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub keeping: Keeping,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("given").args(["answer", "answer_file"]).required(true))]
pub struct Verify {
    #[command(flatten)]
    pub answer: Answer,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    pub answer: Answer,
    /// Solve the puzzle, and draw that answer
    #[arg(long, conflicts_with_all = ["answer", "answer_file"])]
    pub solve: bool,
    /// With --solve, stop at the first valid answer
    #[arg(long, requires = "solve")]
    pub first: bool,
    /// Write a picture (.svg, .png) or a replay (.gif, .html) [default: the terminal]
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Hint {
    #[command(flatten)]
    pub answer: Answer,
    /// Walk through the whole solution
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Generate {
    /// The kind of puzzle
    #[arg(value_parser = names(|about| std::slice::from_ref(&about.name)), hide_possible_values = true)]
    pub kind: String,
    /// The side, or width and height: 9, 15x20
    #[arg(long, value_parser = parse_size)]
    pub size: Option<(usize, usize)>,
    /// The rows and columns of a Sudoku's boxes
    #[arg(long = "box", value_name = "RxC", value_parser = parse_size)]
    pub boxes: Option<(usize, usize)>,
    /// The grade of each puzzle [default: any]
    #[arg(long, value_name = "GRADE", value_parser = named(&Grade::ALL, Grade::name))]
    pub difficulty: Option<Grade>,
    /// The symmetry of a Sudoku's clues: none, rotate180, rotate90, mirror, flip or diagonal
    #[arg(long, value_name = "NAME")]
    pub symmetry: Option<String>,
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = positive::<u64>)]
    pub count: u64,
    /// The puzzles' format [default: one line each]
    #[arg(long, value_name = "FORMAT", value_parser = names(|about| about.formats))]
    pub to: Option<String>,
    /// Write to this file; one that ends in .html is a printable booklet with answers
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub style: Style,
    #[command(flatten)]
    pub effort: Effort,
}

#[derive(Args)]
pub struct Convert {
    /// The format to write; dlx is a Sudoku's exact-cover model
    #[arg(long, value_name = "FORMAT", value_parser = names(|about| about.formats))]
    pub to: String,
    #[command(flatten)]
    pub style: Style,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Distance {
    /// The stacks as they should be: JSON, [[:r, :b], [:g]], or a file that holds either
    pub target: String,
    /// The stacks as they are
    pub observed: String,
    #[command(flatten)]
    pub style: Style,
}

#[derive(Args)]
pub struct Merge {
    /// The folders that --job named
    #[arg(value_name = "DIR", required = true)]
    pub folders: Vec<PathBuf>,
    /// Exit with 1 on a weaker answer
    #[arg(long, value_name = "STATUS", value_parser = proved_status())]
    pub require: Option<Status>,
    #[command(flatten)]
    pub style: Style,
}

#[derive(Args)]
#[command(next_help_heading = "Long work")]
pub struct Keeping {
    /// Keep finished work in this folder, so that the same command goes on from there
    #[arg(long, value_name = "DIR")]
    pub job: Option<PathBuf>,
    /// Do only share K, from 1, of N; `merge` adds the shares up
    #[arg(long, value_name = "K/N", requires = "job")]
    pub shard: Option<Shard>,
}

// The options of every command that puts a question to puzzles. A doc comment here would replace
// each such command's description, since its arguments are built late.
#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    pub style: Style,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub method: Method,
    #[command(flatten)]
    pub effort: Effort,
}

#[derive(Args)]
pub struct Style {
    /// How results are printed
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// The answers alone
    Plain,
    /// One JSON object a line
    Json,
}

#[derive(Args)]
pub struct Answer {
    /// The answer, written as `solve` writes it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub answer: Option<String>,
    /// A file that holds the answer, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "answer")]
    pub answer_file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Input {
    /// Files, Sudoku lines, game IDs or puzz.link URLs; - or nothing for standard input
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The kind of puzzle [default: told from the content]
    #[arg(long, help_heading = "Input", value_parser = names(|about| std::slice::from_ref(&about.name)))]
    pub kind: Option<String>,
    /// The input's format [default: told from the content]
    #[arg(long, help_heading = "Input", value_name = "FORMAT", value_parser = names(|about| about.formats))]
    pub from: Option<String>,
    /// The rows and columns of a Sudoku's boxes [default: wider than tall]
    #[arg(long = "box", help_heading = "Input", value_name = "RxC", value_parser = parse_size)]
    pub boxes: Option<(usize, usize)>,
    /// A Sudoku's symbols in order, such as 0123456789ABCDEF
    #[arg(long, help_heading = "Input")]
    pub symbols: Option<String>,
    /// Only the puzzle with this id or, failing that, name; may repeat
    #[arg(long, help_heading = "Input", value_name = "ID")]
    pub level: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Method {
    #[arg(long, value_name = "NAME", help = algorithm_help(), hide_possible_values = true,
          value_parser = PossibleValuesParser::new(["auto"].into_iter().chain(distinct(|about| about.algorithms))))]
    pub algorithm: Option<String>,
    /// Programs on each island of the genetic algorithm
    #[arg(long, value_name = "N", value_parser = positive::<usize>)]
    pub population: Option<usize>,
    /// The chance that a child of the genetic algorithm has two parents
    #[arg(long, value_name = "CHANCE", value_parser = chance)]
    pub crossover_rate: Option<f64>,
    /// The chance that a child of the genetic algorithm is mutated
    #[arg(long, value_name = "CHANCE", value_parser = chance)]
    pub mutation_rate: Option<f64>,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Effort {
    /// For each puzzle: 1.5s, 2min, or none [default: none, but 10s for robozzle and cargobot
    /// without --job]
    #[arg(long, value_name = "TIME", value_parser = time_limit)]
    pub time_limit: Option<TimeLimit>,
    /// For each puzzle: a number of states, or none [default: none]
    #[arg(long, value_name = "N", value_parser = state_limit)]
    pub state_limit: Option<u64>,
    /// For all searches together: 2GiB, or none [default: 3/4 of what the process may use]
    #[arg(long, value_name = "SIZE", value_parser = memory_limit)]
    pub memory_limit: Option<usize>,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    pub threads: Option<u16>,
    /// The seed of random choices [default: fixed; generate draws one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

type Listing = fn(&'static About) -> &'static [&'static str];

fn distinct(listing: Listing) -> Vec<&'static str> {
    let mut names = Vec::new();
    for name in kinds::all().flat_map(|kind| listing(kind.about())) {
        if !names.contains(name) {
            names.push(*name);
        }
    }
    names
}

fn names(listing: Listing) -> PossibleValuesParser {
    PossibleValuesParser::new(distinct(listing))
}

/// A parser for one of `values`, by its name.
fn named<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|&value| name(value))).try_map(move |text| {
        values.iter().copied().find(|&value| name(value) == text).ok_or("no such value")
    })
}

fn proved_status() -> impl TypedValueParser<Value = Status> {
    named(&[Status::Unique, Status::Optimal], Status::name)
}

fn algorithm_help() -> String {
    let of_kind = |about: &About| format!("\n  {}: {}", about.name, about.algorithms.join(", "));
    let lines: String = kinds::all().map(|kind| of_kind(kind.about())).collect();
    format!("auto, the default and the fastest, or one of the kind's:{lines}")
}

fn positive<T: std::str::FromStr + Default + PartialOrd>(text: &str) -> Result<T, &'static str> {
    text.parse().ok().filter(|number| *number > T::default()).ok_or("give a whole number from 1")
}

fn chance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|chance| (0.0..=1.0).contains(chance))
        .ok_or("give a number from 0 to 1")
}

fn time_limit(text: &str) -> Result<TimeLimit, String> {
    if text == "none" {
        return Ok(TimeLimit::Lifted);
    }
    let time = match text.parse() {
        Ok(seconds) => std::time::Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.map(TimeLimit::Of).ok_or_else(|| "give a time such as 500ms, 1.5s or 2h, or none".into())
}

fn state_limit(text: &str) -> Result<u64, &'static str> {
    if text == "none" {
        return Ok(u64::MAX);
    }
    text.replace('_', "").parse().map_err(|_| "give a whole number, or none")
}

fn memory_limit(text: &str) -> Result<usize, &'static str> {
    if text == "none" {
        return Ok(usize::MAX);
    }
    let size: bytesize::ByteSize = text.parse().map_err(|_| "give a size such as 2GiB, or none")?;
    Ok(size.as_u64().try_into().unwrap_or(usize::MAX))
}
