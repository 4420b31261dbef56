use super::*;

fn kept(tests: &[&str], input: &str) -> String {
    let args = tests.iter().flat_map(|test| ["--where", test]);
    common::run(&Vec::from_iter(["select"].into_iter().chain(args)), input).stdout
}

#[test]
fn records_that_pass_are_written_as_they_were() {
    let input = table(&assortment(700)).replace('\n', "\r\n");
    let statuses = column(&printed(&["solve", "--format", "csv"], &input), "status");
    let (header, rows) = input.split_once('\n').unwrap();
    let unique = rows.split_inclusive('\n').zip(&statuses).filter(|(_, status)| *status == "unique");
    let expected = format!("{header}\n{}", String::from_iter(unique.map(|(row, _)| row)));
    let file = Folder::new();
    let args = ["select", "--where", "status = unique", &file.write("in.csv", &input)];
    assert_eq!(printed(&[&args[..], &["-j", "7"]].concat(), ""), expected);
    assert_eq!(over_shards(&args, 4), expected);
    assert_eq!(kept(&["id<0"], &input), format!("{header}\n"));
}

#[test]
fn numbers_compare_as_numbers_and_other_text_as_text() {
    let values = ["9", "10", "10.0", "-3", "", "abc", "2024-01-31", "1e3"];
    let input = "v,puzzle\n".to_owned() + &String::from_iter(values.map(|value| format!("{value},{HARD}\n")));
    for (test, expected) in [
        ("v>9", &["10", "10.0", "1e3"][..]),
        ("v=10", &["10", "10.0"]),
        ("v<=9", &["9", "-3"]),
        ("v!=10", &["9", "-3", "", "abc", "2024-01-31", "1e3"]),
        ("v=", &[""]),
        ("v>=abb", &["abc"]),
    ] {
        assert_eq!(column(&kept(&[test], &input), "v"), expected, "{test}");
    }
}

#[test]
fn grids_of_digits_are_not_rounded() {
    let other = HARD_SOLVED.replace("318452", "318425");
    let input = format!("puzzle,guess\n{HARD},{HARD_SOLVED}\n{HARD},{other}\n");
    assert_eq!(column(&kept(&[&format!("guess={other}")], &input), "guess"), [other]);
}

#[test]
fn a_field_hides_the_measure_of_its_name() {
    assert_eq!(column(&kept(&["clues=5"], &format!("puzzle,clues\n{HARD},5\n{HARD},21\n")), "clues"), ["5"]);
}

#[test]
fn capped_and_chained_tests_keep_what_the_full_measures_would() {
    let easier = Vec::from_iter(printed(&["generate", "-n", "60"], "").lines().map(String::from));
    let puzzles = [easier, assortment(1)[..2].into()].concat();
    let measured = printed(&["annotate", "--add", "er,ep,clues,grade"], lines(&puzzles));
    for tests in [
        &["er<4.2"][..],
        &["er>=4.2"],
        &["er=2.0"],
        &["er!=2.0"],
        &["er<7", "ep>1.2", "clues<25"],
        &["er>2", "er<=6.6"],
    ] {
        let expected = column(&kept(tests, &measured), "puzzle");
        assert_eq!(kept(tests, &lines(&puzzles)), lines(&expected), "{tests:?}");
    }
    assert_eq!(kept(&["grade>=hard"], &lines(&puzzles)), kept(&["er>=2.5"], &lines(&puzzles)));
}

#[test]
fn a_count_goes_as_far_as_its_test_needs() {
    let counts = |test| kept(&[test], THIRTY_TWO).lines().count();
    assert_eq!(["solutions=32", "solutions>31", "solutions>32", "solutions=2"].map(counts), [1, 1, 0, 0]);
}

#[test]
fn bad_tests_are_refused_with_what_would_do() {
    let input = table(&assortment(1));
    for (test, hint) in [
        ("statu=unique", "id, quiz, note"),
        ("statu=unique", "solution_canon"),
        ("status=uniq", "unique, multiple"),
        ("er>hard", "a number"),
        ("minimal=yes", "false, true"),
        ("er", "NAME OP VALUE"),
        ("er=>7", "NAME OP VALUE"),
        ("er<", "lacks a value"),
    ] {
        let run = common::run(&["select", "--where", test], &input);
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(hint), "{test}: {run:?}");
    }
}

#[test]
fn a_sample_is_ordered_seeded_and_even() {
    let input = table(&vec![HARD.to_owned(); 10_000]);
    let ids = |args: &[&str]| -> Vec<usize> {
        column(&printed(&[&["select"], args].concat(), &input), "id").iter().map(|id| id.parse().unwrap()).collect()
    };
    let sample = ids(&["--sample", "1000", "--seed", "1", "-j", "1"]);
    assert!(sample.len() == 1000 && sample.is_sorted_by(|one, other| one < other));
    assert_eq!(ids(&["--sample", "1000", "--seed", "1", "-j", "7"]), sample);
    assert_ne!(ids(&["--sample", "1000", "--seed", "2"]), sample);
    for tenth in 0..10 {
        assert!((60..140).contains(&sample.iter().filter(|&&id| id / 1000 == tenth).count()), "{tenth}");
    }
    assert_eq!(ids(&["--sample", "99", "--where", "id<3"]), [0, 1, 2]);
    assert!(ids(&["--sample", "0"]).is_empty());
}
