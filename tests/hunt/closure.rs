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
        let has_moved = fs::read_to_string(&written).is_ok_and(|mark| !mark.starts_with("searched 0 "));
        // Bookmarks are a second apart.
        if fs::metadata(&file).is_ok_and(|file| file.len() > 8 * 82) && !has_moved {
            std::thread::sleep(std::time::Duration::from_secs(1));
        }
        has_moved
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

#[test]
fn the_file_of_another_closure_is_refused_and_left_as_it_is() {
    let folder = common::Folder::new();
    let (path, own) = (folder.path("c.txt"), whole(&[]));
    let others = [own.clone(), own[..200].into(), format!("{CLUES_17}\n2024"), "2024".into()];
    for (other, flags) in others.iter().flat_map(|other| [(other, &[][..]), (other, &["--visits", "1"])]) {
        folder.write("c.txt", other);
        let refused = run(&[&["neighbours", "--closure", CLUES_17, "-o", &path], flags].concat(), "");
        assert!(refused.code == 2 && refused.stderr.contains("left as it is"), "{refused:?}");
        assert_eq!((&folder.read("c.txt"), folder.names().len()), (other, 1));
    }
    folder.write("c.txt", "file,line,puzzle\nmy,last,row");
    assert_eq!(run(&["neighbours", "--closure", "--format", "csv", SEED, "-o", &path], "").code, 2);
    assert_eq!(folder.read("c.txt"), "file,line,puzzle\nmy,last,row");

    folder.write("c.txt", &own);
    folder.write("c.txt.progress", "my notes\n");
    assert_eq!(run(&["neighbours", "--closure", SEED, "-o", &path], "").code, 2);
    assert_eq!(folder.read("c.txt.progress"), "my notes\n");
    fs::remove_file(folder.path("c.txt.progress")).unwrap();
    let seeds = folder.write("seeds.txt", CLUES_17);
    assert_eq!(run(&["neighbours", "--closure", "--visits", "1", &seeds, &path, "-o", &path], "").code, 0);
    assert!(folder.read("c.txt").starts_with(&own) && folder.read("c.txt").len() > own.len());
}

/// A limit on file size killed version 0.1.0 in the middle of a line. Its inputs were the seed and three more classes.
#[test]
fn a_closure_that_the_first_release_left_goes_on() {
    let (folder, all) = (common::Folder::new(), whole(&[]));
    let path = folder.write("closure.csv", include_str!("../stored/closure.csv"));
    folder.write("closure.csv.progress", include_str!("../stored/closure.csv.progress"));
    let (seeds, rest) = all.split_at(3 * 82);
    let close =
        |flags: &[&str]| run(&[&["neighbours", "--closure", "-o", &path], flags].concat(), format!("{SEED}\n{seeds}"));
    assert_eq!(close(&["--visits", "22"]).code, 0);
    assert!(folder.read("closure.csv.progress").starts_with("searched 26 of"), "the first four are not searched again");
    assert_eq!(close(&[]).code, 0);
    assert_eq!((folder.read("closure.csv").as_str(), folder.names().len()), (rest, 1));
}

#[cfg(unix)]
#[test]
fn a_limit_on_file_size_is_an_error_from_which_the_run_goes_on() {
    let folder = common::Folder::new();
    let args = ["neighbours", "--closure", SEED, "-o", &folder.path("c.txt")];
    let mut limited = std::process::Command::new("sh");
    let ended = limited
        .args(["-c", "ulimit -f 1; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_lanedoku")])
        .args(args)
        .output()
        .unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("c.txt: cannot write"), "{ended:?}");
    assert_eq!(run(&args, "").code, 0);
    assert_eq!(folder.read("c.txt"), whole(&[]));
}
