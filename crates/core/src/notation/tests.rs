use super::*;
use crate::{Limits, Solver, Status};

const SOLVED: &str = "1234341221434321";

fn written(text: &str) -> String {
    match read(text.as_bytes()).expect("it is a notation") {
        Ok(puzzle) => puzzle.to_string(),
        Err(error) => error.to_string(),
    }
}

/// A 4x4 with so many givens of [`SOLVED`], and further keys.
fn json(givens: usize, keys: &str) -> String {
    let cell =
        |(index, digit)| if index < givens { format!(r#"{{"value":{digit},"given":true}}"#) } else { "{}".into() };
    let cells = Vec::from_iter(SOLVED.chars().enumerate().map(cell));
    let rows = Vec::from_iter(cells.chunks(4).map(|row| format!("[{}]", row.join(","))));
    format!(r#"{{"size":4,"grid":[{}],{keys}}}"#, rows.join(","))
}

fn link(json: &str) -> String {
    format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(json))
}

#[test]
fn plain_texts_are_in_no_notation() {
    let line = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
    let others = [r#"{"size":4,"grid":[[1,0],[0,2]]}"#, ".ABC.D..", "https://example.com/", "", "."];
    for text in [line.into(), format!("{line} ~3"), format!("3x3:{}", line.replace('.', "0"))]
        .iter()
        .map(String::as_str)
        .chain(others)
    {
        assert!(!is_notation(text.as_bytes()), "{text}");
    }
}

#[test]
fn f_puzzles_keys_become_rules() {
    for (keys, iss) in [
        (r#""arrow":[{"cells":["R1C2","R1C1"],"lines":[["R1C2","R2C2","R3C2"]]}]"#, ".PillArrow~2~R1C1~R1C2~R2C2~R3C2"),
        (r#""killercage":[{"cells":["R1C1","R2C1"],"value":""}]"#, ".Cage~0~R1C1~R2C1"),
        (r#""sandwichsum":[{"cell":"R0C2","value":"0"},{"cell":"R0C3"}]"#, ".Sandwich~0~C2"),
        (r#""xsum":[{"cell":"R2C5","value":"7"}]"#, ".XSum~R2~~7"),
        (r#""littlekillersum":[{"cell":"R5C4","direction":"UL","value":"6"}]"#, ".LittleKiller~6~R2C1"),
        (r#""nonconsecutive":true,"antiking":false"#, ".AntiConsecutive"),
        (
            r#""nonconsecutive":true,"negative":["ratio"],"ratio":[{"cells":["R1C1","R1C2"]}]"#,
            ".StrictKropki.BlackDot~R1C1~R1C2",
        ),
        (r#""whispers":[{"lines":[["R1C1","R1C2"]]}],"odd":[{"cell":"R4C4"}]"#, ".Whisper~2~R1C1~R1C2.~R4C4_1_3"),
    ] {
        assert_eq!(written(&json(0, keys)), format!(".Shape~4x4{iss}"));
        assert_eq!(written(&link(&json(0, keys))), format!(".Shape~4x4{iss}"));
    }
}

#[test]
fn rules_that_iss_has_no_name_for_get_theirs_back() {
    let keys = r#""difference":[{"cells":["R1C1","R1C2"],"value":"2"}],"boxindexer":[{"cells":["R1C1"]}],"negative":["ratio"]"#;
    let puzzle: Puzzle = json(0, keys).parse().unwrap();
    let reread: Puzzle = puzzle.to_string().parse().unwrap();
    assert!(reread.rules().len() == 3 && reread.rules().iter().all(|rule| puzzle.rules().contains(rule)), "{reread:?}");
}

#[test]
fn links_are_read_however_they_were_passed_on() {
    let titled = |title: char| link(&json(3, &format!(r#""antiknight":true,"title":"π? {title}""#)));
    let whole = ('\u{7f00}'..='\u{7fff}').map(titled).find(|whole| whole.contains('+')).unwrap();
    let payload = whole.split_once('=').unwrap().1;
    let escaped = payload.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    for text in [payload.into(), format!("sudokupad.app/fpuzzles{escaped}?setting-nogrid=1"), whole.replace('+', " ")] {
        assert_eq!(written(&text), ".Shape~4x4.~R1C1_1~R1C2_2~R1C3_3.AntiKnight");
    }
    assert_eq!(written(&whole[..whole.len() - 9]), "the link is cut short or damaged");
    assert_eq!(written("https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Diagonal%7E1"), ".Diagonal~1");
}

#[test]
fn a_link_unpacks_up_to_the_limit_and_no_further() {
    let padded = |length: usize| {
        let text = json(0, r#""antiking":true"#);
        link(&format!("{text}{}", " ".repeat(length - text.len())))
    };
    assert_eq!(written(&padded(MAX_UNPACKED)), ".Shape~4x4.AntiKing");
    assert!(written(&padded(MAX_UNPACKED + 1)).starts_with("the link unpacks to more than the 1048576 characters"));
}

#[test]
fn drawings_and_prose_are_passed_over_only_in_a_unique_puzzle() {
    let drawing = r#""line":[{"lines":[["R1C1","R1C2"]]}]"#;
    assert_eq!(written(&json(16, drawing)), SOLVED);
    assert!(written(&json(0, drawing)).starts_with(r#"its drawing "line" may stand for a rule"#));
    assert!(written(&json(0, r#""ruleset":"Knights differ.""#)).ends_with("has several solutions"));
    for harmless in
        [r#""ruleset":"Normal Sudoku rules apply.""#, &drawing.replace("}", r#","fromConstraint":"Renban"}"#)]
    {
        assert_eq!(written(&json(0, harmless)), ".".repeat(16));
    }
    // What was shown for these givens says nothing about fewer.
    let puzzle: Puzzle =
        json(16, &format!(r#"{drawing},"xv":[{{"cells":["R1C2","R1C3"],"value":"v"}}]"#)).parse().unwrap();
    let bare = Puzzle::new(puzzle.shape().clone(), [0; 16]).unwrap();
    let statuses = [puzzle, bare].map(|puzzle| Solver::new().solve(&puzzle, Limits::UNIQUE).status());
    assert_eq!(statuses, [Status::Unique, Status::Multiple]);
}

#[test]
fn killer_lines_and_solo_ids_become_cages() {
    let rows = "j<<<<<<<<".repeat(8) + ">>>>>>>>j";
    let puzzle: Puzzle = rows.parse().unwrap();
    assert_eq!(puzzle.rules()[8], crate::rules::Rule::new(crate::rules::Kind::Cage(45), Vec::from_iter(72..81)));
    let numbers = format!("3x3:d:k:769:769:{}", "0:".repeat(79));
    assert_eq!(written(&numbers), ".Cage~3~R1C1~R1C2.Diagonal~1.Diagonal~-1");
    assert_eq!(written("2x2x:1_2n"), ".Shape~4x4.~R1C1_1~R1C2_2.Diagonal~1.Diagonal~-1");
    let cages = written("2x2k:p,l____________,10c10c10c10c");
    assert!(cages.starts_with(".Shape~4x4.Cage~10~R1C1~R1C2~R1C3~R1C4.Cage~10~R2C1"), "{cages}");
    assert_eq!(written("..Cage~4~R1C1~R1C1~R1C2"), ".Cage~0~R1C1~R1C2.Sum~4~R1C1~R1C1~R1C2");
    assert_eq!(written(".NoBoxes.Shape~4x4.Jigsaw~0011001122332233"), ".".repeat(16));
    assert_eq!(written("4j:1o,l____________"), ".Shape~4x4.NoBoxes.Jigsaw~0000111122223333.~R1C1_1");
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    for (text, reason) in [
        (".Cage~3~R1C1~R1C2.Doppelganger".into(), r#"the rule "Doppelganger" is not supported"#),
        (".Shape~9x9~0-8".into(), "digits from 1"),
        (".Shape~25x25.AntiKing".into(), "a side of 4 to 16"),
        (".Thermo~R1C1~RaC1".into(), r#""RaC1" is not a cell"#),
        (".X~R1C1~R3C3".into(), "no two cells are neighbours"),
        (json(0, r#""sweepercell":[{"cells":["R1C1"]}]"#), r#""sweepercell", there is a rule that is not supported"#),
        (json(0, r#""antiqueen":true"#), "antiqueen"),
        (json(0, r#""killercage":[{"cells":["R1C1"],"value":"<5"}]"#), r#""<5" is not a whole number"#),
        (json(0, r#""negative":["quadruple"]"#), "quadruple"),
        ("https://f-puzzles.com/?id=abcd".into(), "only a key on a server"),
        ("https://sudokupad.app/abcd1234".into(), "only a key on a server"),
        ("https://sudokupad.app/sclN4Ig".into(), "drawings and prose"),
        ("https://sudokumaker.app/?puzzle=N4Ig".into(), "Sudoku Maker"),
        ("3x3k#1234".into(), "random seed"),
        (format!("><{}", "<".repeat(79)), "go round in a circle"),
        ("^".repeat(81), "r1c1 points out of the grid"),
    ] {
        assert!(written(&text).contains(reason), "{text}: {}", written(&text));
    }
}
