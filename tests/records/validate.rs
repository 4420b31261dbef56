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
