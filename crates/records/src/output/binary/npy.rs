//! Writes a NumPy array of `uint8`, whose length is known only at the end.

use super::destination::Destination;
use lanedoku_core::{Error, ErrorKind};
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

/// Room for any shape, and a multiple of 64 as the format asks. The fixed size lets the header be written again.
const HEADER_BYTES: usize = 128;

pub struct NumpyWriter<'a> {
    out: Box<dyn Destination + 'a>,
    rows_go: Way,
    rows: u64,
    width: usize,
}

enum Way {
    /// Straight out, behind a header at this position.
    Direct(u64),
    /// The output cannot go back, so they wait here.
    Spooled(File),
}

impl<'a> NumpyWriter<'a> {
    pub fn new(mut out: Box<dyn Destination + 'a>, width: usize) -> io::Result<Self> {
        let rows_go = match out.stream_position() {
            Ok(start) => out.write_all(&header(0, width)).map(|()| Way::Direct(start))?,
            Err(_) => Way::Spooled(tempfile::tempfile()?),
        };
        Ok(Self { out, rows_go, rows: 0, width })
    }

    pub fn put(&mut self, cells: &[u8], rows: usize) -> Result<(), Error> {
        if cells.len() != rows * self.width {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "the inputs' grids differ in size, so they cannot share an array",
            ));
        }
        self.rows += rows as u64;
        Ok(match &mut self.rows_go {
            Way::Direct(_) => self.out.write_all(cells),
            Way::Spooled(file) => file.write_all(cells),
        }?)
    }

    pub fn finish(mut self) -> Result<(), Error> {
        let header = header(self.rows, self.width);
        match self.rows_go {
            Way::Direct(start) => {
                self.out.seek(SeekFrom::Start(start))?;
                self.out.write_all(&header)?;
                self.out.seek(SeekFrom::End(0))?;
            }
            Way::Spooled(mut file) => {
                self.out.write_all(&header)?;
                file.rewind()?;
                io::copy(&mut io::BufReader::with_capacity(1 << 20, file), &mut self.out)?;
            }
        }
        Ok(self.out.flush()?)
    }
}

fn header(rows: u64, width: usize) -> Vec<u8> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    let length = HEADER_BYTES - MAGIC.len() - 2;
    let text = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({rows}, {width}), }}");
    [MAGIC, &(length as u16).to_le_bytes(), format!("{text:<0$}\n", length - 1).as_bytes()].concat()
}
