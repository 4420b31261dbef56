//! Full disks, closed pipes, signals and odd files: no result is lost or corrupted.

use crate::common::{command, run};
use crate::*;
use std::fs::{self, File, Permissions};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::{fs::PermissionsExt, process::ExitStatusExt};
use std::process::{Child, Command, Stdio};

fn start(args: &[&str]) -> Child {
    command().args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn next_line(from: impl Read) -> String {
    // One byte at a time, so that nothing is read past the line.
    BufReader::with_capacity(1, from).lines().next().unwrap().unwrap()
}

/// The exit code and messages, with standard input left open.
fn ending(mut child: Child) -> (Option<i32>, String) {
    let (_input, mut messages) = (child.stdin.take(), String::new());
    child.stderr.take().unwrap().read_to_string(&mut messages).unwrap();
    (child.wait().unwrap().code(), messages)
}

#[test]
fn outputs_are_checked_before_any_input_is_read() {
    let folder = Folder::new();
    for flag in ["-o", "--report", "--summary"] {
        for path in [folder.path("missing/out.txt"), folder.path("missing/"), folder.path("")] {
            let (code, message) = ending(start(&["solve", flag, &path]));
            assert!(code == Some(2) && message.contains(&format!("{path}: cannot write")), "{message}");
        }
    }
    assert!(folder.names().is_empty());
}

#[test]
fn an_output_that_is_an_input_or_another_output_is_refused() {
    let folder = Folder::new();
    let input = folder.write("in.txt", HARD);
    fs::hard_link(&input, folder.path("hard")).unwrap();
    std::os::unix::fs::symlink(&input, folder.path("soft")).unwrap();
    for name in ["in.txt", "hard", "soft"] {
        assert!(refusal(&["solve", &input, "--report", &folder.path(name)], "").contains("also an input"));
    }
    let redirected = command().args(["solve", "-o", &input]).stdin(File::open(&input).unwrap()).output().unwrap();
    let appended =
        command().args(["solve", &input]).stdout(File::options().append(true).open(&input).unwrap()).output().unwrap();
    assert_eq!([redirected.status.code(), appended.status.code()], [Some(2); 2]);
    assert!(
        refusal(&["solve", "-o", &folder.path("out"), "--summary", &folder.path("./out")], HARD)
            .contains("two outputs")
    );
    assert_eq!((folder.read("in.txt"), folder.names().len()), (HARD.into(), 3));
}

#[test]
fn older_files_survive_a_run_that_fails_half_way() {
    let folder = Folder::new();
    printed(&["convert", "-o", &folder.path("in.gz")], mixture());
    let whole = fs::read(folder.path("in.gz")).unwrap();
    let cut = folder.write("in.gz", &whole[..whole.len() * 2 / 3]);
    let message =
        refusal(&["solve", &cut, "-o", &folder.write("out", "older"), "--report", &folder.path("report")], "");
    assert!(message.contains("in.gz"), "{message}");
    assert_eq!((folder.read("out"), folder.names()), ("older".into(), vec!["in.gz".into(), "out".into()]));
}

#[test]
fn a_signal_spares_the_older_file_and_leaves_no_temporary_one_if_it_can_be_caught() {
    use libc::{SIGABRT, SIGALRM, SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU};
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGALRM, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM, SIGKILL] {
        let (folder, cores) = (Folder::new(), Folder::new());
        // Whatever ran the tests may have set the signal to be ignored.
        let mut child = Command::new("env")
            .args(["--default-signal", env!("CARGO_BIN_EXE_lanedoku"), "solve", "--line-buffered", "--report"])
            .arg(folder.write("report", "older"))
            .current_dir(&cores.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut input = child.stdin.take().unwrap();
        writeln!(input, "{HARD}").unwrap();
        assert_eq!(next_line(child.stdout.as_mut().unwrap()), HARD_SOLVED);
        assert_eq!(folder.names().len(), 2);
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        let files_left = if signal == SIGKILL { 2 } else { 1 };
        assert_eq!((folder.read("report"), folder.names().len()), ("older".into(), files_left));
    }
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let folder = Folder::new();
    let mut child = Command::new("env")
        .args(["--ignore-signal=HUP", env!("CARGO_BIN_EXE_lanedoku"), "solve", "--line-buffered", "--report"])
        .arg(folder.path("report"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    for _ in 0..3 {
        writeln!(child.stdin.as_mut().unwrap(), "{HARD}").unwrap();
        assert_eq!(next_line(child.stdout.as_mut().unwrap()), HARD_SOLVED);
        Command::new("sh").args(["-c", &format!("kill -HUP {}", child.id())]).status().unwrap();
    }
    assert!(child.wait().unwrap().success() && folder.names() == ["report"]);
}

#[test]
fn a_replaced_file_keeps_its_owner_or_is_refused_before_the_work() {
    use std::os::unix::{fs::MetadataExt, process::CommandExt};
    const OWNER: u32 = 60_001;
    const GUEST: u32 = 60_002;
    let (folder, programs, answer) = (Folder::new(), Folder::new(), format!("{HARD_SOLVED}\n"));
    let out = folder.write("out", "older");
    if std::os::unix::fs::chown(&out, Some(OWNER), Some(OWNER)).is_err() {
        return common::skip("needs root, to act as two users");
    }
    let set_mode = |path: &str, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    let state = || fs::metadata(&out).map(|found| (found.uid(), found.gid(), found.mode() & 0o777, folder.read("out")));
    set_mode(&out, 0o666);
    printed(&["solve", "-o", &out], HARD);
    assert_eq!(state().unwrap(), (OWNER, OWNER, 0o666, answer.clone()));

    // The guest may have no way into the build folder.
    assert!(Command::new("cp").args([env!("CARGO_BIN_EXE_lanedoku"), &programs.path("")]).status().unwrap().success());
    set_mode(&programs.path(""), 0o755);
    let as_guest = |input: &str| {
        let mut solve = Command::new(programs.path("lanedoku"));
        solve.args(["solve", input, "-o", &out]).uid(GUEST).gid(GUEST).stdin(Stdio::piped()).stderr(Stdio::piped());
        ending(solve.spawn().unwrap())
    };
    set_mode(&folder.path(""), 0o777);
    for older in ["short".into(), "long".repeat(100)] {
        folder.write("out", older);
        assert_eq!(as_guest(HARD).0, Some(0));
        assert_eq!(state().unwrap(), (OWNER, OWNER, 0o666, answer.clone()));
    }
    set_mode(&folder.path(""), 0o1777);
    let (code, message) = as_guest("-");
    assert!(code == Some(2) && message.contains("sticky folder"), "{message}");
    assert_eq!((folder.read("out"), folder.names().len()), (answer, 1));
}

#[test]
fn other_hard_links_keep_the_older_bytes() {
    let folder = Folder::new();
    fs::hard_link(folder.write("out", "older"), folder.path("link")).unwrap();
    printed(&["solve", "-o", &folder.path("out")], HARD);
    assert_eq!([folder.read("out").trim(), &folder.read("link")], [HARD_SOLVED, "older"]);
}

#[test]
fn text_is_never_written_under_the_name_of_a_binary_format() {
    let folder = Folder::new();
    for (action, name) in
        [("solve", "a.pdf"), ("rate", "a.PNG"), ("explain", "a.xlsx"), ("explain", "a.npy.gz"), ("render", "a.parquet")]
    {
        let (code, message) = ending(start(&[action, "-o", &folder.path(name)]));
        assert!(code == Some(2) && message.contains(name) && folder.names().is_empty(), "{message}");
    }
}

#[test]
fn links_fifos_and_devices_stay_what_they_are() {
    let (folder, answer) = (Folder::new(), format!("{HARD_SOLVED}\n"));
    fs::set_permissions(folder.write("private", "older"), Permissions::from_mode(0o640)).unwrap();
    for target in ["private", "new"] {
        let link = folder.path(&format!("link-to-{target}"));
        std::os::unix::fs::symlink(target, &link).unwrap();
        printed(&["solve", "-o", &link], HARD);
        assert!(Path::new(&link).is_symlink() && folder.read(target) == answer);
    }
    let mode = |name: &str| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    folder.write("usual", "");
    assert_eq!((mode("private"), mode("new")), (0o640, mode("usual")));

    assert!(Command::new("mkfifo").arg(folder.path("fifo")).status().unwrap().success());
    let writer = start(&["solve", "-q", HARD, "-o", &folder.path("fifo")]);
    assert_eq!((folder.read("fifo"), ending(writer).0), (answer.clone(), Some(0)));
    let reader = start(&["solve", &folder.path("fifo")]);
    folder.write("fifo", HARD);
    assert_eq!(reader.wait_with_output().unwrap().stdout, answer.as_bytes());

    assert_eq!(
        printed(&["solve", "-o", "/dev/stdout", "--report", "/dev/null", "--summary", "/dev/null"], HARD),
        answer
    );
    let log = File::options().append(true).open(folder.write("log", "earlier\n")).unwrap();
    assert!(command().args(["solve", "-q", HARD, "-o", "/dev/stdout"]).stdout(log).status().unwrap().success());
    assert_eq!(folder.read("log"), format!("earlier\n{answer}"));
}

#[test]
fn outputs_are_compressed_as_their_names_say() {
    let folder = Folder::new();
    for (name, signature) in [("out.gz", &b"\x1f\x8b"[..]), ("out.zst", b"\x28\xb5\x2f\xfd"), ("out.xz", b"\xfd7zXZ")] {
        printed(&["convert", "-o", &folder.path(name)], mixture());
        assert!(fs::read(folder.path(name)).unwrap().starts_with(signature));
        assert!(printed(&["convert", &folder.path(name)], "") == mixture());
    }
}

#[test]
fn a_full_disk_is_an_error_with_its_cause_and_no_file_appears() {
    let folder = Folder::new();
    for input in [HARD.into(), mixture()] {
        let message = refusal(&["solve", "-o", &folder.path("out"), "--report", "/dev/full"], input);
        assert!(message.contains("/dev/full: cannot write: No space left"), "{message}");
        assert!(folder.names().is_empty());
    }
    let redirected = command().args(["solve", HARD]).stdout(File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(redirected.status.code(), Some(2));
    let limited = Command::new("sh")
        .args([
            "-c",
            "ulimit -f 8; exec \"$0\" generate -n 1000 -o \"$1\"",
            env!("CARGO_BIN_EXE_lanedoku"),
            &folder.path("out"),
        ])
        .output()
        .unwrap();
    assert_eq!((limited.status.code(), folder.names().len()), (Some(2), 0));
}

#[test]
fn a_closed_pipe_ends_even_an_endless_run_quietly() {
    for args in [&["enumerate", &".".repeat(81)][..], &["generate", "-n", "1000000000000"]] {
        let mut child = start(args);
        assert_eq!(next_line(child.stdout.take().unwrap()).len(), 81);
        assert_eq!(ending(child), (Some(0), String::new()));
    }
}

#[test]
fn a_closed_pipe_ends_a_run_that_waits_for_input_and_says_if_a_file_is_lost() {
    let folder = Folder::new();
    let mut child = start(&["solve", "--line-buffered", "--report", &folder.path("report")]);
    drop(child.stdout.take());
    // Another test's child may hold the pipe for a moment, between its fork and its exec.
    while child.try_wait().unwrap().is_none() && writeln!(child.stdin.as_mut().unwrap(), "{HARD}").is_ok() {
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    let (code, message) = ending(child);
    assert!(code == Some(2) && message.contains("no file was written") && folder.names().is_empty(), "{message}");
}

#[test]
fn an_input_that_shrinks_gives_a_message() {
    let (mapped, read) = (&["-j1"][..], &["-j2", "--no-mmap"][..]);
    for (name, flags) in [("in.txt", mapped), ("in.txt", read), ("in.npy", mapped), ("in.npy", read)] {
        let folder = Folder::new();
        let input = folder.path(name);
        common::run(&["convert", "-o", &input], mixture().repeat(20));
        let mut child = start(&[&["solve", &input, "--report", &folder.path("report")], flags].concat());
        // The run now waits on the full pipe, far from the end of its input.
        let mut answers = child.stdout.take().unwrap();
        next_line(&mut answers);
        File::create(&input).unwrap();
        std::io::copy(&mut answers, &mut std::io::sink()).unwrap();
        let (code, message) = ending(child);
        assert!(code == Some(2) && message.contains(name) && message.contains("shrank"), "{message}");
        assert_eq!(folder.names(), [name]);
    }
}

#[test]
fn an_input_that_changes_is_an_error() {
    for grows in [false, true] {
        let folder = Folder::new();
        let input = folder.write("in.txt", mixture().repeat(20));
        File::open(&input).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        let mut child = start(&["convert", &input]);
        let mut answers = child.stdout.take().unwrap();
        next_line(&mut answers);
        writeln!(File::options().write(true).append(grows).open(&input).unwrap(), "{HARD}").unwrap();
        std::io::copy(&mut answers, &mut std::io::sink()).unwrap();
        let (code, message) = ending(child);
        assert!(code == Some(2) && message.contains("changed while it was being read"), "{message}");
    }
}

#[test]
fn a_bus_error_that_is_sent_ends_the_run() {
    let folder = Folder::new();
    let mut child = start(&["solve", "--line-buffered", "--report", &folder.path("report")]);
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{HARD}").unwrap();
    next_line(child.stdout.as_mut().unwrap());
    assert!(Command::new("sh").args(["-c", &format!("kill -BUS {}", child.id())]).status().unwrap().success());
    assert_eq!((child.wait().unwrap().signal(), folder.names().len()), (Some(libc::SIGBUS), 0));
}

#[test]
fn a_limit_on_file_size_is_an_error_for_any_output() {
    let folder = Folder::new();
    for rest in ["generate -n 99 > \"$1\"", &format!("neighbours --closure {HARD} -o \"$1.txt\"")] {
        let script = format!("ulimit -f 0; exec \"$0\" {rest}");
        let run = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_lanedoku"), &folder.path("out")])
            .output()
            .unwrap();
        assert!(run.status.code() == Some(2) && String::from_utf8_lossy(&run.stderr).contains("too large"), "{run:?}");
    }
}

#[test]
fn a_program_that_writes_one_puzzle_and_waits_gets_its_answer() {
    let rows = String::from_iter((0..9).map(|row| format!("{}\n", &HARD[9 * row..][..9])));
    for (action, question, answer) in [
        ("solve", format!("{HARD}\n"), HARD_SOLVED),
        ("solve", rows, HARD_SOLVED),
        ("count", format!("{THIRTY_TWO}\n"), "32"),
        ("enumerate", format!("{HARD}\n"), HARD_SOLVED),
        ("convert", format!("7,{HARD}\r\n"), HARD),
    ] {
        let mut child = start(&[action, "--line-buffered"]);
        for _ in 0..3 {
            child.stdin.as_mut().unwrap().write_all(question.as_bytes()).unwrap();
            assert_eq!(next_line(child.stdout.as_mut().unwrap()), answer);
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn names_and_bad_lines_stay_text() {
    let (folder, name) = (Folder::new(), "=cmd,\"\x1b[2J.txt");
    folder.write(name, format!("{HARD}\n@SUM(A1)\x1b[0m\n"));
    let output = command()
        .current_dir(&folder.0)
        .args(["solve", "--format", "csv", name, "--summary", "summary"])
        .output()
        .unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert_eq!(column(&report, "puzzle")[1], "'@SUM(A1)\\u{1b}[0m");
    for table in [report, folder.read("summary")] {
        assert_eq!(column(&table, "file")[0], "'=cmd,\"\\u{1b}[2J.txt");
    }
    assert!(!output.stderr.is_empty() && !output.stderr.contains(&0x1b));
    assert!(!run(&["solve", "\x1b[2J"], "").stderr.contains('\x1b'));
}
