use super::*;

fn augmented(input: &str, more: &[&str]) -> String {
    printed(&[&["augment", "-n", "6", "--seed", "1"], more].concat(), input)
}

/// Runs `check` on the copies of a CSV table, as each format holds them.
fn in_every_format(table: &str, check: impl Fn(&str)) {
    let folder = Folder::new();
    check(&augmented(table, &[]));
    check(&augmented(table, &["--format", "csv"]));
    let binary = if cfg!(feature = "tables") { &["parquet", "arrow"][..] } else { &[] };
    for ending in ["tsv", "jsonl", "json"].iter().chain(binary) {
        let [few, many] = ["few", "many"].map(|name| folder.path(&format!("{name}.{ending}")));
        printed(&["convert", "-o", &few], table);
        augmented("", &[&few, "-o", &many]);
        check(&printed(&["convert", "--format", "csv", &many], ""));
    }
}

#[test]
fn every_column_of_grids_is_transformed_alike() {
    let (wrong, half) = (HARD_SOLVED.replacen("812", "821", 1), format!("{}{}", &HARD_SOLVED[..27], &HARD[27..]));
    let mask = HARD.replace(|cell| cell != '.', "1").replace('.', "0");
    let table = format!(
        "puzzle,guess,truth,attempt,reply,mask\n{HARD},{wrong},{HARD_SOLVED},{half},It is {HARD_SOLVED}!,{mask}\n"
    );
    in_every_format(&table, |copies| {
        let puzzles = column(copies, "puzzle");
        assert!(puzzles.len() == 6 && !puzzles.contains(&HARD.into()));
        assert_eq!(lines(&column(copies, "truth")), printed(&["solve"], lines(&puzzles)));
        for (name, expected) in
            [("guess", "all,6,0,360,348,0,0"), ("attempt", "all,6,0,360,126,0,0"), ("reply", "all,6,6,")]
        {
            assert!(printed(&["score", "--prediction", name], copies).contains(expected), "{name}: {copies}");
        }
        let masks = puzzles.iter().map(|puzzle| puzzle.replace(|cell| cell != '.', "1").replace('.', "0"));
        assert_eq!(column(copies, "mask"), Vec::from_iter(masks));
    });
}

#[test]
fn the_faulty_files_are_transformed_whole() {
    let Some(faults) = common::shared("faults") else { return };
    let copies = |name: &str| augmented(&std::fs::read_to_string(faults.join(name)).unwrap(), &[]);
    let solutions = |copies: &str| printed(&["solve"], copies);
    let (first, second) = (copies("aug_pred.csv"), copies("aug2.csv"));
    assert_eq!(
        ["solution", "prediction"].map(|name| lines(&column(&first, name))),
        [solutions(&first), solutions(&first)]
    );
    assert_eq!(lines(&column(&second, "truth")), solutions(&second));
    let changed = |copies: &str| {
        column(&printed(&["score", "--prediction", "guess"], copies), "changed_givens")[0].parse::<u32>().unwrap()
    };
    assert_eq!(changed(&second), 6 * changed(&std::fs::read_to_string(faults.join("aug2.csv")).unwrap()));
}

#[test]
fn no_measure_goes_stale() {
    let names =
        "er,ep,ed,technique,grade,clues,canon,solution_canon,grid_canon,pattern_canon,expansion,solution,minimal,depth";
    let table = printed(&["annotate", "--add", names], UNSTEADY);
    in_every_format(&table, |copies| {
        let fresh = printed(&["annotate", "--add", names], lines(&column(copies, "puzzle")));
        names.split(',').for_each(|name| assert_eq!(column(copies, name), column(&fresh, name), "{name}"));
        assert!(column(copies, "er").iter().any(|rating| *rating != column(&table, "er")[0]), "choose another puzzle");
    });
}

/// Its equivalents do not all have its rating.
const UNSTEADY: &str = "9.....56.........4...2.38..2....1..5.35.....11.9...62.4.76........1...7..8.93....";

#[test]
fn a_label_that_only_has_the_name_of_a_measure_is_copied() {
    let copies = augmented(&format!("puzzle,grade,er\n{UNSTEADY},expert,99\n"), &[]);
    assert_eq!([column(&copies, "grade"), column(&copies, "er")], [["expert"; 6], ["99"; 6]]);
}

#[test]
fn a_prompt_keeps_its_words() {
    let rows = |grid: &str| {
        Vec::from_iter(grid.as_bytes().chunks(9).map(|row| String::from_utf8_lossy(row).into_owned())).join("\n")
    };
    let table =
        format!("prompt,answer\n\"Solve this:\n{}\nThank you.\",\"Here it is:\n{}\"\n", rows(HARD), rows(HARD_SOLVED));
    in_every_format(&table, |copies| {
        let prompts = column(copies, "prompt");
        assert!(
            prompts
                .iter()
                .all(|it| it.starts_with("Solve this:\n") && it.ends_with("\nThank you.") && !it.contains(&rows(HARD)))
        );
        assert!(printed(&["validate"], copies).contains("pass  stored_solution  6 of 6"), "{copies}");
    });
}

#[test]
fn lines_keep_their_blank_and_their_end() {
    let copies = augmented(&format!("{}\r\n", HARD.replace('.', "0")), &[]);
    assert!(copies.split_inclusive('\n').all(|line| line.len() == 83 && line.matches('0').count() == 60));
    assert_eq!(printed(&["dedup"], copies).lines().count(), 1);
}
