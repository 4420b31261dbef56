//! What can be computed for a record. Each measure is defined once, and has the same name everywhere.
//!
//! ```
//! use lanedoku::measures::{Measure, MeasureOptions, Measurer};
//! use lanedoku::{Batch, Value};
//!
//! let mut batch = Batch::default();
//! batch.push(1, "...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361".parse());
//! let wanted = [Measure::named("status")?, Measure::named("er")?];
//! let measured = Measurer::new(&MeasureOptions::default()).measure(&batch, &wanted)?;
//! assert_eq!(measured.columns[0].get(0), Value::Text("unique".into()));
//! assert_eq!(measured.columns[1].get(0), Value::Number(2.0));
//! # Ok::<(), lanedoku::Error>(())
//! ```

mod column;
mod list;
mod measurer;
mod work;

pub use column::{Column, Kind};
pub(crate) use list::Cost;
pub use list::Measure;
pub(crate) use measurer::piece_size;
pub use measurer::{Measured, Measurer};
pub use work::MeasureOptions;
