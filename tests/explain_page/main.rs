//! Steps through explanation pages in a real browser, reading the grid back from what is drawn.
#![cfg(unix)]

mod browser;
#[path = "../common/mod.rs"]
mod common;
#[path = "../explain_replay/grid.rs"]
#[allow(dead_code)] // Only the bookkeeping of candidates is needed here.
mod grid;

use browser::Browser;
use grid::Grid;
use lanedoku::logic::{Cause, Link, Score, Step, StepKind, explain};
use lanedoku::{Puzzle, Shape, Symbols, picture};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// From the Patterns Game. Its first cell takes a chain with chains inside.
const NESTED: &str = "..1.2.3.....4....56....7...1..2..8...2..8..9...8..5..3...6....47....2.....9.3.1..";

/// For each cell, what is drawn on top of its square.
const READ_GRID: &str = "(() => {
    const frame = document.querySelector('.borders').getBoundingClientRect();
    const read = (selector, label) => {
        const cells = Array.from({ length: SIDE * SIDE }, () => []);
        for (const element of document.querySelectorAll(selector)) {
            const { x, y, width, height } = element.getBoundingClientRect();
            const row = Math.floor((y + height / 2 - frame.y) / frame.height * SIDE);
            cells[row * SIDE + Math.floor((x + width / 2 - frame.x) / frame.width * SIDE)].push(label ?? element.textContent);
        }
        return cells.map((texts) => texts.join(' '));
    };
    return {
        digits: read('.givens text, .solved text'),
        candidates: read('.candidates text:not(.removed)'),
        removed: read('.candidates .removed'),
        shaded: read('.shading .placed, .shading .losing', 'x').map((text) => text !== ''),
    };
})()";

fn read_grid(browser: &mut Browser, puzzle: &Puzzle) -> Value {
    browser.evaluate(&READ_GRID.replace("SIDE", &puzzle.shape().side().to_string()))
}

fn text(browser: &mut Browser, id: &str) -> String {
    browser.evaluate(&format!("document.getElementById('{id}').textContent")).as_str().unwrap().into()
}

fn spell(puzzle: &Puzzle, digits: impl Iterator<Item = u8>) -> String {
    Vec::from_iter(digits.filter(|&digit| digit != 0).map(|digit| puzzle.symbols().spell(&[digit]))).join(" ")
}

fn drawing(puzzle: &Puzzle, grid: &Grid, step: Option<&Step>) -> Value {
    let each_cell = |draw: &dyn Fn(usize) -> Value| Vec::from_iter((0..grid.digits.len()).map(draw));
    let removed =
        |at| step.iter().flat_map(|step| step.eliminations()).filter(move |(cell, _)| grid.index(*cell) == at);
    let placed = step.and_then(Step::placement).map(|(cell, _)| grid.index(cell));
    json!({
        "digits": each_cell(&|cell| spell(puzzle, [grid.digits[cell]].into_iter()).into()),
        "candidates": each_cell(&|cell| spell(puzzle, grid.candidates[cell].iter().copied()).into()),
        "removed": each_cell(&|cell| spell(puzzle, removed(cell).map(|&(_, digit)| digit)).into()),
        "shaded": each_cell(&|cell| (placed == Some(cell) || removed(cell).count() > 0).into()),
    })
}

/// What the page should draw at the start and after each step but the conclusion.
fn drawings(puzzle: &Puzzle, steps: &[Step]) -> Vec<Value> {
    let units = grid::units(puzzle);
    let (mut grid, mut saved) = (Grid::new(puzzle, &units), Vec::new());
    let mut drawings = vec![drawing(puzzle, &grid, None)];
    for step in &steps[..steps.len() - 1] {
        match step.kind() {
            StepKind::Guess => saved.push(grid.clone()),
            StepKind::Backtrack => grid = saved.pop().unwrap(),
            _ => {}
        }
        grid.take(step);
        drawings.push(drawing(puzzle, &grid, Some(step)));
    }
    drawings
}

fn step_through(browser: &mut Browser, puzzle: &Puzzle) {
    let page = tempfile::Builder::new().suffix(".html").tempfile().unwrap();
    picture::write_html(explain(puzzle), &page).unwrap();
    let mut explanation = explain(puzzle);
    let steps: Vec<Step> = explanation.by_ref().collect();
    assert!(steps.iter().any(|step| step.kind() == StepKind::Backtrack));
    let (drawings, last) = (drawings(puzzle, &steps), steps.len());
    let expect = |browser: &mut Browser, number: usize| {
        assert!(text(browser, "counter").starts_with(&format!("Step {number} of {last}")));
        assert!(number == 0 || text(browser, "text") == steps[number - 1].to_string());
        if let Some(drawing) = drawings.get(number) {
            assert_eq!(&read_grid(browser, puzzle), drawing, "at step {number}");
        }
    };

    browser.open(page.path());
    browser.press("ArrowLeft");
    expect(browser, 0);
    for number in 1..=last {
        browser.press("ArrowRight");
        expect(browser, number);
    }
    let conclusion = (0..puzzle.cells().len()).map(|cell| {
        let mut digits = Vec::from_iter(explanation.solutions().iter().map(|solution| solution[cell]));
        digits.dedup();
        spell(puzzle, digits.into_iter()).replace(' ', "/")
    });
    assert_eq!(read_grid(browser, puzzle)["digits"], json!(Vec::from_iter(conclusion)));
    browser.press("ArrowRight");
    for number in (0..last).rev() {
        browser.press("ArrowLeft");
        expect(browser, number);
    }
    let clicks = [("#forward", 1), ("#nearby li:nth-child(5)", 5), ("#back", 4), ("#last", last), ("#first", 0)];
    for (selector, number) in clicks {
        browser.click(selector);
        expect(browser, number);
    }
    for (key, number) in [("End", last), ("Home", 0)] {
        browser.press(key);
        expect(browser, number);
    }
    browser.click("#slider");
    let middle: usize = browser.evaluate("document.getElementById('slider').value").as_str().unwrap().parse().unwrap();
    assert!(middle.abs_diff(last / 2) <= 1);
    expect(browser, middle);

    assert_eq!(browser.count("Runtime.exceptionThrown"), 0);
    assert_eq!(browser.count("Network.requestWillBeSent"), 1, "the page needs no other file");
}

#[test]
fn the_page_steps_forward_and_back() {
    let Some(mut browser) = Browser::start() else { return };
    let puzzle = |shape, line: &str| {
        Puzzle::new(shape, Vec::from_iter(line.bytes().map(|symbol| symbol.saturating_sub(b'0')))).unwrap()
    };
    let several = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572";
    step_through(&mut browser, &puzzle(Shape::CLASSIC, several));

    let regions = Shape::with_regions(b"AAABBBAABBBCADDDCCDDCCCEDFFFEEFFFEEE").unwrap();
    let letters = Symbols::from_alphabet("PLANET").unwrap();
    step_through(&mut browser, &puzzle(regions, "4...351.6...........................").with_symbols(letters).unwrap());

    let marks = Puzzle::from_pencilmarks(
        Shape::with_side(4).unwrap(),
        [[0b0011, 0b0110, 0b1111, 0b1101], [15; 4], [15; 4], [15; 4]].concat(),
    );
    step_through(&mut browser, &marks.unwrap());
}

/// Each arrow as the candidates nearest to its ends, and whether it is solid. Then the candidate on each disc.
const READ_CHAIN: &str = "(() => {
    const marks = [...document.querySelectorAll('.candidates text')].map((text) => {
        const { x, y, width, height } = text.getBBox();
        const at = { x: x + width / 2, y: y + height / 2 };
        return { ...at, name: `r${Math.ceil(at.y / 48)}c${Math.ceil(at.x / 48)} ${text.textContent}` };
    });
    const distance = (from, to) => Math.hypot(from.x - to.x, from.y - to.y);
    const nearest = (point) => marks.reduce((best, mark) => distance(mark, point) < distance(best, point) ? mark : best).name;
    // An arrow ends at the rim of a disc, so follow it on for most of a radius.
    const beyond = (path, end, within) => {
        const [tip, shaft] = [end, within].map((length) => path.getPointAtLength(length));
        return nearest({ x: tip.x + 5 * (tip.x - shaft.x), y: tip.y + 5 * (tip.y - shaft.y) });
    };
    const arrows = [...document.querySelectorAll('.arrows .shaft')].map((path) => {
        const length = path.getTotalLength();
        return `${beyond(path, 0, 1)} > ${beyond(path, length, length - 1)} ${getComputedStyle(path).strokeDasharray === 'none'}`;
    });
    const discs = [...document.querySelectorAll('.discs circle')].map((disc) =>
        `${nearest({ x: disc.cx.baseVal.value, y: disc.cy.baseVal.value })} ${disc.classList.contains('holds')}`);
    return [...new Set([...arrows, ...discs])].sort();
})()";

/// What `READ_CHAIN` should find for some of the links.
fn marks_of(links: &[Link], shown: impl IntoIterator<Item = usize>) -> BTreeSet<String> {
    let name = |link: &Link| format!("{} {}", link.candidate().0, link.candidate().1);
    let mut marks = BTreeSet::new();
    for link in shown.into_iter().map(|index| &links[index]) {
        let disc = format!("{} {}", name(link), link.holds());
        marks.extend(link.parents().iter().map(|&parent| format!("{} > {disc}", name(&links[parent]))));
        marks.insert(disc);
    }
    marks
}

#[test]
fn chains_are_drawn_as_arrows_between_candidates() {
    let Some(mut browser) = Browser::start() else { return };
    let puzzle: Puzzle = NESTED.parse().unwrap();
    let hint = || explain(&puzzle).with_cap(Score::MAX).until_next_cell();
    let page = tempfile::Builder::new().suffix(".html").tempfile().unwrap();
    picture::write_html(hint(), &page).unwrap();
    browser.open(page.path());
    let mut nested_chains = 0;
    for step in hint() {
        browser.press("ArrowRight");
        let links = step.chain().map_or(&[][..], |chain| chain.links());
        assert_eq!(browser.evaluate(READ_CHAIN), json!(marks_of(links, 0..links.len())), "{step:#}");
        let lines = browser.evaluate("[...document.querySelectorAll('#lines li')].map((line) => line.textContent)");
        assert_eq!(lines, json!(Vec::from_iter(step.details().iter().map(|line| line.trim()))));

        let inner_chain =
            |link: &Link| if let Cause::Nested(at) = *link.cause() { step.nested()[at].chain() } else { None };
        let Some((chosen, inner)) = (0..links.len()).find_map(|at| Some((at, inner_chain(&links[at])?))) else {
            continue;
        };
        let line = format!("#lines li:nth-child({})", chosen + 1);
        browser.evaluate(&format!("document.querySelector('{line}').scrollIntoView()"));
        browser.click(&line);
        let mut behind = BTreeSet::from([chosen]);
        for index in (0..=chosen).rev() {
            if behind.contains(&index) {
                behind.extend(links[index].parents());
            }
        }
        let expected = &marks_of(links, behind) | &marks_of(inner.links(), 0..inner.links().len());
        assert_eq!(browser.evaluate(READ_CHAIN), json!(expected));
        nested_chains += 1;
    }
    assert!(nested_chains > 0 && browser.count("Runtime.exceptionThrown") == 0);
}
