//! Results as lines, CSV and JSON, and the files that hold them.

pub mod answer_table;
pub mod file;
pub mod model;
pub mod rows;
pub mod summary;
pub mod text;
