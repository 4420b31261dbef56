//! JSON, and its Python spelling: finding the records in it, and reading each as a row of a table.

mod columns;
mod document;
pub mod holds;
mod plain;
pub mod records;
pub mod scan;
