//! The mark of each rule.

use super::legend::{Legend, letter};
use super::outline::outlines;
use super::{Ink, Ornament, Ornaments, Point, SIDE, label, line, width_of};
use lanedoku_core::Shape;
use lanedoku_core::rules::{Kind, Rule, windows};

const BROAD: f32 = 11.0;
const THIN: f32 = 2.2;
/// The width of a circle in a cell.
const BULB: f32 = 38.0;
const GREEN: Ink = Ink::Hue([0x8f, 0xe0, 0x96]);
const LIME: Ink = Ink::Hue([0xcf, 0xe8, 0x7a]);
const PURPLE: Ink = Ink::Hue([0xe2, 0xa8, 0xf2]);
const BLUE: Ink = Ink::Hue([0x94, 0xcd, 0xf7]);
const PEACH: Ink = Ink::Hue([0xfa, 0xc9, 0xa6]);
const TEAL: Ink = Ink::Hue([0x82, 0xdc, 0xd2]);
const GOLD: Ink = Ink::Hue([0xf0, 0xd6, 0x66]);
const LILAC: Ink = Ink::Hue([0xc0, 0xbb, 0xf5]);
const PINK: Ink = Ink::Hue([0xf9, 0xb4, 0xc2]);
const SAND: Ink = Ink::Hue([0xdc, 0xcf, 0xb4]);

pub(super) struct Drawing<'a> {
    shape: &'a Shape,
    is_black: bool,
    /// Shaded cells, which go below all else.
    ground: Vec<Ornament>,
    drawn: Ornaments,
    legend: Legend,
    /// How many cages each cell is in so far, and how far its corner has been written in.
    cages: [u8; 256],
    written: [f32; 256],
    clones: usize,
}

fn towards(from: Point, to: Point, distance: f32) -> Point {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]).max(0.01);
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * distance / length)
}

/// The two strokes of an arrow's head.
fn chevron(tip: Point, tail: Point, length: f32) -> [Point; 3] {
    let [x, y] = towards(tip, tail, length);
    let (across, down) = ((y - tip[1]) * 0.8, (tip[0] - x) * 0.8);
    [[x + across, y + down], tip, [x - across, y - down]]
}

fn square([x, y]: Point, half: f32, ink: Ink) -> Ornament {
    let corners = vec![[x - half, y - half], [x + half, y - half], [x + half, y + half], [x - half, y + half]];
    Ornament::Patch { corners, ink }
}

fn ring(points: &[Point], width: f32, edge: f32, ink: Ink) -> [Ornament; 2] {
    [line(points, width, ink), line(points, width - 2.0 * edge, Ink::Paper)]
}

impl<'a> Drawing<'a> {
    pub fn new(shape: &'a Shape, is_black: bool) -> Self {
        let (ground, drawn, legend) = Default::default();
        Self { shape, is_black, ground, drawn, legend, cages: [0; 256], written: [0.0; 256], clones: 0 }
    }

    pub fn finish(mut self) -> (Ornaments, Legend) {
        if self.is_black {
            self.legend.letter();
        }
        self.drawn.under.splice(..0, self.ground);
        (self.drawn, self.legend)
    }

    fn centre(&self, cell: u8) -> Point {
        let cell = self.shape.cell(cell.into());
        [cell.column, cell.row].map(|place| (place as f32 + 0.5) * SIDE)
    }

    pub fn draw(&mut self, rule: &Rule) {
        let (kind, cells, side) = (&rule.kind, &rule.cells[..], self.shape.side());
        let (points, end) = (Vec::from_iter(cells.iter().map(|&cell| self.centre(cell))), side as f32 * SIDE);
        let is_on_edge = rule.is_on_an_edge(side);
        match *kind {
            Kind::Rising => self.drawn.under.push(line([[0.0, end], [end, 0.0]], 1.6, Ink::Slate)),
            Kind::Falling => self.drawn.under.push(line([[0.0, 0.0], [end, end]], 1.6, Ink::Slate)),
            Kind::Windoku => self.shade(&windows(side).concat(), Ink::Shade),
            Kind::NoBoxes | Kind::Region => {}
            _ if kind.is_global() => _ = self.legend.add(None, format!("{}: {}", kind.name(), kind.meaning())),
            Kind::Distinct if cells.len() == side => {
                self.shade(cells, Ink::Shade);
                self.cage(cells, "");
            }
            Kind::Cage(0) | Kind::Distinct => self.cage(cells, ""),
            Kind::Cage(sum) => self.cage(cells, &sum.to_string()),
            Kind::Sum(sum) if is_on_edge => self.dot(&points, Ink::Paper, &format!("+{sum}")),
            Kind::Sum(sum) => {
                self.cage(cells, &format!("Σ{sum}"));
                self.legend.add(None, "Σ: digits may repeat".into());
            }
            Kind::Equation(ref weights, total) => {
                let term = |(weight, &cell): (&i8, &u8)| {
                    let times =
                        if weight.unsigned_abs() == 1 { "".into() } else { format!("{}×", weight.unsigned_abs()) };
                    format!("{} {times}{} ", if *weight < 0 { '-' } else { '+' }, self.shape.cell(cell.into()))
                };
                let terms = String::from_iter(weights.iter().zip(cells).map(term));
                self.legend.add(None, format!("{}= {total}", terms.trim_start_matches("+ ")));
            }
            Kind::Allowed(digits) => self.allowed(cells[0], digits),
            Kind::Minimum | Kind::Maximum => self.extreme(cells[0], kind),
            Kind::Clone => {
                self.clones += 1;
                self.tint(cells, [SAND, TEAL, LILAC, LIME][self.clones % 4], format!("clone {}", self.clones));
            }
            Kind::ColumnIndex => self.tint(cells, PINK, kind.name().into()),
            Kind::RowIndex => self.tint(cells, BLUE, kind.name().into()),
            Kind::BoxIndex => self.tint(cells, GREEN, kind.name().into()),
            Kind::Quadruple(ref digits) => self.quadruple(cells, &points, digits),
            Kind::Difference(1) if is_on_edge => self.dot(&points, Ink::White, ""),
            Kind::Difference(gap) if is_on_edge => self.dot(&points, Ink::Paper, &gap.to_string()),
            Kind::Ratio(2) if is_on_edge => self.dot(&points, Ink::Jet, ""),
            Kind::Ratio(ratio) if is_on_edge => self.dot(&points, Ink::Paper, &format!("×{ratio}")),
            Kind::Xv(_) if is_on_edge => {
                let middle = towards(points[0], points[1], SIDE / 2.0);
                self.drawn.over.extend([line([middle], 15.0, Ink::Paper), label(kind.name(), middle, 15.0)]);
            }
            Kind::Greater if is_on_edge => {
                let sign = chevron(towards(points[0], points[1], SIDE / 2.0 + 4.0), points[0], 8.0);
                self.drawn.over.extend([line(sign, 6.0, Ink::Paper), line(sign, 2.0, Ink::Black)]);
            }
            Kind::Thermometer => {
                self.drawn.under.extend([line([points[0]], BULB, Ink::Grey), line(points, 14.0, Ink::Grey)])
            }
            Kind::SlowThermometer => {
                self.coloured(cells, &points, SAND, kind.name().into());
                self.drawn.under.push(line([points[0]], BULB, self.ink(SAND)));
            }
            Kind::Arrow(bulb) => self.arrow(points.split_at(bulb.into())),
            Kind::Between | Kind::DoubleArrow | Kind::Lockout(_) => self.with_ends(rule, &points),
            Kind::Palindrome => self.coloured(cells, &points, Ink::Grey, kind.name().into()),
            Kind::Whisper(gap) => {
                self.coloured(cells, &points, if gap == 4 { LIME } else { GREEN }, format!("whisper of {gap}"))
            }
            Kind::Modular(count) => self.coloured(cells, &points, TEAL, format!("modular line of {count}")),
            Kind::Renban => self.coloured(cells, &points, PURPLE, kind.name().into()),
            Kind::RegionSum => self.coloured(cells, &points, BLUE, kind.name().into()),
            Kind::Entropic => self.coloured(cells, &points, PEACH, kind.name().into()),
            Kind::Nabner => self.coloured(cells, &points, GOLD, kind.name().into()),
            Kind::Zipper => self.coloured(cells, &points, LILAC, kind.name().into()),
            Kind::LittleKiller(sum) => self.little_killer(&points, sum),
            Kind::Sandwich(clue) | Kind::XSum(clue) | Kind::Skyscraper(clue) => self.outside(kind, &points, clue),
            _ => self.coloured(cells, &points, PINK, kind.meaning()),
        }
    }

    fn ink(&self, hue: Ink) -> Ink {
        if self.is_black { Ink::Grey } else { hue }
    }

    fn shade(&mut self, cells: &[u8], ink: Ink) {
        let squares = Vec::from_iter(cells.iter().map(|&cell| square(self.centre(cell), SIDE / 2.0, ink)));
        self.ground.extend(squares);
    }

    /// Enters a colour in the legend. Without colours, `cells` get its letter.
    fn explain(&mut self, cells: &[u8], hue: Ink, text: String) {
        let number = self.legend.add(Some(self.ink(hue)), text);
        for [x, y] in Vec::from_iter(cells.iter().filter(|_| self.is_black).map(|&cell| self.centre(cell))) {
            self.drawn.over.push(label(letter(number), [x + 16.0, y + 15.0], 11.0));
        }
    }

    fn tint(&mut self, cells: &[u8], hue: Ink, text: String) {
        self.shade(cells, self.ink(hue));
        self.explain(cells, hue, text);
    }

    fn coloured(&mut self, cells: &[u8], points: &[Point], hue: Ink, text: String) {
        // A narrower line stays visible on top of another.
        let is_shared = |it: &&Ornament| matches!(it, Ornament::Line { points: own, .. } if points.windows(2).any(|pair| pair.iter().all(|point| own.contains(point))));
        let below = self.drawn.under.iter().filter(is_shared).count();
        self.drawn.under.push(line(points, BROAD / (1 + below) as f32, self.ink(hue)));
        self.explain(&cells[..cells.len().min(1)], hue, text);
    }

    fn cage(&mut self, cells: &[u8], text: &str) {
        let depth = cells.iter().map(|&cell| self.cages[usize::from(cell)]).max().unwrap_or(0).min(3);
        cells.iter().for_each(|&cell| self.cages[usize::from(cell)] = depth + 1);
        let dashed = |points| Ornament::Line { points, width: 1.1, ink: Ink::Black, is_dashed: true };
        self.drawn
            .under
            .extend(outlines(cells, self.shape.side(), 4.5 + 2.5 * f32::from(depth)).into_iter().map(dashed));
        self.in_corner(cells.iter().copied().min().unwrap_or(0), text);
    }

    fn in_corner(&mut self, cell: u8, text: &str) {
        let ([x, y], width, taken) = (self.centre(cell), width_of(text, 11.0), &mut self.written[usize::from(cell)]);
        let (left, y) = (x - SIDE / 2.0 + 3.8 + *taken, y - SIDE / 2.0 + 8.4);
        if !text.is_empty() {
            *taken += width + 4.0;
            let backing = line([[left + 3.5, y], [left + width - 3.0, y]], 11.0, Ink::Paper);
            self.drawn.under.push(backing);
            self.drawn.over.push(label(text, [left + width / 2.0, y], 11.0));
        }
    }

    fn allowed(&mut self, cell: u8, digits: u16) {
        let (centre, all) = (self.centre(cell), ((1u32 << self.shape.side()) - 1) as u16);
        if digits == all & 0x5555 {
            self.drawn.under.push(line([centre], 36.0, Ink::Grey));
        } else if digits == all & 0xaaaa {
            self.drawn.under.push(square(centre, 17.0, Ink::Grey));
        } else {
            let names =
                Vec::from_iter((1..=16).filter(|digit| digits >> (digit - 1) & 1 == 1).map(|it: u32| it.to_string()));
            let text = names.join(if self.shape.side() > 9 { " " } else { "" });
            let size = (10.0 * 42.0 / width_of(&text, 10.0)).min(10.0);
            self.drawn.over.push(label(text, [centre[0], centre[1] + 17.0], size));
        }
    }

    fn extreme(&mut self, cell: u8, kind: &Kind) {
        self.shade(&[cell], Ink::Shade);
        let [x, y] = self.centre(cell);
        let alike = self.shape.rules().iter().filter(|rule| rule.kind == *kind).map(|rule| self.centre(rule.cells[0]));
        let (alike, grid) = (Vec::from_iter(alike), 0.0..self.shape.side() as f32 * SIDE);
        let is_compared = |other: &Point| other.iter().all(|at| grid.contains(at)) && !alike.contains(other);
        for edge in [[x - SIDE, y], [x + SIDE, y], [x, y - SIDE], [x, y + SIDE]].into_iter().filter(is_compared) {
            let (tip, tail) = if *kind == Kind::Maximum { (21.0, [x, y]) } else { (17.0, edge) };
            self.drawn.over.push(line(chevron(towards([x, y], edge, tip), tail, 4.0), 1.3, Ink::Black));
        }
    }

    fn dot(&mut self, points: &[Point], fill: Ink, text: &str) {
        let (middle, width) = (towards(points[0], points[1], SIDE / 2.0), 12.0 + 4.0 * text.chars().count() as f32);
        self.drawn.over.extend([line([middle], width, Ink::Black), line([middle], width - 2.6, fill)]);
        self.drawn.over.extend((!text.is_empty()).then(|| label(text, middle, 10.0)));
    }

    fn quadruple(&mut self, cells: &[u8], points: &[Point], digits: &[u8]) {
        let names = Vec::from_iter(digits.iter().map(u8::to_string));
        let [x, y] = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f32>() / points.len() as f32);
        if points.len() != 4 || points.iter().any(|point| (point[0] - x).hypot(point[1] - y) > SIDE * 0.75) {
            return self.cage(cells, &format!("∋{}", names.join(",")));
        }
        self.drawn.over.extend(ring(&[[x, y]], 29.0, 1.2, Ink::Black));
        for (row, names) in names.chunks(2).enumerate() {
            let rise = if digits.len() > 2 { 10.0 * row as f32 - 5.0 } else { 0.0 };
            self.drawn.over.push(label(names.join(" "), [x, y + rise], 10.0));
        }
    }

    fn arrow(&mut self, (bulb, shaft): (&[Point], &[Point])) {
        let distance = |point: &&Point| (point[0] - shaft[0][0]).hypot(point[1] - shaft[0][1]);
        let start = *bulb.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).expect("an arrow has a bulb");
        let mut path = [&[towards(start, shaft[0], BULB / 2.0)], shaft].concat();
        let (before, last) = (path[path.len() - 2], path.len() - 1);
        path[last] = towards(path[last], before, -6.0);
        self.drawn
            .under
            .extend([line(chevron(path[last], before, 8.0), THIN, Ink::Slate), line(path, THIN, Ink::Slate)]);
        self.drawn.under.extend(ring(bulb, BULB + THIN, THIN, Ink::Slate));
    }

    fn with_ends(&mut self, rule: &Rule, points: &[Point]) {
        let (hue, text) = match rule.kind {
            Kind::Lockout(gap) => (BLUE, format!("lockout line of {gap}")),
            Kind::DoubleArrow => (PEACH, rule.kind.name().into()),
            _ => (Ink::Slate, rule.kind.name().into()),
        };
        let ink = if self.is_black { Ink::Slate } else { hue };
        self.drawn.under.push(line(points, 4.0, ink));
        for [x, y] in [points[0], points[points.len() - 1]] {
            let diamond = |half: f32, ink| Ornament::Patch {
                corners: vec![[x - half, y], [x, y - half], [x + half, y], [x, y + half]],
                ink,
            };
            let is_lockout = matches!(rule.kind, Kind::Lockout(_));
            self.drawn.under.extend(if is_lockout {
                [diamond(23.0, ink), diamond(19.5, Ink::Paper)]
            } else {
                ring(&[[x, y]], BULB + THIN, THIN, ink)
            });
        }
        self.explain(&rule.cells[1..2], hue, text);
    }

    fn little_killer(&mut self, points: &[Point], sum: u16) {
        let (first, middle) = (points[0], self.shape.side() as f32 * SIDE / 2.0);
        // A diagonal of one cell cuts a corner.
        let corner = [first[0] + (first[0] - middle).signum() * SIDE, first[1] - (first[1] - middle).signum() * SIDE];
        let next = points.get(1).copied().unwrap_or(corner);
        let back = |distance: f32| towards(first, next, -distance);
        self.drawn.rim = SIDE * 0.9;
        self.drawn.over.extend([
            line([back(52.0), back(39.0)], 1.5, Ink::Black),
            line(chevron(back(39.0), back(52.0), 5.0), 1.5, Ink::Black),
        ]);
        self.drawn.over.push(label(sum, back(68.0), 18.0));
    }

    fn outside(&mut self, kind: &Kind, points: &[Point], clue: u16) {
        let middle = towards(points[0], points[1], -SIDE * 0.92);
        self.drawn.rim = SIDE * 0.9;
        let (sign, meaning) = match kind {
            Kind::XSum(_) => ("x", "x outside: X-sum"),
            Kind::Skyscraper(_) => ("s", "s outside: skyscraper"),
            _ => ("", "number outside: sandwich"),
        };
        let text = format!("{sign}{clue}");
        self.drawn.over.push(label(&text, middle, (20.0 * 31.0 / width_of(&text, 20.0)).min(20.0)));
        self.legend.add(None, meaning.into());
    }
}
