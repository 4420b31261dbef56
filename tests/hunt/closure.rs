//! Closures, and going on from the file of one that was cut short.

use super::*;
use common::run;
use lanedoku::symmetry::Canonizer;
use lanedoku::{ErrorKind, Stop};
use std::fs;

/// Its {-1+1} closure has 30 more classes.
const SEED: &str = "................23..456.........2.1...5...6...7.8.........5.4...2.....8.1....7...";

fn whole(flags: &[&str]) -> String {
    let done = run(&[&["neighbours", "--closure"], flags].concat(), SEED);
    assert_eq!(done.code, 0, "{done:?}");
    done.stdout
}

#[test]
fn a_closure_is_what_repeated_steps_reach() {
    let mut canonizer = Canonizer::new();
    let mut form = |puzzle: &Puzzle| Puzzle::try_from(canonizer.canon(puzzle.as_grid().unwrap()).grid()).unwrap();
    let (mut reached, mut searched, pipeline) = (vec![form(&puzzle(SEED))], 0, pipeline(1));
    while let Some(next) = reached.get(searched) {
        for class in raw_neighbours(&pipeline, next, (1, 1), false).iter().map(&mut form) {
            if !reached.contains(&class) {
                reached.push(class);
            }
        }
        searched += 1;
    }
    assert!(reached.len() > 20);
    assert_eq!(Vec::from_iter(whole(&["-j3"]).lines().map(puzzle)), reached[1..]);
}

#[test]
fn a_run_goes_on_from_a_file_cut_anywhere() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("found");
    for format in ["line", "csv"] {
        let expected = whole(&["--format", format]);
        let ends = Vec::from_iter(expected.match_indices('\n').map(|(end, _)| end));
        for cut in [0, 5, ends[0] + 1, ends[3] - 30, ends[9], ends[12] + 1, expected.len()] {
            fs::write(&path, &expected[..cut]).unwrap();
            assert_eq!(whole(&["--format", format, "-o", path.to_str().unwrap()]), "");
            assert_eq!(fs::read_to_string(&path).unwrap(), expected, "cut at {cut}");
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_output_may_be_the_input_but_no_other_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, expected) = (folder.path().join("list.txt"), whole(&[]));
    let name = path.to_str().unwrap();
    fs::write(&path, SEED).unwrap();
    assert_eq!(run(&["neighbours", "--closure", name, "-o", name], "").code, 0);
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("{SEED}\n{expected}"));
    for other in ["my notes", "my\nnotes\n", &format!("{SEED} rated\n")] {
        fs::write(&path, other).unwrap();
        let refused = run(&["neighbours", "--closure", SEED, "-o", name], "");
        assert!(refused.code == 2 && refused.stderr.contains("list.txt:1: this is not a line"), "{refused:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), other);
    }
    assert_eq!(run(&["neighbours", "--closure", SEED, "-o", &format!("{name}.gz")], "").code, 2);
}

#[test]
fn a_bookmark_is_believed_only_for_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, bookmark, expected) = (folder.path().join("a"), folder.path().join("a.progress"), whole(&[]));
    let close = |stop: Stop| {
        let input = [Ok(reader_of(&[puzzle(SEED)]))];
        hunt::close_in_file(&pipeline(1).with_stop(stop), input, [], &NeighbourOptions::default(), &path)
    };
    let (file, written) = (path.clone(), bookmark.clone());
    let once_bookmarked = Stop::when(move || {
        // Bookmarks are a second apart.
        if fs::metadata(&file).is_ok_and(|file| file.len() > 8 * 82) && !written.exists() {
            std::thread::sleep(std::time::Duration::from_secs(1));
        }
        written.exists()
    });
    assert_eq!(close(once_bookmarked).unwrap_err().kind(), ErrorKind::Stopped);
    let (left, mark) = (fs::read_to_string(&path).unwrap(), fs::read_to_string(&bookmark).unwrap());
    let queued = left.lines().count() + 1;
    let all_searched = format!("searched {queued}{}", &mark[mark.find(" of ").unwrap()..]);
    let reordered = String::from_iter(left.split_inclusive('\n').rev());
    assert!(left != expected);
    let cases = [
        (&*left, &mark, &expected),
        (&left[..82], &mark, &expected),
        (&reordered, &all_searched, &expected),
        (&left, &all_searched, &left),
    ];
    for (file, mark, result) in cases {
        fs::write(&path, file).unwrap();
        fs::write(&bookmark, mark).unwrap();
        assert_eq!(close(Stop::NEVER).unwrap().resumed, file.lines().count() as u64);
        assert_eq!(sorted(fs::read_to_string(&path).unwrap().lines().map(puzzle)), sorted(result.lines().map(puzzle)));
        assert!(!bookmark.exists());
    }
}

#[test]
fn a_killed_run_has_written_what_it_found_and_frees_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("found.txt");
    let args = ["neighbours", "-qj1", "--closure", CLUES_24, "-o", path.to_str().unwrap()];
    let mut before = String::new();
    for _ in 0..2 {
        let mut child = common::command().args(args).spawn().unwrap();
        while fs::metadata(&path).map_or(0, |file| file.len()) < before.len() as u64 + 1000 {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        // Were it to run, it would end at once.
        let rival = run(&[&args[..], &["--remove", "0", "--add", "0"]].concat(), "");
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(rival.stderr.contains("another run is writing"), "{rival:?}");
        let after = fs::read_to_string(&path).unwrap();
        assert!(after.starts_with(&before));
        assert_eq!(std::collections::HashSet::<&str>::from_iter(after.lines()).len(), after.lines().count());
        before = after;
    }
}
