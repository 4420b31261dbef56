//! Checks digits against rules by plain arithmetic. It shares no reasoning with the solver, whose oracle it is.

use super::board::{regions, windows};
use super::rule::{Kind, Rule};
use crate::values::{Cell, Shape};

/// The first rule that the digits break, in words. A rule that waits for a blank to be filled is passed over.
pub fn find_breach(shape: &Shape, grid: &[u8]) -> Option<String> {
    shape.rules().iter().find_map(|rule| {
        if rule.kind.is_global() {
            let [a, b] = clashing_pairs(shape, &rule.kind, grid).next()?.map(|cell| shape.cell(cell));
            return Some(format!("{a} and {b} break {}", rule.describe(shape)));
        }
        (!is_kept(shape, rule, grid)).then(|| format!("the digits break {}", rule.describe(shape)))
    })
}

/// The filled cells that have a part in breaking a rule, in any order and perhaps more than once.
pub fn breaching_cells(shape: &Shape, grid: &[u8]) -> Vec<usize> {
    let mut found = Vec::new();
    for rule in shape.rules() {
        let cells = || rule.cells.iter().map(|&cell| usize::from(cell));
        if rule.kind.is_global() {
            found.extend(clashing_pairs(shape, &rule.kind, grid).flatten());
        } else if !is_kept(shape, rule, grid) {
            let is_repeated = |&cell: &usize| cells().any(|other| other != cell && grid[other] == grid[cell]);
            let only_repeats = rule.kind.is_blind_to_digits() || cells().any(|cell| grid[cell] == 0);
            found.extend(cells().filter(|cell| grid[*cell] != 0 && (!only_repeats || is_repeated(cell))));
        }
    }
    found
}

fn clashing_pairs(shape: &Shape, kind: &Kind, grid: &[u8]) -> impl Iterator<Item = [usize; 2]> {
    let mut group = vec![None; grid.len()];
    let groups = match kind {
        Kind::Windoku => windows(shape.side()),
        Kind::Disjoint => regions(shape),
        _ => Vec::new(),
    };
    for (number, cells) in groups.iter().enumerate() {
        for (place, &cell) in cells.iter().enumerate() {
            group[usize::from(cell)] = Some(if *kind == Kind::Windoku { number } else { place });
        }
    }
    let at = Vec::from_iter((0..grid.len()).map(|cell| shape.cell(cell)));
    let clash = move |&[a, b]: &[usize; 2]| {
        let (rows, columns) = (at[a].row.abs_diff(at[b].row), at[a].column.abs_diff(at[b].column));
        let both = |test: &dyn Fn(Cell) -> bool| test(at[a]) && test(at[b]);
        match kind {
            _ if grid[a] != grid[b] => rows + columns == 1 && neighbours_clash(shape, kind, [a, b], grid),
            Kind::Rising => both(&|cell| cell.row + cell.column + 1 == shape.side()),
            Kind::Falling => both(&|cell| cell.row == cell.column),
            Kind::Windoku | Kind::Disjoint => group[a].is_some() && group[a] == group[b],
            Kind::AntiKing => rows.max(columns) == 1,
            Kind::AntiKnight => rows * columns == 2,
            _ => false,
        }
    };
    let filled = move || (0..grid.len()).filter(move |&cell| grid[cell] != 0);
    filled().flat_map(move |b| filled().take_while(move |&a| a < b).map(move |a| [a, b])).filter(clash)
}

fn neighbours_clash(shape: &Shape, kind: &Kind, [a, b]: [usize; 2], grid: &[u8]) -> bool {
    let (low, high) = (u32::from(grid[a].min(grid[b])), u32::from(grid[a].max(grid[b])));
    let is_between = |rule: &&Rule| rule.cells == [a as u8, b as u8] || rule.cells == [b as u8, a as u8];
    let lacks = |test: fn(&Kind) -> bool| !shape.rules().iter().filter(is_between).any(|rule| test(&rule.kind));
    let lacks_dot = || lacks(|kind| matches!(kind, Kind::Difference(_) | Kind::Ratio(_)));
    match *kind {
        Kind::Nonconsecutive => high - low == 1,
        Kind::NoDifference(difference) => high - low == u32::from(difference) && lacks_dot(),
        Kind::NoRatio(ratio) => high == low * u32::from(ratio) && lacks_dot(),
        Kind::NoSum(sum) => high + low == u32::from(sum) && lacks(|kind| matches!(kind, Kind::Sum(_) | Kind::Xv(_))),
        Kind::NoXv => matches!(high + low, 5 | 10) && lacks(|kind| matches!(kind, Kind::Xv(_))),
        _ => false,
    }
}

fn is_kept(shape: &Shape, rule: &Rule, grid: &[u8]) -> bool {
    let digits = Vec::from_iter(rule.cells.iter().map(|&cell| u32::from(grid[usize::from(cell)])));
    let is_distinct = all_pairs(&digits, |a, b| a != b || a == 0);
    if matches!(rule.kind, Kind::Region | Kind::Distinct | Kind::Cage(_) | Kind::Renban) && !is_distinct {
        return false;
    } else if digits.contains(&0) {
        return true;
    }
    match rule.kind {
        Kind::Minimum | Kind::Maximum => is_extreme(shape, rule, grid),
        Kind::ColumnIndex | Kind::RowIndex | Kind::BoxIndex => points_rightly(shape, rule, grid),
        Kind::RegionSum => has_equal_pieces(shape, &rule.cells, grid),
        _ => digits_fit(&rule.kind, &digits, shape.side() as u32),
    }
}

fn digits_fit(kind: &Kind, digits: &[u32], side: u32) -> bool {
    let (count, first, last) = (digits.len(), digits[0], digits[digits.len() - 1]);
    let (low, high, inner) = (first.min(last), first.max(last), digits.get(1..count - 1).unwrap_or_default());
    let place = |digit: u32| digits.iter().position(|&other| other == digit);
    let times = |digit: u8| digits.iter().filter(|&&other| other == u32::from(digit)).count();
    match *kind {
        Kind::Region | Kind::Distinct | Kind::Cage(0) => true,
        Kind::Cage(total) | Kind::Sum(total) | Kind::Xv(total) | Kind::LittleKiller(total) => {
            sum(digits) == u32::from(total)
        }
        Kind::Equation(ref weights, total) => {
            digits.iter().zip(weights).map(|(&digit, &weight)| digit as i32 * i32::from(weight)).sum::<i32>()
                == i32::from(total)
        }
        Kind::Allowed(allowed) => allowed >> (first - 1) & 1 == 1,
        Kind::Clone => digits[..count / 2] == digits[count / 2..],
        Kind::Quadruple(ref listed) => {
            listed.iter().all(|digit| times(*digit) >= listed.iter().filter(|&other| other == digit).count())
        }
        Kind::Difference(difference) => high - low == u32::from(difference),
        Kind::Ratio(ratio) => high == low * u32::from(ratio),
        Kind::Greater => first > last,
        Kind::Pair(ref table) => table[first as usize - 1] >> (last - 1) & 1 == 1,
        Kind::Thermometer => digits.is_sorted_by(|a, b| a < b),
        Kind::SlowThermometer => digits.is_sorted(),
        Kind::Arrow(bulb) => {
            let (bulb, shaft) = digits.split_at(bulb.into());
            bulb.iter().fold(0, |number, digit| 10 * number + digit) == sum(shaft)
        }
        Kind::Palindrome => digits.iter().eq(digits.iter().rev()),
        Kind::Between => inner.iter().all(|&digit| low < digit && digit < high),
        Kind::Renban => all_pairs(digits, |a, b| (a.abs_diff(b) as usize) < count),
        Kind::Whisper(least) => digits.is_sorted_by(|a, b| a.abs_diff(*b) >= u32::from(least)),
        Kind::Entropic => {
            let middle = side / 3 + [0, 1, 0][side as usize % 3];
            let lows = (side - middle) / 2;
            differ_within(digits, 3, |digit| if digit <= lows { 0 } else { 1 + u32::from(digit > lows + middle) })
        }
        Kind::Modular(modulus) => differ_within(digits, modulus.into(), |digit| digit % u32::from(modulus)),
        Kind::Nabner => all_pairs(digits, |a, b| a.abs_diff(b) > 1),
        Kind::DoubleArrow => sum(inner) == first + last,
        Kind::Zipper => {
            let total = if count % 2 == 1 { digits[count / 2] } else { first + last };
            (0..count / 2).all(|index| digits[index] + digits[count - 1 - index] == total)
        }
        Kind::Lockout(least) => {
            high - low >= u32::from(least) && inner.iter().all(|digit| !(low..=high).contains(digit))
        }
        Kind::Sandwich(total) => {
            place(1).zip(place(side)).is_some_and(|(a, b)| sum(&digits[a.min(b) + 1..a.max(b)]) == u32::from(total))
        }
        Kind::XSum(total) => sum(&digits[..first as usize]) == u32::from(total),
        Kind::Skyscraper(seen) => {
            (0..count).filter(|&index| digits[..index].iter().all(|&digit| digit < digits[index])).count()
                == usize::from(seen)
        }
        _ => unreachable!("the {} looks beyond its own cells", kind.name()),
    }
}

fn sum(digits: &[u32]) -> u32 {
    digits.iter().sum()
}

fn all_pairs(digits: &[u32], test: impl Fn(u32, u32) -> bool) -> bool {
    (0..digits.len()).all(|b| (0..b).all(|a| test(digits[a], digits[b])))
}

fn differ_within(digits: &[u32], length: usize, class: impl Fn(u32) -> u32) -> bool {
    digits.windows(length.min(digits.len())).all(|window| all_pairs(window, |a, b| class(a) != class(b)))
}

fn is_extreme(shape: &Shape, rule: &Rule, grid: &[u8]) -> bool {
    let (cell, at) = (usize::from(rule.cells[0]), shape.cell(rule.cells[0].into()));
    let touches = |other: Cell| other.row.abs_diff(at.row) + other.column.abs_diff(at.column) == 1;
    let mut others = (0..grid.len()).filter(|&other| grid[other] != 0 && touches(shape.cell(other)));
    others.all(|other| {
        (grid[cell] < grid[other]) == (rule.kind == Kind::Minimum)
            || shape.rules().contains(&Rule::new(rule.kind.clone(), [other as u8]))
    })
}

fn points_rightly(shape: &Shape, rule: &Rule, grid: &[u8]) -> bool {
    let (side, cell, Cell { row, column }) = (shape.side(), rule.cells[0], shape.cell(rule.cells[0].into()));
    let pointer = usize::from(grid[usize::from(cell)]) - 1;
    let holds = |target: usize, place: usize| grid[target] == 0 || usize::from(grid[target]) == place + 1;
    match rule.kind {
        Kind::ColumnIndex => holds(row * side + pointer, column),
        Kind::RowIndex => holds(pointer * side + column, row),
        _ => regions(shape).iter().all(|region| {
            region.iter().position(|&member| member == cell).is_none_or(|place| holds(region[pointer].into(), place))
        }),
    }
}

fn has_equal_pieces(shape: &Shape, cells: &[u8], grid: &[u8]) -> bool {
    let (regions, mut pieces) = (regions(shape), Vec::new());
    for cell in cells {
        let digit = u32::from(grid[usize::from(*cell)]);
        match (regions.iter().position(|region| region.contains(cell)), pieces.last_mut()) {
            (Some(region), Some((last, total))) if *last == region => *total += digit,
            (Some(region), _) => pieces.push((region, digit)),
            (None, _) => {}
        }
    }
    pieces.iter().all(|piece| piece.1 == pieces[0].1)
}
