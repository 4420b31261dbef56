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

fn counts(args: &[&str], input: &str) -> String {
    printed(&[&["score"], args].concat(), input).lines().nth(1).unwrap().into()
}

#[test]
fn the_key_is_never_taken_for_the_prediction() {
    let Some(faults) = common::shared("faults") else { return };
    let [preds, truth, models] =
        ["preds.csv", "truth.csv", "four_models.csv"].map(|it| faults.join(it).display().to_string());
    assert!(counts(&["--predictions", &preds, &truth], "").starts_with("all,2,0,"));
    assert!(counts(&[&preds], "").starts_with("all,2,0,"));
    assert!(counts(&["--predictions", &preds, "--prediction", "solution", &truth], "").starts_with("all,2,2,"));
    assert!(counts(&["--prediction", "model_a", &models], "").starts_with("all,2,2,"));
    assert!(refusal(&["score", "--predictions", &models, &truth], "").contains("model_a, model_b"));
    assert!(refusal(&["score", "--predictions", &truth, &truth], "").contains("answer key"));
    assert!(refusal(&["score", &truth], "").contains("--prediction"));
}

#[test]
fn a_model_that_solved_nothing_gets_no_marks_from_the_key_beside_it() {
    let (folder, truth) = (Folder::new(), format!("puzzle,solution\n{HARD},{HARD_SOLVED}\n"));
    let file =
        |name: &str| folder.write("p.csv", format!("puzzle,solution,{name}\n{HARD},{HARD_SOLVED},I cannot do this.\n"));
    assert_eq!(counts(&["--predictions", &file("response")], &truth), "all,1,0,60,0,0,1");
    assert!(refusal(&["score", "--predictions", &file("llama")], &truth).contains("\"llama\" may hold replies"));
    let solved = folder.path("solved.csv");
    printed(&["solve", "-o", &solved], &truth);
    assert_eq!(counts(&["--predictions", &solved], &truth), "all,1,1,60,60,0,0");
}

#[test]
fn predictions_for_other_puzzles_or_of_two_models_are_refused() {
    let folder = Folder::new();
    let shuffled = folder.write("p.csv", format!("puzzle,guess\n{THIRTY_TWO},{HARD_SOLVED}\n{HARD},{HARD_SOLVED}\n"));
    assert!(refusal(&["score", "--predictions", &shuffled], format!("{HARD}\n{THIRTY_TWO}\n")).contains("p.csv:2: "));
    let two = folder.write("q.csv", format!("small,large\n{},{HARD_SOLVED}\n", guesses()[1]));
    assert!(refusal(&["score", "--predictions", &two], HARD).contains("--prediction"));
    let solved = |name| counts(&["--predictions", &two, "--prediction", name], HARD);
    assert_eq!(["small", "large"].map(solved), ["all,1,0,60,58,0,0", "all,1,1,60,60,0,0"]);
}

#[test]
fn a_stored_solution_that_is_none_earns_nothing() {
    let wrong = &guesses()[1];
    let done =
        common::run(&["score", "--prediction", "guess"], format!("puzzle,solution,guess\n{HARD},{wrong},{wrong}\n"));
    assert_eq!(done.stdout, format!("{HEADER}all,1,0,60,58,0,0\n"));
    assert!(done.stderr.contains(":2: warning: the stored solution is wrong"), "{done:?}");
}

#[test]
fn replies_in_words_are_scored_and_reported_one_by_one() {
    let Some(path) = common::shared("faults/replies.jsonl") else { return };
    let (folder, path) = (Folder::new(), path.display().to_string());
    let replies = std::fs::read_to_string(&path).unwrap();
    let alone = replies.lines().map(|line| format!("{{{}\n", &line[line.find("\"response\"").unwrap()..]));
    let (alone, report) = (folder.write("alone.jsonl", String::from_iter(alone)), folder.path("report.csv"));
    for source in [&["--prediction", "response"][..], &["--predictions", &alone], &[]] {
        assert!(counts(&[source, &[&path, "--report", &report]].concat(), "").starts_with("all,20,15,"), "{source:?}");
        let report = folder.read("report.csv");
        let header = "puzzle,kind,response,predicted,solved,blank_cells,right_cells,changed_givens,unreadable\n";
        assert!(report.starts_with(header), "{report}");
        assert_eq!(column(&report, "solved"), [&["true"; 15][..], &["false"; 5]].concat());
        assert_eq!(column(&report, "unreadable"), [&["false"; 17][..], &["true"; 3]].concat());
        assert_eq!(
            lines(&column(&report, "predicted")[..15]),
            lines(&printed(&["solve", &path], "").lines().take(15).map(Into::into).collect::<Vec<_>>())
        );
    }
}

#[test]
fn a_report_keeps_a_field_that_has_the_name_of_one_of_its_columns() {
    let input = format!("{{\"puzzle\": \"{HARD}\", \"predicted\": {HARD_SOLVED}}}\n");
    let report = printed(&["score", "--prediction", "predicted", "--report", "-", "-o", "/dev/null"], input);
    assert_eq!([column(&report, "score_predicted"), column(&report, "solved")], [[HARD_SOLVED], ["true"]]);
}

#[test]
fn a_key_inside_a_struct_or_a_training_set_earns_nothing() {
    let row = |rest: serde_json::Value| {
        let mut row = serde_json::json!({"puzzle": HARD});
        row.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
        row.to_string()
    };
    let says = |role, text| serde_json::json!({"role": role, "content": text});
    let beside_key = row(serde_json::json!({"response": {"text": "No idea.", "ground_truth": HARD_SOLVED}}));
    let turns = [says("assistant", HARD_SOLVED), says("user", "Again."), says("assistant", "No idea.")];
    let chat = row(serde_json::json!({"messages": turns}));
    assert_eq!(counts(&[], &beside_key), "all,1,0,60,0,0,1");
    assert_eq!(counts(&["--prediction", "response.ground_truth"], &beside_key), "all,1,1,60,60,0,0");
    assert_eq!(counts(&["--prediction", "messages"], &chat), "all,1,0,60,0,0,1");
    assert_eq!(counts(&[], &row(serde_json::json!({"response": {"solution": HARD_SOLVED}}))), "all,1,1,60,60,0,0");
    for key in [serde_json::json!({"output": HARD_SOLVED}), serde_json::json!({"reward_model": {"gt": HARD_SOLVED}})] {
        assert!(refusal(&["score"], row(key)).contains("--prediction"));
    }
    let folder = Folder::new();
    let silent = folder.write("p.json", r#"[{"id": 1, "response": "No idea."}]"#);
    assert_eq!(counts(&["--predictions", &silent], HARD), "all,1,0,60,0,0,1");
}

#[test]
fn a_key_is_known_by_its_name_with_or_without_the_puzzles() {
    let folder = Folder::new();
    let run = |table: String| common::run(&["score", "--predictions", &folder.write("p", table)], HARD);
    for header in ["gold,llm", "solution,llm", "target,llm"] {
        assert!(run(format!("{header}\n{HARD_SOLVED},no idea\n")).stderr.contains("answer key"), "{header}");
    }
    assert!(run(format!("puzzle,expected,llm\n{HARD},{HARD_SOLVED},\n")).stderr.contains("answer key"));
    assert!(run(format!("target,completion\n{HARD_SOLVED},no idea\n")).stdout.ends_with("all,1,0,60,0,0,1\n"));
    assert!(run(format!("puzzle,y_true,y_hat\n{HARD},{HARD_SOLVED},{HARD}\n")).stdout.contains("all,1,0,"));
    let doc = serde_json::json!({"puzzle": HARD, "solution": HARD_SOLVED});
    let row = |replies: &str| serde_json::json!({"doc": doc, "target": HARD_SOLVED, replies: [["Sorry."]]}).to_string();
    assert_eq!([run(row("llm")).code, common::run(&["score"], row("llm")).code], [2, 2]);
    assert_eq!(counts(&[], &row("resps")), "all,1,0,60,0,0,1");
}

#[test]
fn predictions_whose_ids_are_in_another_order_are_refused() {
    let (folder, truth) = (Folder::new(), format!("id,puzzle\n1,{HARD}\n2,{THIRTY_TWO}\n"));
    let file = |[a, b]: [u8; 2]| folder.write("p.csv", format!("id,guess\n{a},{HARD_SOLVED}\n{b},{HARD_SOLVED}\n"));
    assert!(refusal(&["score", "--predictions", &file([2, 1])], &truth).contains("another order"));
    assert!(counts(&["--predictions", &file([0, 1])], &truth).starts_with("all,2,1,"));
}

#[test]
fn every_id_is_compared() {
    let table = |name: &str, grid: &str, id: &dyn Fn(usize) -> usize| {
        format!("id,{name}\n{}", String::from_iter((0..9000).map(|row| format!("{},{grid}\n", id(row)))))
    };
    let (folder, truth) = (Folder::new(), table("puzzle", "12343412214343..", &|row| row));
    let file = |id: &dyn Fn(usize) -> usize| folder.write("p.csv", table("guess", "1234341221434321", id));
    let refused = |id: &dyn Fn(usize) -> usize| refusal(&["score", "--predictions", &file(id)], &truth);
    assert!(
        refused(&|row| row ^ usize::from(row >= 8998)).contains("p.csv:9000: its field \"id\" is in another order")
    );
    assert!(refused(&|row| 8999 - row).contains("p.csv:2: its field"));
    assert!(refused(&|row| row.min(8998)).contains("p.csv:9001: its field"));
    assert!(counts(&["--predictions", &file(&|row| row + 1)], &truth).starts_with("all,9000,9000,"));
}
