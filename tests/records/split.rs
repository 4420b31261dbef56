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
        common::run(&["validate", &folder.path("data-test.csv"), "--against", &folder.path("data-train.csv")], "");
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
