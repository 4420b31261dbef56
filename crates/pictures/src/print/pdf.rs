//! Pages as PDF. The fonts are embedded, as print shops require, and the file holds no date, so that it is repeatable.

use super::canvas::{Canvas, Colour, Font, Pen, Point};
use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, LineJoinStyle, PageMode, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use std::collections::BTreeMap;
use std::io::Write;
use subsetter::GlyphRemapper;
use ttf_parser::GlyphId;

const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// The names of [`Font::ALL`]. Six capitals mark a subset.
const FONT_NAMES: [Name; 2] = [Name(b"LANEDA+DejaVuSans"), Name(b"LANEDB+DejaVuSans-Bold")];
const FONT_KEYS: [Name; 2] = [Name(b"R"), Name(b"B")];

/// The glyphs of one font that were used.
#[derive(Default)]
struct Subset {
    glyphs: GlyphRemapper,
    /// What each new glyph number reads as, for searching and copying.
    symbols: BTreeMap<u16, char>,
}

pub struct Document {
    pdf: Pdf,
    next_id: Ref,
    tree: Ref,
    fonts: [Ref; 2],
    subsets: [Subset; 2],
    pages: Vec<Ref>,
    /// Each with the index of its page.
    bookmarks: Vec<(String, usize)>,
    content: Content,
    width: f32,
    height: f32,
}

impl Document {
    /// The size of the paper is in points.
    pub fn new((width, height): (f32, f32)) -> Self {
        let mut next_id = Ref::new(1);
        let (tree, fonts) = (next_id.bump(), Font::ALL.map(|_| next_id.bump()));
        let (pdf, subsets, content) = (Pdf::new(), Default::default(), Content::new());
        Self { pdf, next_id, tree, fonts, subsets, pages: Vec::new(), bookmarks: Vec::new(), content, width, height }
    }

    /// The number of the page that is being drawn.
    pub fn page_number(&self) -> usize {
        self.pages.len() + 1
    }

    /// Names the page that is being drawn in the viewer's list.
    pub fn bookmark(&mut self, name: &str) {
        self.bookmarks.push((name.into(), self.pages.len()));
    }

    fn write_bookmarks(&mut self) -> Option<Ref> {
        let (root, items) = (self.next_id.bump(), Vec::from_iter(self.bookmarks.iter().map(|_| self.next_id.bump())));
        let (&first, &last) = items.first().zip(items.last())?;
        self.pdf.outline(root).first(first).last(last).count(items.len() as i32);
        for (index, (name, page)) in self.bookmarks.iter().enumerate() {
            let mut item = self.pdf.outline_item(items[index]);
            item.title(TextStr(name)).parent(root).dest().page(self.pages[*page]).fit();
            index.checked_sub(1).inspect(|&before| _ = item.prev(items[before]));
            items.get(index + 1).inspect(|&&after| _ = item.next(after));
        }
        Some(root)
    }

    pub fn end_page(&mut self) {
        let content = std::mem::replace(&mut self.content, Content::new()).finish();
        let (id, content) = (self.next_id.bump(), self.stream(&content));
        let mut page = self.pdf.page(id);
        page.parent(self.tree).media_box(Rect::new(0.0, 0.0, self.width, self.height)).contents(content);
        page.resources().fonts().pairs(FONT_KEYS.into_iter().zip(self.fonts));
        page.finish();
        self.pages.push(id);
    }

    pub fn finish(mut self, title: &str) -> Vec<u8> {
        Font::ALL.into_iter().for_each(|font| self.embed(font));
        let bookmarks = self.write_bookmarks();
        self.pdf.pages(self.tree).count(self.pages.len() as i32).kids(self.pages);
        let mut catalog = self.pdf.catalog(self.next_id.bump());
        catalog.pages(self.tree);
        bookmarks.inspect(|&root| _ = catalog.outlines(root).page_mode(PageMode::UseOutlines));
        catalog.finish();
        self.pdf.document_info(self.next_id.bump()).title(TextStr(title)).producer(TextStr("lanedoku"));
        self.pdf.finish()
    }

    fn stream(&mut self, bytes: &[u8]) -> Ref {
        let (id, mut encoder) = (self.next_id.bump(), ZlibEncoder::new(Vec::new(), Compression::default()));
        let packed = encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory");
        self.pdf.stream(id, &packed).filter(Filter::FlateDecode);
        id
    }

    fn embed(&mut self, font: Font) {
        let Subset { glyphs, symbols } = std::mem::take(&mut self.subsets[font as usize]);
        let mut readings = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        symbols.into_iter().for_each(|(glyph, symbol)| readings.pair(glyph, symbol));
        let readings = self.stream(&readings.finish());
        let file = self.stream(&subsetter::subset(font.data(), 0, &glyphs).expect("a sound font"));
        let (name, descendant, descriptor) = (FONT_NAMES[font as usize], self.next_id.bump(), self.next_id.bump());
        (self.pdf.type0_font(self.fonts[font as usize]).base_font(name))
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(readings);
        (self.pdf.cid_font(descendant).subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY))
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, glyphs.remapped_gids().map(|glyph| 1000.0 * font.advance(GlyphId(glyph))));

        let (face, thousandths) = (font.face(), |units: i16| 1000.0 * font.in_ems(units));
        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] = [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(thousandths);
        (self.pdf.font_descriptor(descriptor).name(name).flags(FontFlags::SYMBOLIC))
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(thousandths(face.ascender()))
            .descent(thousandths(face.descender()))
            .cap_height(thousandths(face.capital_height().unwrap_or(face.ascender())))
            .stem_v(f32::from(face.weight().to_number()) / 4.0)
            .font_file2(file);
    }

    /// A grey is stated as one, so that a press takes only black ink for it.
    fn choose(&mut self, colour: Colour, is_stroke: bool) {
        match (shares(colour), is_stroke, colour == [colour[0]; 3]) {
            ([grey, ..], true, true) => self.content.set_stroke_gray(grey),
            ([grey, ..], false, true) => self.content.set_fill_gray(grey),
            ([red, green, blue], true, false) => self.content.set_stroke_rgb(red, green, blue),
            ([red, green, blue], false, false) => self.content.set_fill_rgb(red, green, blue),
        };
    }

    fn trace(&mut self, points: &[Point]) {
        for (index, &point) in points.iter().enumerate() {
            let (x, y) = self.place(point);
            _ = if index == 0 { self.content.move_to(x, y) } else { self.content.line_to(x, y) };
        }
    }

    /// PDF counts from the bottom.
    fn place(&self, point: Point) -> (f32, f32) {
        (rounded(point.x), rounded(self.height - point.y))
    }
}

/// More digits than a printer can show would only make the file larger.
fn rounded(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

fn shares(colour: Colour) -> [f32; 3] {
    colour.map(|part| rounded(f32::from(part) / 255.0))
}

impl Canvas for Document {
    fn lines(&mut self, lines: &[[Point; 2]], width: f32, colour: Colour) {
        self.choose(colour, true);
        self.content.set_line_width(rounded(width)).set_line_cap(LineCapStyle::ProjectingSquareCap);
        lines.iter().for_each(|ends| self.trace(ends));
        self.content.stroke();
    }

    fn path(&mut self, points: &[Point], width: f32, colour: Colour, dash: Option<f32>) {
        self.choose(colour, true);
        self.content.save_state().set_line_width(rounded(width)).set_dash_pattern(dash.map(rounded), 0.0);
        self.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        self.trace(points);
        self.content.stroke().restore_state();
    }

    fn patch(&mut self, corners: &[Point], colour: Colour) {
        self.choose(colour, false);
        self.trace(corners);
        self.content.fill_nonzero();
    }

    fn text(&mut self, text: &str, start: Point, Pen { font, size, colour }: Pen) {
        let (subset, mut codes) = (&mut self.subsets[font as usize], Vec::new());
        for symbol in text.chars() {
            let glyph = subset.glyphs.remap(font.glyph(symbol).0);
            subset.symbols.entry(glyph).or_insert(symbol);
            codes.extend(glyph.to_be_bytes());
        }
        let (x, y) = self.place(start);
        self.choose(colour, false);
        self.content.begin_text().set_font(FONT_KEYS[font as usize], rounded(size));
        self.content.next_line(x, y).show(Str(&codes)).end_text();
    }
}
