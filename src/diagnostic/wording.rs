//! The small parts that messages are made of.

/// The most characters of a name that a message repeats.
const MAX_QUOTED: usize = 60;
/// The most names that a message lists.
const MAX_LISTED: usize = 24;
/// The most names that are searched for a likeness.
const MAX_COMPARED: usize = 4_000;

/// What GameMaker projects put before a name.
const HABITUAL_PREFIXES: [&str; 9] =
    ["obj_", "spr_", "tex_", "image_", "room_", "rm_", "c_", "o_", "s_"];
/// What people put after one.
const HABITUAL_SUFFIXES: [&str; 4] = ["_index", ".png", ".toml", "_id"];
/// Other tools' words for zfloor's keys.
const SYNONYMS: [(&str, &str); 12] = [
    ("blend", "color"),
    ("tint", "color"),
    ("rotation", "angle"),
    ("scale", "xscale"),
    ("scalex", "xscale"),
    ("scaley", "yscale"),
    ("texture", "sprite"),
    ("type", "object"),
    ("obj", "object"),
    ("id", "name"),
    ("name", "title"),
    ("caption", "title"),
];

/// Text that cannot steer a terminal: control characters become their visible pictures.
pub(crate) fn printable(text: &str) -> String {
    let visible = |character: char| match character {
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(character)).unwrap_or('\u{fffd}'),
        '\x7f' => '\u{2421}',
        // C1 controls, line separators and changes of writing direction.
        '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        other => other,
    };
    text.chars().map(visible).collect()
}

/// A name in backquotes, cut short if it is long.
pub(crate) fn quoted(name: &str) -> String {
    match name.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("`{}...`", printable(&name[..end])),
        None => format!("`{}`", printable(name)),
    }
}

/// "`a`, `b` and `c`", with `last` as the last joining word.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>, last: &str) -> String {
    let mut names: Vec<_> = names.into_iter().take(MAX_LISTED + 1).map(quoted).collect();
    if let Some(beyond) = names.get_mut(MAX_LISTED) {
        *beyond = "more".to_owned();
    }
    match names.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// "1 room", "2,000 rooms".
pub(crate) fn plural(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A number with commas between its thousands.
pub(crate) fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let sign = usize::from(text.starts_with('-'));
    let mut at = text.find('.').unwrap_or(text.len());
    while at > sign + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

/// The known name that `typed` most likely means.
pub(crate) fn closest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    if typed.len() > 4 * MAX_QUOTED {
        return None;
    }
    let typed = essence(typed);
    let length = typed.chars().count();
    let synonym = SYNONYMS.iter().find(|(word, _)| *word == typed).map(|&(_, meaning)| meaning);
    let doubt = |name: &str| {
        let name = essence(Some(name).filter(|name| name.len() <= 4 * MAX_QUOTED)?);
        if synonym == Some(&name) {
            return Some(1);
        }
        let allowed = (length + 1) / 3;
        let near = name.chars().count().abs_diff(length) <= allowed;
        let edits = near.then(|| strsim::osa_distance(&typed, &name));
        let part =
            (length >= 3 && name.contains(&typed)) || (name.len() >= 4 && typed.contains(&name));
        edits.filter(|&edits| edits <= allowed).or(part.then_some(allowed + 1))
    };
    let scored = known.into_iter().take(MAX_COMPARED).filter_map(|name| Some((doubt(name)?, name)));
    scored.min_by_key(|&(doubt, _)| doubt).map(|(_, name)| name)
}

/// "did you mean `block`?", if a known name is close to what was typed.
pub(crate) fn did_you_mean<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    closest(typed, known).map(|name| format!("did you mean {}?", quoted(name)))
}

/// A name without its letter case, separators and habitual affixes.
fn essence(name: &str) -> String {
    // East Asian keyboards type ASCII's letters at full width.
    let narrow = |c| {
        if ('！'..='～').contains(&c) {
            char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c)
        } else {
            c
        }
    };
    let lower = name.trim().chars().map(narrow).collect::<String>().to_lowercase();
    let bare = HABITUAL_PREFIXES.iter().find_map(|p| lower.strip_prefix(p)).unwrap_or(&lower);
    let bare = HABITUAL_SUFFIXES.iter().find_map(|s| bare.strip_suffix(s)).unwrap_or(bare);
    bare.replace(['_', '-', ' '], "")
}
