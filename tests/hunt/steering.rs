//! Closures that keep only some classes, and search from the best first.

use super::*;
use common::{Folder, column, printed, refusal};
use lanedoku::measures::Measure;
use lanedoku::{ErrorKind, Stop};
use std::fs;

const STEERED: [&str; 7] = ["neighbours", "--closure", "--minimal", "--where", "depth>=1", "--best", "b"];

fn hunted(visits: usize, flags: &[&str]) -> String {
    printed(&[&STEERED, &["--visits", &visits.to_string()][..], flags].concat(), CLUES_24)
}

#[test]
fn a_hunt_is_what_the_other_commands_give_step_by_step() {
    let seed = printed(&["canon"], CLUES_24);
    let (mut kept, mut waiting) = (String::new(), vec![(0, seed.clone())]);
    for _ in 0..5 {
        let highest = waiting.iter().map(|(height, _)| *height).max().unwrap();
        let (_, next) = waiting.remove(waiting.iter().position(|(height, _)| *height == highest).unwrap());
        let rated = printed(&["annotate", "--add", "depth,b"], printed(&["neighbours", "--minimal"], next));
        for ((class, depth), b) in column(&rated, "puzzle").iter().zip(column(&rated, "depth")).zip(column(&rated, "b"))
        {
            if depth != "0" && !kept.contains(class) && !seed.contains(class) {
                kept += &format!("{class}\n");
                waiting.push((b.parse().unwrap_or(-1), format!("{class}\n")));
            }
        }
    }
    assert!(kept.lines().count() > 10);
    assert_eq!(hunted(5, &["-j1"]), kept);
    assert_eq!(hunted(5, &["-j3"]), kept);
}

#[test]
fn the_same_command_makes_as_many_visits_again() {
    let folder = Folder::new();
    for flags in [&STEERED[..], &STEERED[..5], &STEERED[..3]] {
        let hunt = |visits, more: &[&str]| printed(&[flags, &["--visits", visits], more].concat(), CLUES_24);
        let name = flags.len().to_string();
        for _ in 0..3 {
            hunt("2", &["-o", &folder.path(&name)]);
        }
        assert_eq!(folder.read(&name), hunt("6", &[]));
        assert_ne!(folder.read(&name), hunt("2", &[]));
    }
}

/// A stop leaves the files as a kill does: the bookmark is older than the last lines.
#[test]
fn a_hunt_that_is_cut_short_three_times_ends_as_one_that_is_not() {
    let (folder, expected, mut options) = (Folder::new(), hunted(12, &[]), NeighbourOptions::default());
    (options.minimal, options.conditions) = (true, vec!["depth>=1".parse().unwrap()]);
    (options.best, options.visits) = (Measure::named("b").ok(), Some(12));
    for (name, start) in [("apart.txt", String::new()), ("in_place.txt", format!("{CLUES_24}\n"))] {
        let path = folder.write(name, &start);
        let close = |stop: Stop| {
            let input = if start.is_empty() { CLUES_24.into() } else { folder.read(name) };
            let input = reader_of(&Vec::from_iter(input.lines().map(puzzle)));
            hunt::close_in_file(&pipeline(2).with_stop(stop), [Ok(input)], [], &options, &path)
        };
        for fifth in 1..=3 {
            let (path, enough) = (path.clone(), (expected.len() * fifth / 5) as u64);
            let stop = Stop::when(move || fs::metadata(&path).unwrap().len() > enough);
            assert_eq!(close(stop).unwrap_err().kind(), ErrorKind::Stopped);
        }
        assert!(close(Stop::NEVER).unwrap().waiting > 0);
        assert_eq!(folder.read(name), start + &expected);
    }
}

#[test]
fn a_class_that_is_added_to_the_file_by_hand_is_searched_from() {
    let folder = Folder::new();
    let (path, seed) = (folder.write("list.txt", format!("{CLUES_17}\n")), CLUES_24);
    let close =
        |visits| printed(&["neighbours", "--closure", "--best", "clues", "--visits", visits, &path, "-o", &path], "");
    close("1");
    folder.write("list.txt", folder.read("list.txt") + seed);
    close("3");
    let list = folder.read("list.txt");
    assert!(printed(&["neighbours"], seed).lines().all(|class| list.matches(class).count() == 1));
}

#[test]
fn what_cannot_steer_is_refused() {
    assert!(refusal(&["neighbours", "--closure", "--best", "canon"], CLUES_17).contains("none is best"));
    assert!(refusal(&["neighbours", "--closure", "--where", "height>3"], CLUES_17).contains("bxb"));
    assert!(refusal(&["neighbours", "--visits", "3"], CLUES_17).contains("--closure"));
}
