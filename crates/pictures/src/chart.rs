//! Charts made of rectangles and words, which every format draws alike.

use quick_xml::escape::escape;

/// Its units are pixels in SVG, and points in PDF. They count from the top left.
pub struct Chart {
    pub width: f32,
    pub height: f32,
    pub marks: Vec<Mark>,
}

pub enum Mark {
    Block { corner: [f32; 2], size: [f32; 2], colour: [u8; 3] },
    Label(Label),
}

pub struct Label {
    /// One line without control characters.
    pub text: String,
    /// A point of its baseline.
    pub at: [f32; 2],
    pub align: Align,
    pub size: f32,
    pub is_bold: bool,
    pub colour: [u8; 3],
}

/// Which part of a label lies at its point.
#[derive(Clone, Copy)]
pub enum Align {
    Start,
    Middle,
    End,
}

impl Chart {
    pub fn svg(&self) -> String {
        let fill = |[red, green, blue]: [u8; 3]| format!(r##"fill="#{red:02x}{green:02x}{blue:02x}""##);
        let elements = String::from_iter(self.marks.iter().map(|mark| match mark {
            Mark::Block { corner: [x, y], size: [width, height], colour } => {
                format!(
                    "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" {}/>\n",
                    fill(*colour)
                )
            }
            Mark::Label(Label { text, at: [x, y], align, size, is_bold, colour }) => {
                let (anchor, weight) = (["start", "middle", "end"][*align as usize], if *is_bold { 700 } else { 400 });
                // XML has no way to write these two.
                let (text, fill) = (escape(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"), fill(*colour));
                format!(
                    "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" font-size=\"{size}\" \
                     font-weight=\"{weight}\" {fill}>{text}</text>\n"
                )
            }
        }));
        let Self { width, height, .. } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{elements}</svg>\n"
        )
    }
}
