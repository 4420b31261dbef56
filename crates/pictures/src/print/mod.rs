//! PDF books and PNG pictures. Both draw the grid of the SVG, with the same font built in.

mod canvas;
mod chart;
mod pages;
mod pdf;
mod raster;

pub use canvas::unprintable;
pub use pages::{Figure, Layout, Paper};
pub use pdf::Document;
pub use raster::{png, png_highlighting};
