//! Rows that follow one another in a reply, and the grids that they make.

struct Row {
    /// Where its cells start.
    start: usize,
    label: Option<u8>,
    has_lead: bool,
    /// Its lead calls it a column or a box, as when a model checks its answer.
    is_other_unit: bool,
    opens_paragraph: bool,
}

/// The last row comes first.
pub(super) struct Stack {
    side: usize,
    rows: Vec<Row>,
    cells: Vec<u8>,
}

impl Stack {
    pub fn new(side: usize) -> Self {
        Self { side, rows: Vec::new(), cells: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn put_above(&mut self, cells: &[u8], label: Option<u8>, lead: Option<&[u8]>) {
        if self.rows.last().is_some_and(|below| below.has_lead != lead.is_some()) {
            self.end_paragraph();
        }
        let (start, is_other_unit) = (self.cells.len(), lead.is_some_and(names_other_unit));
        self.rows.push(Row { start, label, has_lead: lead.is_some(), is_other_unit, opens_paragraph: false });
        self.cells.extend_from_slice(cells);
    }

    pub fn end_paragraph(&mut self) {
        self.rows.last_mut().into_iter().for_each(|row| row.opens_paragraph = true);
    }

    /// The grids from the last to the first: of all the rows if those make whole grids, and else of each paragraph.
    pub fn take_grids(&mut self) -> Vec<Vec<u8>> {
        let paragraphs = self.rows.split_inclusive(|row| row.opens_paragraph).filter_map(|rows| self.whole(rows));
        let blocks = self.whole(&self.rows).map_or_else(|| paragraphs.collect(), |rows| vec![rows]);
        let grids = blocks.into_iter().flat_map(|rows| rows.chunks(self.side)).filter(|rows| is_grid(rows));
        let grids = grids.map(|rows| rows.iter().rev().flat_map(|row| self.cells_of(row)).copied().collect()).collect();
        self.rows.clear();
        self.cells.clear();
        grids
    }

    /// The rows without the column numbers above or below them, if they then make whole grids.
    fn whole<'a>(&self, rows: &'a [Row]) -> Option<&'a [Row]> {
        let numbers = |row: &Row| usize::from(counts_up(self.cells_of(row)));
        let (below, above) = (numbers(rows.first()?), numbers(rows.last()?));
        let trims = [(0, 0), (0, above), (below, 0), (below, above)].into_iter();
        trims.filter_map(|(below, above)| rows.get(below..rows.len() - above)).find(|rows| rows.len() % self.side == 0)
    }

    fn cells_of(&self, row: &Row) -> &[u8] {
        &self.cells[row.start..][..self.side]
    }
}

pub(super) fn counts_up(cells: &[u8]) -> bool {
    cells.windows(2).all(|pair| pair[0] + 1 == pair[1])
}

/// A number before a row is a label only if all the rows have one, and they count up. Otherwise it is a cell too many.
fn is_grid(rows: &[Row]) -> bool {
    let follow = |pair: &[Row]| pair[0].label == pair[1].label.map(|above| above + 1);
    rows.windows(2).all(follow) && !rows.iter().all(|row| row.is_other_unit)
}

/// Whether the first unit that these words name is not a row.
fn names_other_unit(lead: &[u8]) -> bool {
    let mut words = lead.split(|byte| !byte.is_ascii_alphanumeric());
    let is_other = words.find_map(|word| {
        let begins = |name: &&str| word.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name.as_bytes()));
        let is_short = matches!(word, [b'c' | b'C' | b'b' | b'B', b'0'..=b'9', ..]);
        let is_other = is_short || ["col", "box", "block", "sub", "square", "region"].iter().any(begins);
        (is_other || begins(&"row")).then_some(is_other)
    });
    is_other == Some(true)
}
