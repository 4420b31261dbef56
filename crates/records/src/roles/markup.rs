//! The markup that models and NumPy put around the cells of a grid.

/// LaTeX's commands, with how many groups in braces after each are not shown.
const COMMANDS: [(&str, usize); 3] = [
    ("hline boxed text textbf texttt mathbf mathtt bf left right quad", 0),
    ("end cline color textcolor", 1),
    ("begin", 2),
];

/// Their names get lines of their own, so that no grid takes a row from beyond one.
const TAGS: [&[u8]; 4] = [b"think", b"/think", b"answer", b"/answer"];

/// A text of the same length, with spaces or a line end in place of its markup. `None` if it has none.
pub fn blanked(text: &[u8]) -> Option<Vec<u8>> {
    let (mut plain, mut at) = (None::<Vec<u8>>, 0);
    while at < text.len() {
        let (before, rest) = text.split_at(at);
        let length = match rest {
            [b'&' | b'$', ..] => 1,
            [b'\\', ..] => latex(rest),
            [b'<', after @ ..] => usize::from(TAGS.iter().any(|tag| after.starts_with(tag))),
            [b'>', ..] => usize::from(TAGS.iter().any(|tag| before.ends_with(tag))),
            [b'*', b'*', ..] if is_bold(before, rest) => 2,
            [b'*', b'*', ..] if plain.as_ref().is_some_and(|plain| ends_bold(&plain[..at], before)) => 2,
            [b'a' | b'd' | b'n', ..] => numpy(rest),
            _ => 0,
        };
        if length > 0 {
            let markup = &mut plain.get_or_insert_with(|| text.into())[at..at + length];
            markup.fill(b' ');
            // In JSON, every backslash is doubled.
            let ends_row = rest.starts_with(br"\\\") || matches!(&rest[..length], br"\\" | b"<" | b">");
            markup[0] = if ends_row { b'\n' } else { b' ' };
        }
        at += length.max(1);
    }
    plain
}

fn run_of(text: &[u8], test: impl Fn(&u8) -> bool) -> usize {
    text.iter().take_while(|byte| test(byte)).count()
}

/// The length of a command, or of the end of a row. A lone backslash is an escape of JSON.
fn latex(text: &[u8]) -> usize {
    let start = run_of(text, |&byte| byte == b'\\');
    let end = start + run_of(&text[start..], u8::is_ascii_alphabetic);
    let command = COMMANDS.iter().find(|(names, _)| names.split(' ').any(|it| it.as_bytes() == &text[start..end]));
    let after_group = |at: usize, _| match &text[at..] {
        group @ [b'{', ..] => at + group.iter().take(64).position(|&byte| byte == b'}').map_or(0, |last| last + 1),
        _ => at,
    };
    command.map_or(start / 2 * 2, |&(_, groups)| (0..groups).fold(end, after_group))
}

/// Whether `rest` starts with a word such as `**4**`. Within a longer word, stars are blanks.
fn is_bold(before: &[u8], rest: &[u8]) -> bool {
    let is_cell = |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_digit() || *byte == b'*');
    let digits = run_of(&rest[2..], u8::is_ascii_digit);
    (1..=2).contains(&digits)
        && rest[2 + digits..].starts_with(b"**")
        && !is_cell(before.last())
        && !is_cell(rest.get(4 + digits))
}

/// Whether the stars before the last digits of `written` have been blanked in `plain`.
fn ends_bold(plain: &[u8], written: &[u8]) -> bool {
    let start = written.len() - written.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    start < written.len() && written[..start].ends_with(b"**") && plain[..start].ends_with(b"  ")
}

/// The length of `array`, `np.int64` or `dtype=uint8`, as NumPy prints them.
fn numpy(text: &[u8]) -> usize {
    let is_wrapper =
        ["array(", "np.int", "np.uint", "np.float", "dtype="].iter().any(|it| text.starts_with(it.as_bytes()));
    if is_wrapper { run_of(text, |byte| byte.is_ascii_alphanumeric() || b".=".contains(byte)) } else { 0 }
}
