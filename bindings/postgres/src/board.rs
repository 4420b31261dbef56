//! What `sudoku_solve_table` cannot do in SQL: look past its transaction's snapshot, as a foreign key's check does.

use pgrx::prelude::*;
use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};

/// The query runs with the caller's rights. Its name is left in the database's encoding.
#[pg_extern]
fn board_has_changed(board: pg_sys::Oid) -> bool {
    // SAFETY: `regclassout` takes an oid, and returns the quoted name as a C string.
    let name = unsafe { pgrx::direct_function_call::<&CStr>(pg_sys::regclassout, &[board.into_datum()]) };
    let rows = "SELECT ROW(x_col, y_col, val, is_permanent)::text AS cell FROM ";
    let start = format!("SELECT coalesce(array_agg(cell ORDER BY cell), '{{}}')::text FROM ({rows}");
    let query = [start.as_bytes(), name.expect("every oid has a name").to_bytes(), b") AS cells"].concat();
    let query = CString::new(query).expect("a name has no NUL");
    // SAFETY: SPI is connected throughout. The query gives one row with one value, which is never null. SPI copies a
    // snapshot that is not its own before it runs the query, and keeps each result until it disconnects.
    Spi::connect(|_| unsafe {
        let plan = pg_sys::SPI_prepare(query.as_ptr(), 0, null_mut());
        let seen_with = |snapshot| {
            let code = pg_sys::SPI_execute_snapshot(plan, null_mut(), null(), snapshot, null_mut(), true, false, 1);
            assert_eq!(code, pg_sys::SPI_OK_SELECT as i32, "the board could not be read");
            let table = &*pg_sys::SPI_tuptable;
            CStr::from_ptr(pg_sys::SPI_getvalue(*table.vals, table.tupdesc, 1))
        };
        seen_with(pg_sys::GetActiveSnapshot()) != seen_with(pg_sys::GetLatestSnapshot())
    })
}
