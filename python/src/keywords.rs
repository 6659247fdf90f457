//! The driver's messages name the command line's flags. Here they come to name keywords.

use unriddle_puzzles::registry;

/// The flags of all kinds that a message may name, with their keywords.
const SHARED: [(&str, &str); 8] = [
    ("algorithm", "algorithm"),
    ("answer", "answer"),
    ("answer-file", "answer"),
    ("difficulty", "difficulty"),
    ("encoding", "encoding"),
    ("from", "format"),
    ("kind", "kind"),
    ("level", "level"),
];

/// The message with each known flag as a keyword: `--from dlx` becomes `format="dlx"`.
pub fn in_keywords(message: &str) -> String {
    let (mut words, mut changed) = (message.split(' ').map(unpunctuated).peekable(), Vec::new());
    while let Some((word, end)) = words.next() {
        changed.push(match word.strip_prefix("--").and_then(keyword) {
            None => format!("{word}{end}"),
            Some(keyword) => match words.next_if(|(next, _)| end.is_empty() && is_value(next)) {
                Some((value, end)) => format!("{keyword}=\"{value}\"{end}"),
                None => format!("`{keyword}`{end}"),
            },
        });
    }
    changed.join(" ")
}

fn unpunctuated(word: &str) -> (&str, &str) {
    word.split_at(word.trim_end_matches([',', '.', ':', ';', ')']).len())
}

fn keyword(flag: &str) -> Option<String> {
    let own = registry().kinds.iter().flat_map(|kind| &kind.about().options);
    let mut names = SHARED.into_iter().chain(own.map(|option| (option.name, option.name)));
    names.find(|&(name, _)| name == flag).map(|(_, keyword)| keyword.replace('-', "_"))
}

/// Whether the word after a flag is its value: a name of ours, or a label such as `windows-1252`.
fn is_value(word: &str) -> bool {
    let mut abouts = registry().kinds.iter().map(|kind| kind.about());
    abouts.any(|about| about.info.name == word || about.formats.contains(&word))
        || word.contains('-') && word.contains(|mark: char| mark.is_ascii_digit())
}
