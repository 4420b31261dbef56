use super::*;

const HEADER: &str = "group,puzzles,solved,blank_cells,right_cells,changed_givens,unreadable\n";

/// Right; two blanks wrong; one given changed; cut short; left as the puzzle.
fn guesses() -> [String; 5] {
    let swapped = HARD_SOLVED.replacen("812", "821", 1);
    [HARD_SOLVED.into(), swapped, HARD_SOLVED.replacen('8', "9", 1), HARD_SOLVED[1..].into(), HARD.into()]
}

#[test]
fn cells_are_counted_with_or_without_stored_solutions() {
    let expected = format!("{HEADER}all,5,1,300,178,1,1\n9,2,1,120,118,0,0\n10,3,0,180,60,1,1\n");
    for (name, solution) in [("", ""), (",solution", &format!(",{HARD_SOLVED}"))] {
        let rows = guesses()
            .into_iter()
            .zip([9, 9, 10, 10, 10])
            .map(|(guess, level)| format!("{HARD},{guess},{level}{solution}\n"));
        let table = format!("puzzle,guess,level{name}\n{}", String::from_iter(rows));
        assert_eq!(printed(&["score", "--prediction", "guess", "--by", "level"], &table), expected);
        assert!(
            printed(&["score", "--prediction", "guess", "--by", "clues"], &table).ends_with("\n21,5,1,300,178,1,1\n")
        );
        assert!(refusal(&["score", "--prediction", "gues"], &table).contains("puzzle, guess, level"));
    }
}

#[test]
fn any_solution_is_right() {
    let all = printed(&["enumerate"], THIRTY_TWO);
    let rows = all.lines().map(|guess| format!("{THIRTY_TWO},{},{guess}\n", &all[..81]));
    let scores =
        printed(&["score", "--prediction", "guess"], format!("puzzle,solution,guess\n{}", String::from_iter(rows)));
    assert_eq!(column(&scores, "solved"), ["32"]);
    assert_eq!(column(&scores, "right_cells"), column(&scores, "blank_cells"));
}

#[test]
fn a_file_of_predictions_must_have_one_for_each_puzzle() {
    let folder = Folder::new();
    let args = ["score", "--predictions", &folder.write("guesses.txt", lines(&guesses()))];
    assert_eq!(printed(&args, format!("{HARD}\n").repeat(5)), format!("{HEADER}all,5,1,300,178,1,1\n"));
    assert!(refusal(&args, format!("{HARD}\n").repeat(6)).contains("ends after 5 predictions"));
    assert!(refusal(&args, format!("{HARD}\n").repeat(4)).contains("more predictions than the 4"));
}
