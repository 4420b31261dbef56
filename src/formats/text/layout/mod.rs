//! One file per layout, and one for detecting the details of each that has any.

pub mod columns;
pub mod fields;
pub mod json;
pub mod json_document;
pub mod markup;
pub mod row_styles;
pub mod rows;
pub mod table;
pub mod xml;
