//! PDF books and PNG pictures. Both draw the grid of the SVG, with the same font built in.

mod book;
mod canvas;
mod pages;
mod pdf;
mod raster;

pub use book::{Book, BookOptions};
pub use pages::Paper;
pub use raster::png;
pub(crate) use raster::png_highlighting;
