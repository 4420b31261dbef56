//! JSON, and its Python spelling: scanning it, and finding the records in it.

pub mod columns;
pub mod document;
pub mod find;
pub mod grids;
mod plain;
pub mod records;
pub mod scan;
