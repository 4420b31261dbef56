//! A puzzle as a model for other solvers: one binary variable for each cell and digit.

use lanedoku_core::Puzzle;
use std::io::{self, Write};

/// The LP format limits the length of a line, so long sums are broken after this many terms.
const TERMS_PER_LINE: usize = 12;

/// Variables are numbered from 0, cell by cell and then digit by digit.
pub struct Model<'a> {
    puzzle: &'a Puzzle,
    side: usize,
    /// Each has a name, and variables of which exactly one is 1.
    constraints: Vec<(String, Vec<usize>)>,
    /// The variables that the givens or pencilmarks fix, and their values.
    fixed: Vec<(usize, bool)>,
}

impl<'a> Model<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side());
        let (mut constraints, mut fixed) = (Vec::new(), Vec::new());
        for cell in 0..shape.cell_count() {
            let variables = cell * side..(cell + 1) * side;
            constraints.push((format!("cell_{}_{}", cell / side + 1, cell % side + 1), variables.clone().collect()));
            match puzzle.cells()[cell] {
                0 => fixed.extend(
                    variables
                        .filter(|variable| puzzle.candidates(cell) >> (variable % side) & 1 == 0)
                        .map(|variable| (variable, false)),
                ),
                digit => fixed.push((cell * side + usize::from(digit) - 1, true)),
            }
        }
        for (unit, cells) in shape.units().iter().enumerate() {
            let name = shape.unit_name(unit).replace(' ', "_");
            constraints.extend((0..side).map(|digit| {
                (format!("{name}_digit_{}", digit + 1), cells.iter().map(|cell| cell * side + digit).collect())
            }));
        }
        Self { puzzle, side, constraints, fixed }
    }

    fn variables(&self) -> std::ops::Range<usize> {
        0..self.side.pow(3)
    }

    fn name(&self, variable: usize) -> String {
        let (cell, digit) = (variable / self.side, variable % self.side);
        format!("x_{}_{}_{}", cell / self.side + 1, cell % self.side + 1, digit + 1)
    }

    fn title(&self) -> String {
        let symbols = self.puzzle.symbols().spell(&Vec::from_iter(1..=self.side as u8));
        format!("Sudoku, {}. Digits 1 to {} are written {symbols}", self.puzzle.shape(), self.side)
    }

    /// The CPLEX LP format. Givens are constraints, since readers differ on bounds for binary variables.
    pub fn write_lp(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "\\ {}\n\\ x_R_C_D is 1 if row R, column C holds digit D", self.title())?;
        writeln!(out, "Minimize\n nothing: 0 {}\nSubject To", self.name(0))?;
        for (name, variables) in &self.constraints {
            let sum = |part: &[usize]| Vec::from_iter(part.iter().map(|&variable| self.name(variable))).join(" + ");
            writeln!(out, " {name}: {} = 1", Vec::from_iter(variables.chunks(TERMS_PER_LINE).map(sum)).join("\n  + "))?;
        }
        for &(variable, value) in &self.fixed {
            writeln!(out, " given_{0}: {0} = {1}", self.name(variable), u8::from(value))?;
        }
        writeln!(out, "Binary")?;
        self.variables().try_for_each(|variable| writeln!(out, " {}", self.name(variable)))?;
        writeln!(out, "End")
    }

    /// Free-format MPS.
    pub fn write_mps(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "* {}\n* x_R_C_D is 1 if row R, column C holds digit D", self.title())?;
        writeln!(out, "NAME sudoku\nROWS\n N nothing")?;
        let mut rows_of = vec![Vec::new(); self.variables().len()];
        for (name, variables) in &self.constraints {
            writeln!(out, " E {name}")?;
            variables.iter().for_each(|&variable| rows_of[variable].push(name));
        }
        writeln!(out, "COLUMNS\n integers 'MARKER' 'INTORG'")?;
        for (variable, rows) in rows_of.iter().enumerate() {
            rows.iter().try_for_each(|row| writeln!(out, " {} {row} 1", self.name(variable)))?;
        }
        writeln!(out, " integers 'MARKER' 'INTEND'\nRHS")?;
        self.constraints.iter().try_for_each(|(name, _)| writeln!(out, " right_side {name} 1"))?;
        writeln!(out, "BOUNDS")?;
        let mut fixed = self.fixed.iter().peekable();
        for variable in self.variables() {
            match fixed.next_if(|&&(next, _)| next == variable) {
                Some(&(_, value)) => writeln!(out, " FX variable_bounds {} {}", self.name(variable), u8::from(value))?,
                None => writeln!(out, " UP variable_bounds {} 1", self.name(variable))?,
            }
        }
        writeln!(out, "ENDATA")
    }

    /// DIMACS CNF, with a clause for each pair that may not both hold. The givens come first, so that a solver can
    /// drop what they satisfy as it reads.
    pub fn write_cnf(&self, out: &mut impl Write) -> io::Result<()> {
        let side = self.side;
        writeln!(out, "c {}", self.title())?;
        writeln!(out, "c Variable ((R - 1) * {side} + C - 1) * {side} + D is true if row R, column C holds digit D")?;
        let clauses = self.fixed.len() + self.constraints.len() * (1 + side * (side - 1) / 2);
        writeln!(out, "p cnf {} {clauses}", self.variables().len())?;
        for &(variable, value) in &self.fixed {
            writeln!(out, "{}{} 0", if value { "" } else { "-" }, variable + 1)?;
        }
        for (_, variables) in &self.constraints {
            variables.iter().try_for_each(|variable| write!(out, "{} ", variable + 1))?;
            writeln!(out, "0")?;
            for (index, second) in variables.iter().enumerate() {
                variables[..index].iter().try_for_each(|first| writeln!(out, "-{} -{} 0", first + 1, second + 1))?;
            }
        }
        Ok(())
    }
}
