//! Syntax errors, named by the slip that usually causes them rather than by the grammar.

use toml_parser::lexer::TokenKind;

use super::{Diagnostic, Source, Span, quoted};

/// How far from an error its cause is looked for, in bytes.
const REACH: usize = 200;

const LINE_FORMS: &str = "each line is `key = value`, a `[header]` or a `# comment`";
/// Words of the parser's, the cause to give instead, and the fix.
#[rustfmt::skip]
const PLAINER: [(&str, &str, &str); 4] = [
    ("keys cannot be empty", "a key is missing here", LINE_FORMS),
    ("key with no value", "expected `=` and a value after this key", LINE_FORMS),
    ("escape", "`\\` starts an escape in double quotes", "use single quotes, which keep every character"),
    ("carriage return", "a line ends in a carriage return alone", "save the file with LF or CRLF line ends"),
];

/// The parser's `message` about `span`, or a better one.
pub(super) fn explain(source: &Source, span: Span, message: &str) -> Diagnostic {
    let line = source.line_around(span.start);
    let within = |at: usize| source.text().floor_char_boundary(at.clamp(line.start, line.end));
    let (at, near) =
        (within(span.start), within(span.start.saturating_sub(REACH))..within(span.start + REACH));
    foreign_line(source, line.clone())
        .or_else(|| stray_character(source, near.clone()))
        .or_else(|| open_quote(source, near.clone()))
        .or_else(|| decimal_comma(source, near.clone(), at))
        .or_else(|| {
            let (cause, help) =
                reworded(source.text(), at..within(span.end).max(at), near.clone(), message)?;
            Some(source.error(span.clone(), cause).maybe_help(help))
        })
        .or_else(|| unquoted_value(source, at, near.clone(), message))
        .unwrap_or_else(|| source.error(span, message.trim_end_matches(", expected nothing")))
}

/// A plainer cause, and a fix, for a message that marks the right place.
fn reworded(
    text: &str,
    marked: Span,
    near: Span,
    message: &str,
) -> Option<(String, Option<String>)> {
    let (before, after) =
        (text[near.start..marked.start].trim(), text[marked.start..near.end].trim());
    let in_quotes = |word: &str| format!("write {}", quoted(&format!("\"{}\"", word.trim())));
    let (cause, help) = if before.ends_with('=') && after.starts_with('#') {
        (
            "the value is missing, because `#` starts a comment",
            Some(in_quotes(after.split([' ', ',', '}']).next()?)),
        )
    } else if before.ends_with('=') && after.is_empty() {
        ("the value is missing", None)
    } else if after.starts_with(':') && !before.is_empty() && !before.contains('=') {
        ("a key is followed by `=`, not `:`", None)
    } else if message.starts_with("invalid unquoted key") {
        ("this key needs quotes", Some(in_quotes(text[near].split('=').next()?)))
    } else if message.starts_with("duplicate key") {
        let help = if before == "[" {
            "each table of a list begins with double brackets: `[[name]]`"
        } else {
            "remove one of them"
        };
        let key = quoted(text[marked].trim_matches(['"', '\'']));
        return Some((format!("{key} is given twice"), Some(help.to_owned())));
    } else {
        let &(_, cause, help) = PLAINER.iter().find(|(words, ..)| message.contains(words))?;
        (cause, Some(help.to_owned()))
    };
    Some((cause.to_owned(), help))
}

/// The error for a bracket at `at` that nothing closes.
pub(super) fn unclosed(source: &Source, at: usize) -> Diagnostic {
    let text = source.text();
    let near = at..text.floor_char_boundary(source.line_around(at).end.min(at + REACH));
    let (opener, closer) = if text[at..].starts_with('{') { ('{', '}') } else { ('[', ']') };
    let help = if text[near.clone()].contains("= #") || text[near.clone()].contains("[#") {
        "`#` starts a comment, so a colour needs quotes: `\"#ff8800\"`".to_owned()
    } else {
        format!("add the `{closer}`")
    };
    open_quote(source, near).unwrap_or_else(|| {
        source.error(at..at + 1, format!("this `{opener}` is never closed")).help(help)
    })
}

/// The error for three quotes at `at` that nothing closes.
pub(super) fn open_text(source: &Source, at: usize) -> Diagnostic {
    let quotes = &source.text()[at..at + 3];
    source
        .error(at..at + 3, format!("this `{quotes}` is never closed"))
        .help(format!("add `{quotes}` after its last line"))
}

/// The tokens of a part of a line, placed in the file.
fn tokens(text: &str, part: Span) -> impl Iterator<Item = (TokenKind, Span)> {
    let lexer = toml_parser::Source::new(&text[part.clone()]).lex();
    lexer.map(move |t| (t.kind(), part.start + t.span().start()..part.start + t.span().end()))
}

/// A line that another tool left in the file.
fn foreign_line(source: &Source, line: Span) -> Option<Diagnostic> {
    let (cause, help) = match source.text()[line.clone()].trim_start().get(..3)? {
        "```" | "~~~" => ("this is a Markdown fence, not TOML", "remove the line"),
        "<<<" | "===" | ">>>" => {
            ("this marks a merge conflict", "keep one side, and remove the marks")
        }
        _ => return None,
    };
    Some(source.error(line, cause).help(help))
}

/// What word processors and web pages put in the place of quotes, spaces and minus signs.
fn stray_character(source: &Source, near: Span) -> Option<Diagnostic> {
    let text = source.text();
    let mut words = tokens(text, near).filter(|(kind, _)| *kind == TokenKind::Atom);
    words.find_map(|(_, word)| {
        text[word.clone()].char_indices().find_map(|(offset, character)| {
            let (name, plain) = match character {
                '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
                    ("a curly quote", "a straight one, `\"`")
                }
                '\u{2212}' | '\u{2013}' => ("a typographic dash", "a plain `-`"),
                '\u{feff}' | '\u{200b}' => ("an invisible character", "nothing"),
                _ if character.is_whitespace() => ("an unusual space", "an ordinary one"),
                _ => return None,
            };
            let at = word.start + offset;
            let message = format!("this is {name} (U+{:04X})", u32::from(character));
            let error = source.error(at..at + character.len_utf8(), message);
            Some(error.help(format!("replace it with {plain}")))
        })
    })
}

/// Text whose line ends before its closing quote.
fn open_quote(source: &Source, near: Span) -> Option<Diagnostic> {
    let text = source.text();
    let reaches_line_end = source.line_around(near.start).end == near.end;
    tokens(text, near).filter(|_| reaches_line_end).find_map(|(kind, span)| {
        let quote = match kind {
            TokenKind::BasicString => '"',
            TokenKind::LiteralString => '\'',
            _ => return None,
        };
        (!text[span.start + 1..span.end].ends_with(quote)).then(|| {
            source
                .error(span, format!("this text has no closing `{quote}`"))
                .help("add it; text of several lines goes between `'''` and `'''`")
        })
    })
}

/// A number such as `1,5`, after an `=`, at which the parser stumbled.
fn decimal_comma(source: &Source, near: Span, error: usize) -> Option<Diagnostic> {
    let text = source.text();
    let mut signs = tokens(text, near.clone()).filter(|(kind, _)| *kind == TokenKind::Equals);
    let span = signs.find_map(|(_, equals)| {
        let value = text[equals.end..near.end].trim_start();
        let length = value.find(|c: char| !c.is_ascii_digit() && !",.-+".contains(c));
        let number = value[..length.unwrap_or(value.len())].trim_end_matches(',');
        let start = near.end - value.len();
        let (whole, _) = number.split_once(',')?;
        let is_number = whole.ends_with(|c: char| c.is_ascii_digit());
        (is_number && error >= start).then_some(start..start + number.len())
    })?;
    let number = &text[span.clone()];
    let mut help = format!("write {}", quoted(&number.replace(',', ".")));
    if number.split(',').skip(1).all(|group| group.len() == 3) {
        help += &format!(", or {}", quoted(&number.replace(',', "")));
    }
    Some(source.error(span, "a number is written with a decimal point, not a comma").help(help))
}

/// A bare word where a value should be.
fn unquoted_value(source: &Source, at: usize, near: Span, message: &str) -> Option<Diagnostic> {
    let text = source.text();
    let start = near.start + text[near.start..at].rfind(['=', '[', ','])? + 1;
    let rest = text[start..near.end].trim_start();
    let word = rest.split([',', '}', ']', '#']).next()?.trim_end();
    let span = near.end - rest.len()..near.end - rest.len() + word.len();
    let lower = word.to_lowercase();
    let (cause, fixed) = match lower.as_str() {
        "true" | "yes" | "on" => ("a switch is `true` or `false`", "true".to_owned()),
        "false" | "no" | "off" => ("a switch is `true` or `false`", "false".to_owned()),
        _ => match word.parse::<f64>() {
            Ok(number) if !number.is_finite() => {
                return Some(
                    source.error(span, "NaN and infinity are not numbers that can be used"),
                );
            }
            Ok(number) => ("TOML does not spell a number this way", number.to_string()),
            Err(_) if !message.contains("invalid") && !message.contains("quoted") => return None,
            Err(_) if word.starts_with(char::is_alphabetic) && !word.contains(['"', '\'']) => {
                ("text needs quotes", format!("\"{word}\""))
            }
            Err(_) if word.starts_with(|c: char| c.is_ascii_digit()) => {
                let help = "a number has no unit or arithmetic, and text needs quotes";
                return Some(
                    source.error(span, format!("{} is not a number", quoted(word))).help(help),
                );
            }
            Err(_) => return None,
        },
    };
    (fixed != word).then(|| source.error(span, cause).help(format!("write {}", quoted(&fixed))))
}
