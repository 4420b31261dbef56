use super::*;

#[test]
fn clues_may_be_a_range() {
    let verdict = |range| common::run(&["validate", "--clues", range], HARD);
    assert_eq!(["21", "20..22", "21..", "..21", "22..", "17..20"].map(|range| verdict(range).code), [0, 0, 0, 0, 1, 1]);
    assert!(verdict("22..").stdout.contains("has 21 clues, not at least 22"));
}

#[test]
fn the_last_line_names_what_failed_and_how_often() {
    let verdict = common::run(&["validate"], format!("{HARD}\n{HARD}\n{THIRTY_TWO}\n")).stdout;
    assert!(verdict.ends_with("Checked 3 puzzles. 1 check failed (unique), on 1 of 3 records.\n"), "{verdict}");
}

#[test]
fn a_column_of_grids_that_goes_unchecked_is_named() {
    let verdict = printed(&["validate"], format!("question,answer,prediction\n{HARD},{HARD_SOLVED},{HARD_SOLVED}\n"));
    assert!(verdict.contains("the field \"prediction\" of <stdin> were not checked"), "{verdict}");
}

#[test]
fn colour_is_only_for_those_who_can_see_it() {
    let verdict =
        |force| common::command().args(["validate", HARD]).env("CLICOLOR_FORCE", force).env_remove("NO_COLOR").output();
    assert!(verdict("1").unwrap().stdout.starts_with(b"\x1b[32mpass"));
    assert!(verdict("").unwrap().stdout.starts_with(b"pass"));
}

#[test]
fn a_leak_fails_against_and_is_only_counted_by_compare() {
    let (folder, sibling) = (Folder::new(), format!(".{}", &HARD_SOLVED[1..]));
    let sparse = format!("puzzle,solution\n{:.<81},{HARD_SOLVED}\n", "812");
    for (train, reason) in [
        (printed(&["augment", "-n", "1"], HARD), ":1: is equivalent to "),
        (printed(&["augment", "-n", "1"], sibling), ":1: its solution is equivalent to that of "),
        (sparse, ":1: its solution is equivalent to that of "),
    ] {
        let train = folder.write("train", train);
        let done = common::run(&["validate", "--against", &train], HARD);
        assert!(done.code == 1 && done.stdout.contains("FAIL  against") && done.stdout.contains(reason), "{done:?}");
        assert!(printed(&["validate", "--compare", &train], HARD).contains("Solution grids in both: 1"));
    }
    assert!(
        printed(&["validate", "--against", &folder.write("train", dataset("easy"))], HARD).contains("pass  against")
    );
}

#[test]
fn a_reference_that_could_hide_a_leak_fails() {
    let folder = Folder::new();
    let easy = &assortment(1)[0];
    assert_eq!(
        common::run(&["validate", "--against", &folder.write("a", format!("{HARD}\n{}\n", &HARD[1..]))], easy).code,
        1
    );
    assert_eq!(common::run(&["validate", "--max-guesses", "1", "--against", &folder.write("b", HARD)], easy).code, 1);
}

#[test]
fn a_row_that_has_lost_its_solution_fails_wherever_it_is() {
    let (whole, lost) = (format!("{HARD},{HARD_SOLVED},a\n"), format!("{HARD},,a\n"));
    let quick = format!(".{},,a\n", &HARD_SOLVED[1..]);
    for rows in [whole.clone() + &lost, lost.clone() + &whole, quick.repeat(20_000) + &whole] {
        let done = common::run(&["validate"], "puzzle,solution,source\n".to_owned() + &rows);
        assert!(done.code == 1 && done.stdout.contains("has no stored solution"), "{done:?}");
    }
}

#[test]
fn a_canonical_form_is_no_stored_solution() {
    let forms = printed(&["annotate", "--add", "solution_canon"], lines(&assortment(1)[..1]));
    assert!(!printed(&["validate"], forms).contains("stored_solution"));
}

#[test]
fn no_check_passes_on_what_it_did_not_see() {
    let folder = Folder::new();
    assert_eq!(common::run(&["validate", "--against", &folder.write("empty.csv", "puzzle,solution\n")], HARD).code, 1);
    let nearly_full = format!(".{}", &HARD_SOLVED[1..]);
    let late = format!("puzzle,target\n{}{HARD},{}\n", format!("{nearly_full},\n").repeat(300), "1".repeat(81));
    assert!(common::run(&["validate"], late).stdout.contains("0 of 1 stored solution right"));
    assert!(printed(&["validate"], format!("puzzle,solution\n{HARD},{HARD_SOLVED}.0\n")).contains("1 of 1 stored"));
}

#[test]
fn a_column_of_solutions_fails_even_if_all_are_missing() {
    for table in [format!("puzzle,solution\n{HARD},\n"), format!("{{\"puzzle\":\"{HARD}\",\"answer\":null}}\n")] {
        let verdict = common::run(&["validate"], table);
        assert!(verdict.code == 1 && verdict.stdout.contains("has no stored solution"), "{verdict:?}");
    }
    assert!(printed(&["validate"], format!("{HARD}:1\n")).contains("none  stored_solution"));
}

#[test]
fn solutions_that_have_slipped_by_a_row_fail_under_any_name() {
    let puzzles = lines(&Vec::from_iter(dataset("easy").lines().take(3).map(String::from)));
    let solutions = printed(&["solve"], &puzzles);
    let rows =
        puzzles.lines().zip(solutions.lines().cycle().skip(1)).map(|(puzzle, other)| format!("{puzzle},{other}\n"));
    let verdict = common::run(&["validate"], "Rätsel,Lösung\n".to_owned() + &String::from_iter(rows));
    assert!(verdict.code == 1 && verdict.stdout.contains("0 of 3 stored"), "{verdict:?}");
    printed(&["validate"], printed(&["annotate", "--add", "class=solution_canon"], puzzles));
}

#[test]
fn the_keys_of_a_dictionary_may_be_its_puzzles() {
    for (value, code) in
        [(format!("{HARD_SOLVED:?}"), 0), (format!("\"1{}\"", &HARD_SOLVED[1..]), 1), ("11.9".into(), 0)]
    {
        let text = format!("{{{HARD:?}: {value}}}");
        assert_eq!((printed(&["convert"], &text), common::run(&["validate"], &text).code), (format!("{HARD}\n"), code));
    }
    let damaged = format!("{{{HARD:?}: 1,\n{:?}: 2}}", &HARD[1..]);
    assert_eq!(common::run(&["convert"], damaged).stdout, format!("{HARD}\ninvalid\n"));
}

#[test]
fn slipped_solutions_that_begin_in_order_are_no_canonical_forms() {
    let grids = printed(&["canon"], printed(&["solve"], lines(&assortment(6)[..6])));
    let grids = Vec::from_iter(grids.lines());
    let row = |at: usize| format!("{:.>81},{}\n", &grids[at][20..], grids[(at + 1) % 6]);
    let verdict = common::run(&["validate"], format!("puzzle,other\n{}", String::from_iter((0..6).map(row))));
    assert!(verdict.code == 1 && verdict.stdout.contains("0 of 6 stored solutions right"), "{verdict:?}");
}
