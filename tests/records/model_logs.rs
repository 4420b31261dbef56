//! What evaluation harnesses and the APIs of language models write.

use super::*;
use common::run;
use serde_json::{Value, json};

fn spelt(grid: &str, cell: fn(char) -> String, between: &str, row_end: &str) -> String {
    let row = |row: usize| Vec::from_iter(grid[9 * row..][..9].chars().map(cell)).join(between);
    Vec::from_iter((0..9).map(row)).join(row_end)
}

fn in_markup(grid: &str) -> [String; 2] {
    let array = spelt(grid, String::from, " & ", " \\\\ \\hline\n");
    let latex = format!("$$\\boxed{{\\begin{{array}}{{ccc|ccc|ccc}}{array}\\end{{array}}}}$$");
    [latex, spelt(grid, |cell| if cell < '5' { format!("**{cell}**") } else { cell.into() }, " ", "\n")]
}

fn solved(rows: impl AsRef<[u8]>) -> String {
    column(&printed(&["score"], rows), "solved").remove(0)
}

fn with_response(response: Value) -> String {
    format!("{}\n", json!({"puzzle": HARD, "solution": HARD_SOLVED, "response": response}))
}

#[test]
fn a_list_of_replies_is_a_field_of_its_record() {
    let solutions = printed(&["solve"], format!("{HARD}\n{THIRTY_TWO}\n"));
    let row = |(puzzle, solution)| {
        format!("{}\n", json!({"doc": {"puzzle": puzzle, "solution": solution}, "resps": [[HARD_SOLVED]]}))
    };
    let log = String::from_iter([HARD, THIRTY_TWO].into_iter().zip(solutions.lines()).map(row));
    assert_eq!(printed(&["convert"], &log), format!("{HARD}\n{THIRTY_TWO}\n"));
    assert_eq!(solved(&log), "1");
}

#[test]
fn thinking_earns_nothing_and_costs_nothing() {
    let shapes: [fn(&str, &str) -> Value; 3] = [
        |thought, said| json!({"choices": [{"message": {"content": said, "reasoning_content": thought}}]}),
        |thought, said| json!({"content": [{"type": "thinking", "thinking": thought}, {"type": "text", "text": said}]}),
        |thought, said| json!({"content": {"parts": [{"text": thought, "thought": true}, {"text": said}]}}),
    ];
    for shape in shapes {
        assert_eq!(solved(with_response(shape(HARD_SOLVED, "I cannot."))), "0");
        assert_eq!(solved(with_response(shape(&HARD_SOLVED.replace('1', "2"), HARD_SOLVED))), "1");
    }
}

#[test]
fn a_stored_answer_is_checked_in_any_markup() {
    let chat = |answer: &String| {
        let says = |role, text| json!({"role": role, "content": text});
        json!({"messages": [says("user", &format!("Solve this: {HARD}")), says("assistant", answer)]}).to_string()
    };
    for right in in_markup(HARD_SOLVED) {
        assert!(printed(&["validate"], chat(&right)).contains("1 of 1 stored solution right"), "{right}");
    }
    let wrong = HARD_SOLVED.replace('1', "2");
    for wrong in in_markup(&wrong).into_iter().chain([spelt(&wrong, |cell| format!("<td>{cell}</td>"), "", "<tr>")]) {
        assert_eq!(run(&["validate"], chat(&wrong)).code, 1, "{wrong}");
    }
}

#[test]
fn augment_transforms_a_grid_or_refuses_it() {
    let [latex, bold] = in_markup(HARD_SOLVED);
    let rows = spelt(HARD_SOLVED, String::from, " ", "\n");
    let thought = format!("<think>Row 1 is 8 0 0 0 0 0 0 0 0.</think>\n<answer>{rows}</answer>");
    for response in [json!(latex), json!(bold), json!(thought), json!([HARD_SOLVED, HARD_SOLVED])] {
        for format in ["text", "csv"] {
            let copies = printed(&["augment", "-n", "3", "--format", format], with_response(response.clone()));
            assert_eq!(solved(&copies), "3", "{copies}");
        }
    }
    let digits = || HARD_SOLVED.bytes().map(|digit| i32::from(digit - b'0'));
    let are_given = || HARD.bytes().map(|cell| cell != b'.');
    let labels = digits().zip(are_given()).map(|(digit, is_given)| if is_given { -100 } else { digit });
    for (field, cause) in [
        (json!(spelt(HARD_SOLVED, |cell| format!("<td>{cell}</td>"), "", "\n")), "cannot be rewritten"),
        (Value::from_iter(are_given()), "a value for each cell"),
        (Value::from_iter(labels), "a value for each cell"),
        (Value::from_iter(digits().map(|digit| digit - 1)), "count from 0"),
        (Value::from_iter(digits().map(|digit| digit + 1)), "or from 2"),
        (Value::from_iter(digits().flat_map(|digit| (1..=9).map(move |it| u8::from(it == digit)))), "each cell"),
        (json!(format!("{HARD}{HARD_SOLVED}")), "cannot be rewritten"),
    ] {
        assert!(refusal(&["augment", "-n", "1"], with_response(field)).contains(cause), "{cause}");
    }
}

#[test]
fn a_copy_of_the_key_is_no_prediction() {
    let (folder, truth) = (Folder::new(), format!("puzzle,solution\n{HARD},{HARD_SOLVED}\n"));
    for copy in [
        truth.clone(),
        format!("puzzle,solution,llama\n{HARD},{HARD_SOLVED},\n"),
        format!("puzzle,solution,error\n{HARD},{HARD_SOLVED},timed out\n"),
    ] {
        assert!(refusal(&["score", "--predictions", &folder.write("p.csv", copy)], &truth).contains("answer key"));
    }
    let report = folder.write("p.csv", printed(&["solve", "--format", "csv"], &truth));
    assert!(printed(&["score", "--predictions", &report], &truth).contains("all,1,1,"));
}

#[test]
fn an_attempt_with_blanks_does_not_pass_for_the_puzzle() {
    let attempt = format!("{:.<81}", &HARD_SOLVED[..70]);
    let row = |name: &str| json!({"prompt": format!("Solve this: {HARD}"), name: attempt}).to_string();
    assert_eq!(printed(&["convert"], row("extracted")), format!("{HARD}\n"));
    assert!(refusal(&["convert"], row("llama")).contains("any of the columns llama, prompt"));
}

#[test]
fn arrays_as_numpy_prints_them_are_grids() {
    let zeros = HARD.replace('.', "0");
    let arrays = format!("[array([{}], dtype=int8)]", spelt(&zeros, String::from, ", ", "]) array(["));
    let scalars = format!("[{}]", spelt(&zeros, |cell| format!("np.int64({cell})"), ", ", ", "));
    for field in [arrays.replacen(") ", ")\n ", 4), scalars] {
        let table = format!("puzzle,grade\n{}", format!("\"{field}\",easy\n").repeat(3));
        assert_eq!(printed(&["convert"], table), format!("{HARD}\n").repeat(3));
    }
}

#[test]
fn a_mask_is_no_larger_puzzle() {
    for name in ["puzzle", "x"] {
        let mask = Vec::from_iter((0..256).map(|place| u8::from(place < 163)));
        let rows = format!("{}\n", json!({name: HARD, "attention_mask": mask})).repeat(2);
        assert_eq!(printed(&["convert"], rows), format!("{HARD}\n").repeat(2));
    }
}

#[test]
fn no_puzzle_hides_in_a_list() {
    let items = json!([{"puzzle": HARD, "solution": HARD_SOLVED}, {"puzzle": THIRTY_TWO}]).to_string();
    let verdict = run(&["validate"], format!("id,items\n1,\"{}\"\n", items.replace('"', "\"\"")));
    assert!(verdict.code == 1 && verdict.stdout.contains("a list of 2 puzzles"), "{verdict:?}");
    let keyed = json!({HARD: [HARD_SOLVED], THIRTY_TWO: [HARD_SOLVED]}).to_string();
    assert_eq!(printed(&["convert"], keyed), format!("{HARD}\n{THIRTY_TWO}\n"));
}

#[test]
fn grids_that_a_check_passes_over_are_named() {
    let says = |role, grid| json!({"role": role, "content": format!("Here is one: {grid}")});
    let chat = json!({"messages": [says("user", HARD), says("assistant", HARD_SOLVED), says("user", HARD), says("assistant", HARD_SOLVED)]});
    let nested = json!({"answer": HARD_SOLVED, "meta": {"puzzle": HARD, "copy": HARD_SOLVED}});
    for (row, name) in [(chat, "messages.user"), (nested, "meta.copy")] {
        let verdict = printed(&["validate"], row.to_string());
        assert!(verdict.contains(name) && verdict.contains("went unchecked"), "{verdict}");
    }
}

#[test]
fn augment_copies_what_is_only_as_long_as_a_grid() {
    let row = json!({"puzzle": "1.3..4.22.4..3.1", "seconds": 0.82802017447447, "micros": 1_700_000_012_345_678_u64,
        "run": "2024-03-12_14-20", "ratings": [1, 1, 2, 4, 3, 3, 3, 1, 2, 2, 4, 4, 1, 3, 2, 2], "passed": Vec::from_iter((0..16).map(|attempt| attempt % 3 == 0)),
        "tokens": Vec::from_iter(500..516)});
    for format in ["text", "json"] {
        let copy = printed(&["augment", "-n", "1", "--format", format], format!("{row}\n{row}\n"));
        let rest = row.to_string().split_once(",\"seconds").unwrap().1.to_owned();
        assert_eq!(copy.matches(&rest).count(), 2, "{copy}");
    }
}

#[test]
fn ordinary_words_state_no_rule() {
    let count = |name: &str, value: Value| {
        run(&["count"], json!({"puzzle": format!("{:.<16}", 1), name: value}).to_string()).stdout
    };
    for (name, value) in [
        ("task", json!("Solve this sudoku, even if it is hard")),
        ("task", json!("arrow_format_eval")),
        ("task", json!("even_split")),
        ("symmetry", json!({"type": "diagonal", "diagonal": true})),
        ("diagonal", json!("NA")),
        ("diagonal", json!("FALSCH")),
    ] {
        assert_eq!(count(name, value), "72\n", "{name}");
    }
    assert_eq!(count("diagonal", json!("WAHR")), "12\n");
    assert_eq!(count("description", json!("A hard arrow sudoku")), "invalid\n");
}

#[test]
fn a_leak_is_found_wherever_the_training_set_has_the_puzzle() {
    let says = |role, grid| json!({"role": role, "content": format!("Here is one: {grid}")});
    let folder = Folder::new();
    for row in [
        json!({"messages": [says("user", THIRTY_TWO), says("user", HARD)]}),
        json!({"puzzle": HARD, "bonus": THIRTY_TWO}),
        json!({"prompt": format!("Example: {THIRTY_TWO}\nNow solve: {HARD}"), "answer": HARD_SOLVED}),
    ] {
        let train = folder.write("train.jsonl", format!("{row}\n"));
        let verdict = run(&["validate", "--against", &train], THIRTY_TWO);
        assert!(verdict.code == 1 && verdict.stdout.contains("FAIL  against"), "{verdict:?}");
        assert_eq!(printed(&["dedup", "--against", &train], THIRTY_TWO), "");
        printed(&["validate", "--against", &train], &assortment(1)[0]);
    }
}

#[test]
fn a_weak_model_keeps_its_score_through_augment() {
    let rows = ["1111222233331111", "1234341221434321", "4444333322224444", "1212121212121212"];
    for name in ["prediction", "llama"] {
        let rows = rows.map(|guess| format!("=\"1030040220400301\",{guess},1234341221434321\n")).concat();
        let table = format!("puzzle,{name},solution\n{rows}");
        let score = |table: &str| printed(&["score", "--prediction", name], table);
        assert_eq!(score(&printed(&["augment", "-n", "1"], &table)), score(&table));
    }
}

#[test]
fn a_prediction_is_never_a_region_map() {
    let table = printed(&["score"], "puzzle,prediction\n1.3..4.22.4..3.1,1111222233334444\n");
    assert_eq!([column(&table, "puzzles"), column(&table, "blank_cells")], [["1"], ["8"]]);
}
