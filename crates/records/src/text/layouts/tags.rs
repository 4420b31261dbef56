//! The tags and texts of markup, with no more of each than is needed to find grids.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent as Event};
use html5gum::{Span, Tokenizer};
use std::ops::Range;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Name {
    /// It is text, and no tag.
    #[default]
    None,
    Table,
    Row,
    Cell,
    Heading,
    /// An element whose text is not shown in the page.
    Hidden,
    Game,
    Other,
}

impl Name {
    fn of(name: &[u8]) -> Self {
        match name {
            b"table" => Self::Table,
            b"tr" => Self::Row,
            b"td" => Self::Cell,
            b"th" => Self::Heading,
            b"script" | b"style" | b"title" | b"textarea" => Self::Hidden,
            b"game" => Self::Game,
            _ => Self::Other,
        }
    }
}

#[derive(Default)]
pub struct Piece {
    pub name: Name,
    pub range: Range<usize>,
    pub is_start: bool,
    pub is_end: bool,
    /// Whether the tag runs into the next one.
    pub is_unclosed: bool,
    /// The text, a game's `data`, or any other tag's `value`.
    pub content: Option<Vec<u8>>,
}

pub fn pieces(text: &[u8], is_html: bool) -> impl Iterator<Item = Piece> {
    let (mut tag, mut is_wanted) = (Piece::default(), false);
    let mut emitter = CallbackEmitter::new(move |event: Event<'_>, span: Span<usize>| {
        let range = span.start..span.end.min(text.len());
        let content = match event {
            Event::OpenStartTag { name } => {
                tag = Piece { name: Name::of(name), range, is_start: true, ..Piece::default() };
                return None;
            }
            Event::AttributeName { name } => {
                tag.is_unclosed |= name.contains(&b'<');
                is_wanted =
                    tag.content.is_none() && name == if tag.name == Name::Game { &b"data"[..] } else { b"value" };
                tag.content = tag.content.take().or(is_wanted.then(Vec::new));
                return None;
            }
            Event::AttributeValue { value } => {
                tag.content.iter_mut().filter(|_| is_wanted).for_each(|content| content.extend(value));
                return None;
            }
            Event::CloseStartTag { self_closing: is_end } => {
                return Some(Piece { range: tag.range.start..range.end, is_end, ..std::mem::take(&mut tag) });
            }
            Event::EndTag { name } => {
                return Some(Piece { name: Name::of(name), range, is_end: true, ..Piece::default() });
            }
            Event::String { value } | Event::ProcessingInstruction { data: value, .. } => value,
            Event::Comment { value } if !text[span.start..].starts_with(b"<!--") => value,
            _ => return None,
        };
        Some(Piece { range, content: Some(content.into()), ..Piece::default() })
    });
    emitter.naively_switch_states(is_html);
    Tokenizer::new_with_emitter(text, emitter).flatten()
}
