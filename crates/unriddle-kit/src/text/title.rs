//! Comments and titles, as people and spreadsheets write them round a puzzle.

/// The most characters of a title that are kept.
const MAX_TITLE: usize = 200;

/// The text of a comment, if the line is one: it begins with `#`, `//` or `%`, perhaps inside the
/// quotes that a spreadsheet adds.
pub fn comment(line: &str) -> Option<&str> {
    let line = line.trim_start().trim_start_matches('"');
    line.strip_prefix(['#', '%']).or_else(|| line.strip_prefix("//")).map(str::trim)
}

/// A line as a title, without the marks of a comment or of a spreadsheet round it. It is `None`
/// if no word is left, and for a spreadsheet's `sep=`.
pub fn title(line: &str) -> Option<String> {
    let is_mark = |mark: char| mark.is_whitespace() || ",;:\"#".contains(mark);
    let title = comment(line).unwrap_or(line).trim_matches(is_mark);
    let is_title = title.contains(char::is_alphanumeric) && !title.starts_with("sep=");
    is_title.then(|| title.chars().take(MAX_TITLE).collect())
}

/// A title as a comment that begins with `mark`, on one line and with its newline. It is empty if
/// there is no title.
pub fn title_line(mark: &str, title: Option<&str>) -> String {
    title.map_or_else(String::new, |title| format!("{mark} {}\n", on_one_line(title)))
}

/// A title with a space for each character that a terminal would obey or an editor break a line at.
pub(crate) fn on_one_line(title: &str) -> String {
    let is_obeyed = |mark| matches!(mark, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    title.replace(|mark: char| mark.is_control() || is_obeyed(mark), " ")
}
