//! What a person sees at a terminal. `script`, from util-linux, provides the pseudo-terminal.
#![cfg(target_os = "linux")]

mod common;

use common::{HARD, THIRTY_TWO, run};
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

const HARD_TOP_ROW: &str = "| 8 1 2 | 7 5 3 | 6 4 9 |";
const END_OF_INPUT: &str = "\x04";

struct Terminal(Child);

impl Terminal {
    /// Runs the command with these arguments, which a shell reads. A run that hangs is ended.
    fn open(arguments: &str) -> Self {
        let line = format!("stty cols 80 rows 24; timeout --foreground 60 \"$LANEDOKU\" {arguments}");
        let mut script = Command::new("script");
        script.args(["--quiet", "--return", "--flush", "--command", &line, "/dev/null"]);
        script.envs([
            ("LANEDOKU", env!("CARGO_BIN_EXE_lanedoku")),
            ("SHELL", "sh"),
            ("TERM", "xterm"),
            ("NO_COLOR", "1"),
        ]);
        Self(script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("the program `script`"))
    }

    /// Types `keys`, and returns what appears up to `awaited`.
    fn answer_to(&mut self, keys: &str, awaited: &str) -> String {
        self.0.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
        let (mut seen, mut byte) = (Vec::new(), [0]);
        while !seen.ends_with(awaited.as_bytes()) {
            let is_open = self.0.stdout.as_mut().unwrap().read_exact(&mut byte).is_ok();
            assert!(is_open, "no {awaited:?} in {}", String::from_utf8_lossy(&seen));
            seen.extend(byte);
        }
        String::from_utf8(seen).unwrap()
    }

    /// The exit code, and the rest of what appears.
    fn close(mut self, keys: &str) -> (i32, String) {
        let (mut keyboard, mut seen) = (self.0.stdin.take().unwrap(), String::new());
        keyboard.write_all(keys.as_bytes()).unwrap();
        self.0.stdout.take().unwrap().read_to_string(&mut seen).unwrap();
        (self.0.wait().unwrap().code().unwrap(), seen)
    }
}

#[test]
fn bare_solve_answers_each_paste_in_its_own_layout() {
    let mut terminal = Terminal::open("solve");
    terminal.answer_to("", "puzzle> ");
    for paste in [format!("{HARD}\n"), run(&["render", "--format", "grid", HARD], "").stdout] {
        assert!(terminal.answer_to(&paste, "This is the only solution.").contains(HARD_TOP_ROW));
    }
    let several = terminal.answer_to(&format!("{THIRTY_TWO}\n"), "one of several solutions");
    assert!(several.contains("| 9 7 ") && !several.split_once('+').unwrap().1.contains(" . "), "{several}");
    terminal.answer_to(&format!("88{}\n", &HARD[2..]), "digit 8 is in both r1c1 and r1c2");
    terminal.answer_to(&format!("82{}\n", &HARD[2..]), "no solution, though no two givens clash");
    assert_eq!(terminal.close("quit\n").0, 0);
}

#[test]
fn a_grid_can_be_typed_row_by_row_after_a_mistake() {
    let mut terminal = Terminal::open("solve");
    terminal.answer_to("", "puzzle> ");
    terminal.answer_to(&format!("{}\n", &HARD[1..]), "80 cells");
    for row in 0..8 {
        terminal.answer_to(&format!("{}\n", &HARD[9 * row..][..9]), "...> ");
    }
    terminal.answer_to(&format!("{}\n", &HARD[72..]), HARD_TOP_ROW);
    assert_eq!(terminal.close(END_OF_INPUT).0, 1);
}

#[test]
fn other_commands_wait_for_typed_input_and_pipes_get_plain_lines() {
    for (arguments, answer) in [("count", "\n1\r\n"), ("solve | cat", "\n812753649943682175")] {
        let mut terminal = Terminal::open(arguments);
        terminal.answer_to("", "Ctrl-D ends the input.");
        terminal.answer_to(&format!("{HARD}\n"), answer);
        assert_eq!(terminal.close(END_OF_INPUT).0, 0);
    }
    assert!(Terminal::open(&format!("solve -q {HARD}")).close("").1.starts_with("812753649943682175"));
}

#[test]
fn render_shows_a_grid_on_a_terminal_and_never_a_binary_file() {
    let shown = |flags: &str| Terminal::open(&format!("render {HARD} {flags}")).close("");
    assert!(shown("").1.contains("| 8 . . | . . . | . . . |"));
    assert!(shown("| cat").1.starts_with("<svg") && shown("--format svg").1.starts_with("<svg"));
    assert_eq!(shown("--format png").0, 2);
}

#[test]
fn progress_promises_no_end_before_there_is_a_puzzle() {
    let mut terminal = Terminal::open("generate -n 1 -j1 --clues 34 --max-attempts 999999999");
    let seen = terminal.answer_to("", "none has met the wish yet");
    assert!(!seen.contains('%') && !seen.contains("left"), "{seen}");
    terminal.close("\x03");
}

#[test]
fn the_help_groups_every_command_and_wraps_no_example() {
    let help = run(&["--help"], "").stdout;
    let lists = help.split_once("Solve:\n").unwrap().1.split_once("Options:").unwrap().0;
    let other = lists.split_once("Other:\n").unwrap().1;
    let names = |list: &str| {
        Vec::from_iter(list.lines().filter_map(|line| Some(line.strip_prefix("  ")?.split(' ').next()?.to_owned())))
    };
    assert_eq!(names(other), ["completions", "man", "help"], "a new command needs a job");
    for name in names(lists).iter().filter(|name| *name != "help").map(String::as_str).chain([""]) {
        let examples = |help: &str| help.replace('\r', "").split_once("\nExample").unwrap().1.to_owned();
        let narrow = examples(&Terminal::open(&format!("{name} -h")).close("").1);
        let commands = narrow.lines().skip(1).take_while(|line| !line.is_empty());
        assert!(commands.clone().count() > 0 && commands.clone().all(|line| line.starts_with("  ")), "{narrow}");
        let wide = run(&Vec::from_iter([name, "-h"].into_iter().filter(|word| !word.is_empty())), "").stdout;
        assert_eq!(narrow, examples(&wide));
    }
    assert!(run(&["solve", "--help"], "").stdout.contains(&format!("lanedoku solve --format grid {HARD}\n")));
}

#[test]
fn words_that_people_try_lead_to_a_command() {
    for (word, tip) in [
        ("minlex", "'lanedoku canon'"),
        ("check", "'lanedoku validate'"),
        ("hint", "'lanedoku explain --next'"),
        (HARD, "'lanedoku solve PUZZLE'"),
        ("solv", "'solve'"),
    ] {
        let tried = run(&[word], "");
        assert!(tried.code == 2 && tried.stderr.contains(tip), "{tried:?}");
    }
}

#[test]
fn rating_hard_puzzles_shows_each_and_ends_on_ctrl_c() {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in.txt"), folder.path().join("out.txt"));
    let eleven = ".....3..7.7.....1...9.6.8.......1..5..8.2.9..4..6.......6.4.2...5.....3.2..8.....\n";
    std::fs::write(&input, eleven.repeat(2000)).unwrap();
    let mut terminal = Terminal::open(&format!("rate --full -j2 {} -o {}", input.display(), output.display()));
    // The file is one chunk, so any count before its end is of single puzzles.
    while terminal.answer_to("", " puzzles, ").ends_with(" 0 puzzles, ") {}
    assert_eq!((terminal.close("\x03").0, output.exists()), (130, false));
}
