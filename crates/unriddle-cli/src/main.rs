//! The `unriddle` command: the built-in kinds, and Cargo-Bot's `distance`.

use std::process::ExitCode;

use unriddle_app::{App, Tool, ToolOutput};
use unriddle_puzzles::cargobot::{Arrangement, cleanup_error};

const DISTANCE: Tool = Tool {
    name: "distance",
    about: "Measure Cargo-Bot's cleanup error between two arrangements of crates",
    arguments: &[
        (
            "target",
            "The stacks as they should be: JSON, [[:r, :b], [:g]], or a file that holds either",
        ),
        ("observed", "The stacks as they are"),
    ],
    run: distance,
};

fn distance(texts: &[String]) -> Result<ToolOutput, String> {
    let read = |role: &str, text: &str| {
        text.trim().parse::<Arrangement>().map_err(|fault| format!("{role}: {fault}"))
    };
    let (target, observed) = (read("the target", &texts[0])?, read("the observed", &texts[1])?);
    let cleanup = cleanup_error(&target, &observed).map_err(|fault| fault.to_string())?;
    let json = serde_json::json!(cleanup);
    Ok(ToolOutput { text: cleanup.to_string(), plain: cleanup.total.to_string(), json })
}

fn main() -> ExitCode {
    let app = App::new("unriddle", unriddle_puzzles::registry().clone());
    app.version(env!("CARGO_PKG_VERSION")).tool(DISTANCE).run()
}
