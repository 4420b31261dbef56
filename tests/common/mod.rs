//! Helpers shared by the integration tests.
#![allow(dead_code)] // Each test binary uses a part.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A path in the folder of public data beside the project (or at `LANEDOKU_SHARED`). Without that folder the calling
/// test is skipped and says so; CI must have it.
pub fn shared(path: &str) -> Option<PathBuf> {
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    let root = std::env::var_os("LANEDOKU_SHARED").map_or(beside, PathBuf::from);
    if root.join("corpora").is_dir() {
        return Some(root.join(path));
    }
    assert!(std::env::var_os("CI").is_none(), "CI needs the public data in ../shared");
    skip(&format!("needs ../shared/{path}"));
    None
}

/// Written past the test harness's capture, so that a skip is always seen.
pub fn skip(reason: &str) {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    std::io::stderr().write_all(format!("SKIPPED {test}: {reason}\n").as_bytes()).unwrap();
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    use sha2::Digest;
    format!("{:x}", sha2::Sha256::digest(bytes))
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn command() -> Command {
    Command::new(env!("CARGO_BIN_EXE_lanedoku"))
}

/// Runs `lanedoku` with `input` on a pipe.
pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child =
        command().args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The command may refuse before it has read everything.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run {
        code: output.status.code().expect("killed by a signal"),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

/// A random full grid of a shape with boxes: a fixed pattern, shuffled in ways that keep it valid, with a part of it
/// filled in again by the reference solver.
pub fn random_solution(shape: &lanedoku::Shape, random: &mut fastrand::Rng) -> Vec<u8> {
    let (side, (rows, columns)) = (shape.side(), shape.box_size().unwrap());
    let mut digits: Vec<u8> = (1..=side as u8).collect();
    random.shuffle(&mut digits);
    let pattern = |cell: usize| digits[(cell / side % rows * columns + cell / side / rows + cell % side) % side];
    let kept_of_ten = if side <= 9 { 2 } else { 7 };
    let part: Vec<u8> = (0..side * side).map(|cell| pattern(cell) * u8::from(random.u8(..10) < kept_of_ten)).collect();
    lanedoku::reference::solutions(&lanedoku::Puzzle::new(shape.clone(), part).unwrap(), 1).remove(0)
}

/// A puzzle with about `share` of a solution's cells given, and one time in three a wrong given: the mix has unique,
/// multiple and unsolvable ones.
pub fn random_puzzle(shape: &lanedoku::Shape, share: f64, random: &mut fastrand::Rng) -> lanedoku::Puzzle {
    let mut cells = random_solution(shape, random);
    cells.iter_mut().for_each(|cell| *cell *= u8::from(random.f64() < share));
    if random.u8(..3) == 0 {
        cells[random.usize(..shape.cell_count())] = random.u8(1..=shape.side() as u8);
    }
    lanedoku::Puzzle::new(shape.clone(), cells).unwrap()
}

/// The back ends of this CPU. Those that it lacks are named.
pub fn backends() -> Vec<lanedoku::Backend> {
    use lanedoku::Backend;
    for missing in [Backend::Avx512, Backend::Avx2, Backend::Neon].into_iter().filter(|backend| !backend.is_available())
    {
        skip(&format!("on {missing} only, which this CPU lacks"));
    }
    Backend::available().collect()
}

pub const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub const HARD_SOLVED: &str = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
pub const THIRTY_TWO: &str = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572";
pub const CLASHING: &str = "11...............................................................................";

pub fn dataset(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("datasets/{name}.txt"))).unwrap()
}

/// What a run that must succeed prints.
pub fn printed(args: &[&str], input: impl AsRef<[u8]>) -> String {
    let run = run(args, input);
    assert_eq!(run.code, 0, "{args:?}: {}", run.stderr);
    run.stdout
}

/// The message of a run that must be refused.
pub fn refusal(args: &[&str], input: impl AsRef<[u8]>) -> String {
    let run = run(args, input);
    assert_eq!(run.code, 2, "{args:?}: {}", run.stderr);
    run.stderr
}

/// One column of a CSV table.
pub fn column(table: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let index = reader.headers().unwrap().iter().position(|header| header == name).unwrap();
    reader.records().map(|row| row.unwrap()[index].to_owned()).collect()
}

pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.0).unwrap();
        let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }
}
