use super::*;
use std::collections::HashSet;

/// Inequivalent puzzles, five to a solution grid, each in its own disguise; then some without a unique solution.
fn sharing_grids() -> Vec<String> {
    let easy = dataset("easy");
    let mut puzzles = Vec::new();
    for (puzzle, solution) in easy.lines().zip(printed(&["solve"], &easy).lines()).take(900) {
        for (blank, _) in puzzle.match_indices('.').take(5) {
            puzzles.push(format!("{}{}{}", &puzzle[..blank], &solution[blank..=blank], &puzzle[blank + 1..]));
        }
    }
    puzzles.extend(dataset("multiple").lines().take(100).flat_map(|line| [line.into(), line.into()]));
    printed(&["augment", "-n", "1"], lines(&puzzles)).lines().map(String::from).collect()
}

fn split(folder: &Folder, input: &str, more: &[&str]) -> [String; 2] {
    let (input, pattern) = (folder.write("all.csv", input), folder.path("data-{}.csv"));
    printed(&[&["split", "--part", "train=0.8", "--part", "test=0.2", &input, "-o", &pattern], more].concat(), "");
    ["data-train.csv", "data-test.csv"].map(|name| folder.read(name))
}

fn in_both(parts: &[String; 2], measure: &str) -> usize {
    let values = |part| HashSet::<_>::from_iter(column(&printed(&["annotate", "--add", measure], part), measure));
    values(&parts[0]).intersection(&values(&parts[1])).filter(|value| !value.is_empty()).count()
}

#[test]
fn no_solution_grid_lies_on_both_sides_whatever_the_order_threads_or_shards() {
    let (folder, input) = (Folder::new(), table(&sharing_grids()));
    let parts = split(&folder, &input, &["-j", "1"]);
    assert_eq!((in_both(&parts, "solution_canon"), in_both(&parts, "canon")), (0, 0));
    let sorted = |text: &str| std::collections::BTreeSet::from_iter(text.lines().map(String::from));
    assert_eq!(sorted(&parts.concat()), sorted(&input));
    assert!((700..1200).contains(&parts[1].lines().count()));

    assert_eq!(split(&folder, &input, &["-j", "7"]), parts);
    let shards = ["0/3", "1/3", "2/3"].map(|shard| split(&folder, &input, &["--shard", shard]));
    assert_eq!([0, 1].map(|part| String::from_iter(shards.iter().map(|shard| shard[part].as_str()))), parts);
    let reversed =
        Vec::from_iter(input.lines().take(1).chain(input.lines().skip(1).collect::<Vec<_>>().into_iter().rev()));
    assert_eq!(sorted(&split(&folder, &reversed.join("\n"), &[])[1]), sorted(&parts[1]));
    assert_ne!(split(&folder, &input, &["--seed", "1"]), parts);
}

#[test]
fn by_class_asks_less_and_validate_counts_what_is_then_shared() {
    let folder = Folder::new();
    let parts = split(&folder, &table(&sharing_grids()), &["--by", "class"]);
    let grids = in_both(&parts, "solution_canon");
    assert!(in_both(&parts, "canon") == 0 && grids > 100);
    let verdict =
        common::run(&["validate", &folder.path("data-test.csv"), "--compare", &folder.path("data-train.csv")], "");
    assert!(verdict.stdout.contains(&format!("Solution grids in both: {grids}\n")), "{}", verdict.stdout);
}

#[test]
fn bad_parts_are_refused_and_leave_no_file() {
    let folder = Folder::new();
    let pattern = folder.path("{}.txt");
    for (parts, output, hint) in [
        ("a=0.5,b=0.4", pattern.as_str(), "add up to 0.9"),
        ("a=2,b=-1", &pattern, "between 0 and 1"),
        ("a=0.5,a=0.5", &pattern, "share this file"),
        ("a=0.5,b=0.5", "plain.txt", "{}"),
    ] {
        let message = refusal(&["split", "--part", parts, "-o", output], HARD);
        assert!(message.contains(hint), "{message}");
    }
    assert_eq!(folder.names(), [""; 0]);
}

/// Runs a split, and gives the rows of the parts `a` and `b` and the messages.
fn dealt(input: &str, args: &[&str]) -> ([Vec<String>; 2], String) {
    let folder = Folder::new();
    let done = common::run(&[&["split", "-o", &folder.path("{}.csv")], args].concat(), input);
    assert_eq!(done.code, 0, "{done:?}");
    (["a.csv", "b.csv"].map(|name| column(&folder.read(name), "id")), done.stderr)
}

#[test]
fn a_seed_keeps_its_split() {
    let ([a, _], _) = dealt(&table(&assortment(6)), &["--part", "a=0.4,b=0.6", "--seed", "7"]);
    assert_eq!(a.join(" "), "3 5 6 7 8 9 10 12 14 15 19 21 22");
}

#[test]
fn rows_that_share_a_stored_solution_stay_together() {
    let Some(path) = common::shared("faults/split_nonunique.csv") else { return };
    let (folder, rows) = (Folder::new(), std::fs::read_to_string(&path).unwrap());
    for seed in ["0", "1", "2"] {
        let done = common::run(&["split", "--part", "a=.5,b=.5", "--seed", seed, "-o", &folder.path("{}.csv")], &rows);
        assert!([folder.read("a.csv"), folder.read("b.csv")].contains(&rows));
        assert!(done.stderr.contains("only 1 group") && done.stderr.contains("--by class"), "{done:?}");
    }
}

#[test]
fn a_puzzle_with_several_stored_solutions_ties_them_all() {
    let mut input = "id,puzzle,solution\n".to_owned();
    for (id, puzzle) in dataset("multiple").lines().take(40).enumerate() {
        for solution in printed(&["enumerate", "--limit", "2"], puzzle).lines() {
            input += &format!("{id},{puzzle},{solution}\n{id},.{},{solution}\n", &solution[1..]);
        }
    }
    for parts in ["a=.5,b=.5", "a=80,b=rest"] {
        let ([a, b], _) = dealt(&input, &["--part", parts]);
        assert!(a.len() + b.len() == 160 && a.len() > 40 && b.len() > 40 && a.iter().all(|id| !b.contains(id)));
    }
    let folder = Folder::new();
    let args = [
        "split",
        "--part",
        "a=.5,b=.5",
        "--shard",
        "0/2",
        "-o",
        &folder.path("{}.csv"),
        &folder.write("in.csv", input),
    ];
    assert!(refusal(&args, "").contains("needs the whole file"));
}

#[test]
fn a_count_is_met_as_nearly_as_whole_classes_allow() {
    let puzzles = sharing_grids();
    let (fives, mixed) = (table(&puzzles[..1000]), table(&puzzles[3500..]));
    for (input, parts, expected) in
        [(&fives, "a=100,b=rest", 100), (&fives, "a=103,b=897", 105), (&mixed, "b=rest,a=103", 103)]
    {
        let ([a, b], messages) = dealt(input, &["--part", parts]);
        assert_eq!((a.len(), a.len() + b.len()), (expected, input.lines().count() - 1));
        assert!(b.is_sorted_by_key(|id| id.parse::<u32>().unwrap()) && !messages.contains("warning"), "{messages}");
    }
    let [a, b] = dealt(&fives, &["--part", "a=100,b=rest"])
        .0
        .map(|ids| HashSet::<u32>::from_iter(ids.iter().map(|id| id.parse::<u32>().unwrap() / 5)));
    assert!(a.is_disjoint(&b));
    assert_eq!(dealt(&fives, &["--part", "a=0.2,b=rest"]).0, dealt(&fives, &["--part", "a=0.2,b=0.8"]).0);
    let folder = Folder::new();
    for (parts, hint) in
        [("a=100,b=100", "train=rest"), ("a=2000,b=rest", "there are 1,000"), ("a=rest,b=rest", "only one")]
    {
        assert!(refusal(&["split", "--part", parts, "-o", &folder.path("{}.csv")], &fives).contains(hint), "{parts}");
    }
}

#[test]
fn the_remedy_for_a_lopsided_split_works() {
    let one_grid = (0..81).map(|cell| format!("{}.{}", &HARD_SOLVED[..cell], &HARD_SOLVED[cell + 1..]));
    let input = table(&Vec::from_iter(one_grid));
    let (_, messages) = dealt(&input, &["--part", "a=20,b=rest"]);
    assert!(messages.contains("\"a\" has 0 records, not about 20") && messages.contains("--by class"), "{messages}");
    assert_eq!(dealt(&input, &["--part", "a=20,b=rest", "--by", "class"]).0[0].len(), 20);
}
