//! The PostgreSQL extension's functions. `lanedoku.sql` declares them, and its types must match these.

mod arguments;
mod board;
mod measuring;
mod solving;
mod studying;
mod tools;

pgrx::pg_module_magic!();
