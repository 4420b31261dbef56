//! Writes a NumPy array of `uint8`, whose length is known only at the end.

use super::writer::Out;
use crate::failure::{Fallible, Spool, unsupported};
use std::io::{self, Seek, SeekFrom, Write};

/// Room for any shape, and a multiple of 64 as the format asks. The fixed size lets the header be written again.
const HEADER_BYTES: usize = 128;

pub struct NpyEncoder<'a> {
    out: Out<'a>,
    rows_go: Way,
    rows: u64,
    width: usize,
}

enum Way {
    /// Straight out, behind a header at this position.
    Direct(u64),
    /// The output cannot go back, so they wait here.
    Spooled(Spool),
}

impl<'a> NpyEncoder<'a> {
    pub fn new(mut out: Out<'a>, width: usize) -> io::Result<Self> {
        let rows_go = match out.stream_position() {
            Ok(start) => out.write_all(&header("|u1", 0, Some(width))).map(|()| Way::Direct(start))?,
            Err(_) => Way::Spooled(Spool::new()?),
        };
        Ok(Self { out, rows_go, rows: 0, width })
    }

    pub fn put(&mut self, cells: &[u8], rows: usize) -> Fallible<()> {
        if cells.len() != rows * self.width {
            return Err(unsupported("the inputs' grids differ in size, so they cannot share an array").into());
        }
        self.rows += rows as u64;
        Ok(match &mut self.rows_go {
            Way::Direct(_) => self.out.write_all(cells),
            Way::Spooled(spool) => spool.write_all(cells),
        }?)
    }

    pub fn finish(mut self) -> Fallible<()> {
        let header = header("|u1", self.rows, Some(self.width));
        match self.rows_go {
            Way::Direct(start) => {
                self.out.seek(SeekFrom::Start(start))?;
                self.out.write_all(&header)?;
                self.out.seek(SeekFrom::End(0))?;
            }
            Way::Spooled(spool) => {
                self.out.write_all(&header)?;
                io::copy(&mut io::BufReader::with_capacity(1 << 20, spool.into_file()?), &mut self.out)?;
            }
        }
        Ok(self.out.flush()?)
    }
}

pub fn header(kind: &str, rows: u64, width: Option<usize>) -> Vec<u8> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    let (length, width) = (HEADER_BYTES - MAGIC.len() - 2, width.map_or(String::new(), |width| format!(" {width}")));
    let text = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({rows},{width}), }}");
    [MAGIC, &(length as u16).to_le_bytes(), format!("{text:<0$}\n", length - 1).as_bytes()].concat()
}
