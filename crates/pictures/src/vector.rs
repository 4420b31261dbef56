//! Puzzles as SVG.
//!
//! The markup has no ids and no style sheet, so pictures on one page cannot disturb each other. Symbols are ASCII
//! letters and digits, so nothing needs escaping.

use super::content::{Borders, Content, contents};
use super::ornaments::{Ink, Ornament, Ornaments, Point};
use lanedoku_core::{Puzzle, Shape, rules::Kind};

/// The side of a cell, in user units.
pub(super) const CELL: usize = 48;
/// Room for the outer half of the frame.
pub(super) const MARGIN: usize = 3;
/// The length of a dash, and of the gap after it.
pub(super) const DASH: f32 = 3.5;
/// How far a baseline lies below the middle of a digit, as a share of its size.
pub(super) const DROP: f32 = 0.36;
/// Larger grids are scaled down to this many pixels.
const LARGEST: usize = 1200;

/// Draws a puzzle as an `<svg>` element, which is a whole SVG file and can also be put in an HTML page.
///
/// Givens are bold and black. Digits that only `solution` holds are blue; it may have 0 for cells still open. Open
/// cells of a pencilmark puzzle show their candidates. Further rules are drawn, or named below the grid.
///
/// ```
/// use lanedoku::{Puzzle, Shape, picture};
/// let puzzle = Puzzle::new(Shape::with_side(4)?, [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])?;
/// assert!(picture::svg(&puzzle, None).starts_with("<svg"));
/// # Ok::<(), lanedoku::Error>(())
/// ```
///
/// # Panics
/// If `solution` has the wrong number of cells, or a digit beyond the side.
pub fn svg(puzzle: &Puzzle, solution: Option<&[u8]>) -> String {
    svg_highlighting(puzzle, solution, &[], false)
}

/// As [`svg`], with the cells at these indexes shaded, and perhaps in black ink only.
pub fn svg_highlighting(puzzle: &Puzzle, solution: Option<&[u8]>, highlighted: &[usize], is_black: bool) -> String {
    let shape = puzzle.shape();
    let (inner, ornaments) = (shape.side() * CELL, Ornaments::of(shape, is_black));
    let (margin, [outer, tall]) = (MARGIN + ornaments.rim.ceil() as usize, extent(shape, &ornaments));
    let (pixels, height) = (outer.min(LARGEST), tall * outer.min(LARGEST) / outer);
    let [under, over] = [ornaments.under, ornaments.over].map(|layer| ornament_group(&layer));
    let (solved_ink, shade) = if is_black { ("#111", "#e2e2e2") } else { ("#1558c0", "#ffe9a8") };
    let thin_ink = if is_black { "#aaa" } else { "#aab" };
    let shading = highlighted.iter().map(|&index| {
        let (x, y) = corner(shape, index);
        format!(r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}"/>"#)
    });
    let shading: String = shading.collect();
    let thin: String = (1..shape.side()).map(|line| format!("M{0} 0v{inner}M0 {0}h{inner}", line * CELL)).collect();
    let heavy = heavy_borders(shape);
    let [givens, solved, candidates] = lettering(puzzle, solution);
    let (large, small) = font_sizes(puzzle);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{height}" viewBox="-{margin} -{margin} {outer} {tall}" role="img" aria-label="Sudoku, {shape}" font-family="DejaVu Sans,Verdana,sans-serif" font-size="{large}" text-anchor="middle">
<rect x="-{margin}" y="-{margin}" width="{outer}" height="{tall}" fill="#fff"/>
<g class="shading" fill="{shade}">{shading}</g>
{under}<path class="lines" d="{thin}" fill="none" stroke="{thin_ink}"/>
<path class="borders" d="{heavy}" fill="none" stroke="#111" stroke-width="3.5" stroke-linecap="square"/>
{over}<g class="givens" fill="#111" font-weight="bold">{givens}</g>
<g class="solved" fill="{solved_ink}">{solved}</g>
<g class="candidates" fill="#555" font-size="{small}">{candidates}</g>
</svg>
"##
    )
}

/// The width and the height of the whole picture.
pub(super) fn extent(shape: &Shape, ornaments: &Ornaments) -> [usize; 2] {
    let width = shape.side() * CELL + 2 * (MARGIN + ornaments.rim.ceil() as usize);
    [width, width + ornaments.foot.ceil() as usize]
}

/// Labels are words of ours and numbers, so none needs escaping.
fn ornament_group(ornaments: &[Ornament]) -> String {
    let inked = |ink: &Ink| {
        let [red, green, blue] = ink.colour();
        format!(r##"class="{}" color="#{red:02x}{green:02x}{blue:02x}""##, ink.name())
    };
    let path = |points: &[Point]| Vec::from_iter(points.iter().map(|[x, y]| format!("{x:.2},{y:.2}"))).join(" ");
    let elements = String::from_iter(ornaments.iter().map(|ornament| match ornament {
        Ornament::Line { points, width, ink, is_dashed } => {
            let dashes = if *is_dashed { format!(r#" stroke-dasharray="{DASH}""#) } else { String::new() };
            format!(
                r#"<path {} d="M{}" stroke="currentColor" stroke-width="{width:.1}"{dashes}/>"#,
                inked(ink),
                path(points)
            )
        }
        Ornament::Patch { corners, ink } => {
            format!(r#"<path {} d="M{}z" fill="currentColor"/>"#, inked(ink), path(corners))
        }
        Ornament::Label { text, middle: [x, y], size } => {
            let (y, ink) = (y + size * DROP, inked(&Ink::Black));
            format!(r#"<text {ink} x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="currentColor">{text}</text>"#)
        }
    }));
    let style = r#"fill="none" stroke-linecap="round" stroke-linejoin="round""#;
    if ornaments.is_empty() { elements } else { format!("<g class=\"rules\" {style}>{elements}</g>\n") }
}

pub(super) fn corner(shape: &Shape, index: usize) -> (usize, usize) {
    let cell = shape.cell(index);
    (cell.column * CELL, cell.row * CELL)
}

/// A straight line, from its top left end, in user units.
pub(super) struct Stroke {
    pub x: usize,
    pub y: usize,
    pub length: usize,
    pub is_level: bool,
}

/// One stroke for each straight run of border.
pub(super) fn heavy_strokes(shape: &Shape) -> Vec<Stroke> {
    let (mut strokes, regions) = (Vec::new(), Borders::of(shape));
    for line in 0..=shape.side() {
        for (start, length) in runs(shape.side(), |column| regions.is_above(line, column)) {
            strokes.push(Stroke { x: start * CELL, y: line * CELL, length: length * CELL, is_level: true });
        }
        for (start, length) in runs(shape.side(), |row| regions.is_left_of(row, line)) {
            strokes.push(Stroke { x: line * CELL, y: start * CELL, length: length * CELL, is_level: false });
        }
    }
    strokes
}

fn heavy_borders(shape: &Shape) -> String {
    let path = |Stroke { x, y, length, is_level }| format!("M{x} {y}{}{length}", if is_level { 'h' } else { 'v' });
    heavy_strokes(shape).into_iter().map(path).collect()
}

/// The start and length of each stretch of `0..side` on which `holds` is true.
fn runs(side: usize, holds: impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
    let places: Vec<usize> = (0..side).filter(|&place| holds(place)).collect();
    places.chunk_by(|left, right| left + 1 == *right).map(|run| (run[0], run.len())).collect()
}

/// Candidates sit at fixed places in a small table of this many columns and rows.
fn candidate_table(side: usize) -> (usize, usize) {
    let columns = (side - 1).isqrt() + 1;
    (columns, side.div_ceil(columns))
}

/// The room that candidates leave free at the sides, the top and the bottom of a cell. Cages and their sums need more.
fn candidate_margins(puzzle: &Puzzle) -> [usize; 3] {
    let has_cages =
        puzzle.rules().iter().any(|rule| matches!(rule.kind, Kind::Cage(_) | Kind::Sum(_) | Kind::Distinct));
    if has_cages { [7, 13, 5] } else { [MARGIN; 3] }
}

/// The sizes of digits and of candidates. Integers may be two characters wide.
pub(super) fn font_sizes(puzzle: &Puzzle) -> (usize, usize) {
    let (columns, _) = candidate_table(puzzle.shape().side());
    let is_wide = puzzle.symbols().alphabet().is_none() && puzzle.shape().side() > 9;
    let ([_, top, bottom], (large, row)) = (candidate_margins(puzzle), if is_wide { (24, 30) } else { (30, 38) });
    (large, (row.min(CELL - top - bottom) / columns).min(14))
}

/// Where the text of a digit, or of one candidate, is anchored, from the corner of its cell.
pub(super) fn anchor(puzzle: &Puzzle, candidate: Option<u8>) -> (usize, usize) {
    // Renderers disagree about `dominant-baseline`, so the baseline is put half a capital's height below the centre.
    let drop = |size: usize| (size * 36 + 50) / 100;
    let (large, small) = font_sizes(puzzle);
    let Some(digit) = candidate else { return (CELL / 2, CELL / 2 + drop(large)) };
    let (columns, rows) = candidate_table(puzzle.shape().side());
    let centre = |slot: usize, slots: usize, [before, after]: [usize; 2]| {
        before + (CELL - before - after) * (2 * slot + 1) / (2 * slots)
    };
    let (slot, [beside, top, bottom]) = (usize::from(digit) - 1, candidate_margins(puzzle));
    (centre(slot % columns, columns, [beside; 2]), centre(slot / columns, rows, [top, bottom]) + drop(small))
}

/// What a symbol in a cell stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Given,
    Solved,
    Candidate,
}

/// A symbol, and the middle of its baseline.
pub(super) struct Mark {
    pub role: Role,
    pub text: String,
    pub x: usize,
    pub y: usize,
}

pub(super) fn marks(puzzle: &Puzzle, solution: Option<&[u8]>) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (index, content) in contents(puzzle, solution).into_iter().enumerate() {
        let (left, top) = corner(puzzle.shape(), index);
        let mark = |digit: u8, role: Role| {
            let (x, y) = anchor(puzzle, (role == Role::Candidate).then_some(digit));
            Mark { role, text: puzzle.symbols().name(digit), x: left + x, y: top + y }
        };
        match content {
            Content::Blank => {}
            Content::Given(digit) => marks.push(mark(digit, Role::Given)),
            Content::Solved(digit) => marks.push(mark(digit, Role::Solved)),
            Content::Candidates(digits) => marks.extend(digits.into_iter().map(|digit| mark(digit, Role::Candidate))),
        }
    }
    marks
}

/// The text elements of the givens, the solved cells and the candidates.
fn lettering(puzzle: &Puzzle, solution: Option<&[u8]>) -> [String; 3] {
    let mut layers = [const { String::new() }; 3];
    for Mark { role, text, x, y } in marks(puzzle, solution) {
        layers[role as usize] += &format!(r#"<text x="{x}" y="{y}">{text}</text>"#);
    }
    layers
}
