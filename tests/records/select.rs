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

fn values_kept(name: &str, values: &[&str], test: &str) -> (i32, String) {
    let input =
        format!("{name},puzzle\n") + &String::from_iter(values.iter().map(|value| format!("\"{value}\",{HARD}\n")));
    let done = common::run(&["select", "--where", test], input);
    (done.code, if done.code == 2 { done.stdout } else { column(&done.stdout, name).join(" ") })
}

#[test]
fn ranges_lists_and_joined_tests_keep_what_they_say() {
    for (test, expected) in [
        ("er>=3 and er<4", "3 3.8"),
        ("er > 2 AND er != 3.8 and clues=21", "3 4.0 10"),
        ("er=3..4", "3 3.8 4.0"),
        ("er=..3", "2 3"),
        ("er=4..", "4.0 10"),
        ("er!=3..4", "2 10 "),
        ("er=2, 10", "2 10"),
        ("er=2,3.5..4", "2 3.8 4.0"),
        ("er= and clues>1", ""),
    ] {
        assert_eq!(values_kept("er", &["2", "3", "3.8", "4.0", "10", ""], test), (0, expected.into()), "{test}");
    }
    let sources = ["a,b", "a", "b and c", "1..2"];
    for (test, expected) in
        [("by=a,b", "a"), ("by='a,b'", "a,b"), ("by=\"b and c\",a", "a b and c"), ("by='1..2'", "1..2")]
    {
        assert_eq!(values_kept("by", &sources, test), (0, expected.into()), "{test}");
    }
    assert_eq!(kept(&[&format!("puzzle={HARD}")], &format!("{THIRTY_TWO}\n{HARD}\n")), format!("{HARD}\n"));
    let counted = |test| kept(&[test], &format!("{THIRTY_TWO}\n{HARD}\n")).lines().count();
    assert_eq!(["solutions=1,32", "solutions=2..31", "clues=20..26"].map(counted), [2, 0, 2]);
}

#[test]
fn what_cannot_be_parsed_is_refused() {
    let tests = "er>3 or er<2;er>=3 && er<4;er>=3, er<4;er>=3 er<4;3<er<4;er>3 and;er=4..3;er=3...4;er=3-4;er>3,5;er=3,;\
        er>3..4;er=(2,3);er=2|3;er>=3x;er='3;er=..;er=2..hard;not er>3";
    for test in tests.split(';') {
        assert_eq!(values_kept("er", &["2", "3"], test), (2, String::new()), "{test}");
        assert_eq!(common::run(&["select", "--where", test], HARD).code, 2, "{test}");
    }
}

#[test]
fn stored_grades_and_techniques_compare_in_their_own_order_and_any_case() {
    let grades = ["Easy", "medium", "HARD", "diabolical", ""];
    for name in ["grade", "difficulty"] {
        for (test, expected) in
            [(">=hard", "HARD diabolical"), ("=EASY,Hard", "Easy HARD"), ("=medium..hard", "medium HARD")]
        {
            assert_eq!(values_kept(name, &grades, &format!("{name}{test}")), (0, expected.into()), "{name}{test}");
        }
        assert_eq!(values_kept(name, &grades, &format!("{name}>=expert")).0, 2);
    }
    assert_eq!(values_kept("grade", &grades, "grade=hrad").0, 2);
    assert_eq!(values_kept("technique", &["X-Wing", "pointing", "Nishio"], "technique<x-wing"), (0, "pointing".into()));
    assert_eq!(values_kept("minimal", &["True", "False"], "minimal=true"), (0, "True".into()));
}

#[test]
fn a_value_that_cannot_be_decided_is_a_fault_and_not_a_lost_row() {
    assert_eq!(values_kept("grade", &["hard", "expert"], "grade>=hard"), (1, "hard".into()));
    assert_eq!(values_kept("grade", &["hard", "expert"], "grade=expert"), (0, "expert".into()));
    assert_eq!(values_kept("er", &["3", "2,500"], "er>2"), (1, "3".into()));
    assert_eq!(values_kept("er", &["3", "1,5"], "er>2"), (0, "3".into()));
    assert_eq!(values_kept("er", &["3", "NA"], "er>2"), (0, "3".into()));
    for (test, expected) in [("n>=2", (0, "2+ >7.0")), ("n=2", (1, "")), ("n<2", (0, "1")), ("n<=7", (1, "1"))] {
        assert_eq!(values_kept("n", &["1", "2+", ">7.0"], test), (expected.0, expected.1.into()), "{test}");
    }
    assert_eq!(printed(&["select", "--limit", "2", "--where", "solutions=2"], THIRTY_TWO), "");
}

/// Rows with an id, and a level that is rarer the higher it is.
fn levelled() -> (Vec<u32>, String) {
    let mut random = fastrand::Rng::with_seed(1);
    let levels = Vec::from_iter((0..9000).map(|_| random.u32(1..).trailing_zeros()));
    let rows = levels.iter().enumerate().map(|(id, level)| format!("{id},{level},{HARD}\n"));
    (levels.clone(), "id,level,puzzle\n".to_owned() + &String::from_iter(rows))
}

fn ids(args: &[&str], input: &str) -> Vec<usize> {
    column(&printed(&[&["select"], args].concat(), input), "id").iter().map(|id| id.parse().unwrap()).collect()
}

#[test]
fn a_sample_by_a_name_has_so_many_for_each_value() {
    let (levels, input) = levelled();
    let sample = ids(&["--sample", "50", "--by", "level", "-j", "1"], &input);
    assert!(sample.is_sorted_by(|one, other| one < other));
    assert_eq!(ids(&["--sample", "50", "--by", "level", "-j", "5"], &input), sample);
    for level in 0..32 {
        let all = levels.iter().filter(|&&it| it == level).count();
        assert_eq!(sample.iter().filter(|&&id| levels[id] == level).count(), all.min(50), "{level}");
    }
    assert!((12..38).contains(&sample.iter().filter(|&&id| levels[id] == 0 && id < 4500).count()));
    assert_eq!(printed(&["select", "--sample", "2", "--by", "status"], lines(&assortment(5))).lines().count(), 6);
}

#[test]
fn the_top_is_what_a_stable_sort_puts_first() {
    let (levels, input) = levelled();
    let mut sorted = Vec::from_iter(0..levels.len());
    sorted.sort_by_key(|&id| std::cmp::Reverse(levels[id]));
    for size in [0, 1, 100, 5000, 10_000] {
        assert_eq!(ids(&["--top", &size.to_string(), "--by", "level"], &input), sorted[..size.min(9000)]);
    }
    let graded = format!("id,grade,puzzle\n0,medium,{HARD}\n1,,{HARD}\n2,Diabolical,{HARD}\n3,hard,{HARD}\n");
    assert_eq!(ids(&["--top", "9", "--by", "grade"], &graded), [2, 3, 0]);
    assert_eq!(
        printed(&["select", "--top", "1", "--by", "clues"], format!("{HARD}\n{THIRTY_TWO}\n")).trim(),
        THIRTY_TWO
    );
}

#[test]
fn a_time_compares_alike_in_every_spelling() {
    let times = ["2024-01-10", "2024-01-10T00:00:00", "2024-01-10 00:00:00.000", "2024-01-10T00:00:10Z", "2024-01-11"];
    let table = format!("puzzle,day\n{}", String::from_iter(times.map(|time| format!("{HARD},{time}\n"))));
    let kept = |test| column(&printed(&["select", "--where", test], &table), "day");
    assert_eq!(kept("day=2024-01-10"), times[..3]);
    assert_eq!(kept("day='2024-01-10'"), times[..1]);
    assert_eq!(kept("day<=2024-01-10"), times[..3]);
    assert_eq!(kept("day>2024-01-10T00:00:01"), times[3..]);
}
