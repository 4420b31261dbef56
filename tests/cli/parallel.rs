//! Cutting and writing on many threads.

use crate::common::run;
use crate::*;

/// Lines of many lengths and endings, with a fault now and then, so that chunks end in every kind of place.
fn ragged(is_table: bool) -> String {
    let (mut random, puzzles) = (fastrand::Rng::with_seed(4), dataset("easy"));
    let mut text = String::from(if is_table { "puzzle,note\n" } else { "" });
    for (number, puzzle) in puzzles.lines().cycle().take(14_000).enumerate() {
        text += if number % 1777 == 1776 { &puzzle[1..] } else { puzzle };
        match random.u32(..3000) {
            _ if !is_table => text += &" ".repeat(random.usize(..3)),
            0 => text += ",\"two\nlines\"",
            _ => text += &format!(",{}", "n".repeat(random.usize(1..9))),
        }
        text += ["\n", "\r\n", "\r\n"][random.usize(..3)];
    }
    text
}

#[test]
fn files_and_messages_are_the_same_at_any_thread_count_and_over_shards() {
    for is_table in [false, true] {
        let (folder, text) = (Folder::new(), ragged(is_table));
        let (input, output) = (folder.write("in", &text), folder.path("out.csv"));
        let solved = |flags: &[&str]| {
            let messages =
                run(&[&["annotate", "--add", "solution", "-q", &input, "-o", &output], flags].concat(), "").stderr;
            (
                folder.read("out.csv"),
                String::from_iter(messages.split_inclusive('\n').filter(|it| it.starts_with(&input))),
            )
        };
        let expected = solved(&["-j1"]);
        let piped = run(&["annotate", "--add", "solution", "-q"], &text);
        assert!(piped.stdout == expected.0 && column(&piped.stdout, "solution").len() == 14_000);
        let lines = text.lines().zip(1..).filter(|(line, _)| line.split([',', ' ']).next().unwrap().len() == 80);
        let named = expected.1.lines().map(|message| message.split(':').nth(1).unwrap().parse::<u64>().unwrap());
        assert_eq!(Vec::from_iter(named), Vec::from_iter(lines.map(|(_, number)| number)));
        for threads in ["-j2", "-j7", "-j64"] {
            assert!(solved(&[threads]) == expected, "{threads}");
        }
        let (tables, messages): (String, String) =
            (0..5).map(|index| solved(&["--shard", &format!("{index}/5")])).unzip();
        assert!((tables, messages) == expected);
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_on_a_worker_leaves_the_older_file() {
    let folder = Folder::new();
    let (input, output) = (folder.write("in", dataset("easy").repeat(12)), folder.write("out", "older"));
    for blocks in [400, 1900] {
        let script = format!("ulimit -f {blocks}; exec \"$0\" solve -j4 \"$1\" -o \"$2\"");
        let mut shell = std::process::Command::new("sh");
        let ended = shell.args(["-c", &script, env!("CARGO_BIN_EXE_lanedoku"), &input, &output]).output().unwrap();
        assert!(ended.status.code() == Some(2) && String::from_utf8_lossy(&ended.stderr).contains("out: cannot write"));
        assert_eq!((folder.read("out").as_str(), folder.names().len()), ("older", 2));
    }
}
