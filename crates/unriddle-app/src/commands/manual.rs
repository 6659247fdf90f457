//! `completions` and `man`, both made from the definition of the arguments.

use std::io::Write;

use clap_mangen::Man;
use unriddle_driver::verdict::Severity;

use crate::app::app;
use crate::args::definition;
use crate::failure::Done;

pub fn completions(shell: clap_complete::Shell) -> Done {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut definition(), app().name, &mut script);
    print(&script)
}

/// One page, with a section for each command, since there are no other pages to refer to.
pub fn man() -> Done {
    let mut command = definition().disable_help_subcommand(true);
    command.build();
    let (top, mut page) = (Man::new(command.clone()), Vec::new());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        let (man, mut part) = (Man::new(subcommand.clone()), Vec::new());
        man.render_description_section(&mut part)?;
        man.render_synopsis_section(&mut part)?;
        man.render_options_section(&mut part)?;
        let heading = format!("{} {}", app().name, subcommand.get_name());
        writeln!(page, ".SH \"{}\"", heading.to_uppercase())?;
        page.extend(String::from_utf8_lossy(&part).replace(".SH ", ".SS ").bytes());
    }
    top.render_extra_section(&mut page)?;
    if app().version.is_some() {
        top.render_version_section(&mut page)?;
    }
    print(&page)
}

fn print(bytes: &[u8]) -> Done {
    let mut out = std::io::stdout();
    out.write_all(bytes)?;
    out.flush()?;
    Ok(Severity::Success)
}
