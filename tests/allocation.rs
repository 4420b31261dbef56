//! Solving allocates nothing per puzzle.
#![allow(unsafe_code)]

mod common;

use lanedoku::{Grid, Limits, Outcome, Shape, Solver, Status};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is passed on to the system allocator unchanged. The default `realloc` goes through `alloc`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn only_a_solvers_first_call_allocates() {
    let mut random = fastrand::Rng::with_seed(1);
    let grids: Vec<Grid> =
        (0..500).map(|_| *common::random_puzzle(&Shape::CLASSIC, 0.45, &mut random).as_grid().unwrap()).collect();
    let mut outcomes = vec![Outcome::default(); grids.len()];
    for backend in common::backends() {
        let mut solver = Solver::with_backend(backend).unwrap();
        let before = ALLOCATIONS.get();
        solver.solve_grids(&grids, Limits::UNIQUE, &mut outcomes);
        assert_eq!(ALLOCATIONS.get() - before, 1, "the stacks");
        solver.solve_grids(&grids, Limits::ALL, &mut outcomes);
        solver.solve_grid(&[0; 81], Limits::UNIQUE);
        assert_eq!(ALLOCATIONS.get() - before, 1);
        let mut small_first = Solver::with_backend(backend).unwrap();
        small_first.solve_grid(&grids[0], Limits::UNIQUE);
        let before = ALLOCATIONS.get();
        small_first.solve_grids(&grids, Limits::UNIQUE, &mut outcomes);
        assert_eq!(ALLOCATIONS.get(), before, "a batch after a single grid");
        for status in [Status::Unique, Status::Multiple, Status::Unsolvable] {
            assert!(outcomes.iter().any(|outcome| outcome.status() == status));
        }
    }
}
