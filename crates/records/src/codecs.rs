//! Compression. zstd and xz are written in C, so a build for the browser leaves them out.

use flate2::bufread::GzDecoder;
use lanedoku_core::{Error, ErrorKind};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};

/// A kind of compression.
#[derive(Clone, Copy)]
pub enum Codec {
    Gzip,
    Zstd,
    Xz,
}

/// A compressor that writes to a file.
pub trait Compressor: Write + Send {
    /// Writes what is left.
    fn finish(self: Box<Self>) -> io::Result<File>;
}

macro_rules! compressor {
    ($encoder:ty) => {
        impl Compressor for $encoder {
            fn finish(self: Box<Self>) -> io::Result<File> {
                <$encoder>::finish(*self)
            }
        }
    };
}

compressor!(flate2::write::GzEncoder<File>);
#[cfg(feature = "codecs")]
compressor!(zstd::Encoder<'static, File>);
#[cfg(feature = "codecs")]
compressor!(liblzma::write::XzEncoder<File>);

impl Codec {
    /// The compression that a file's name asks for.
    pub fn of_path(path: &std::path::Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gz" => Some(Self::Gzip),
            "zst" | "zstd" => Some(Self::Zstd),
            "xz" => Some(Self::Xz),
            _ => None,
        }
    }

    pub fn compressor(self, file: File) -> io::Result<Box<dyn Compressor>> {
        Ok(match self {
            Self::Gzip => Box::new(flate2::write::GzEncoder::new(file, flate2::Compression::default())),
            #[cfg(feature = "codecs")]
            Self::Zstd => {
                let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Box::new(encoder)
            }
            #[cfg(feature = "codecs")]
            Self::Xz => Box::new(liblzma::write::XzEncoder::new(file, 3)),
            #[cfg(not(feature = "codecs"))]
            _ => return Err(Error::lacks_feature("codecs", "write zstd or xz").into()),
        })
    }

    pub fn decompressor(self, packed: impl Read + Send + 'static) -> Result<Box<dyn Read + Send>, Error> {
        Ok(match self {
            Self::Gzip => {
                Box::new(Named("gzip", Members(Some(GzDecoder::new(BufReader::with_capacity(32 << 10, packed))))))
            }
            #[cfg(feature = "codecs")]
            Self::Zstd => {
                let mut decoder = zstd::Decoder::new(packed)?;
                // The largest window that `zstd --long` can write.
                decoder.window_log_max(if usize::BITS > 32 { 31 } else { 30 })?;
                Box::new(Named("zstd", decoder))
            }
            #[cfg(feature = "codecs")]
            Self::Xz => Box::new(Named("xz", liblzma::read::XzDecoder::new_multi_decoder(packed))),
            #[cfg(not(feature = "codecs"))]
            _ => return Err(Error::lacks_feature("codecs", "read zstd or xz")),
        })
    }
}

/// The members of a gzip file, which tapes and archivers may pad with zeros.
struct Members<Input>(Option<GzDecoder<Input>>);

impl<Input: BufRead> Read for Members<Input> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let input = member.get_mut();
            while let zeros @ 1.. = input.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                input.consume(zeros);
            }
            let has_more = !input.fill_buf()?.is_empty();
            self.0 = self.0.take().filter(|_| has_more).map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

/// Says in a decompressor's errors which one it is.
struct Named<Decoder>(&'static str, Decoder);

impl<Decoder: Read> Read for Named<Decoder> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| {
            let (name, cause) = (self.0, error.to_string());
            if error.raw_os_error().is_some() || error.get_ref().is_some_and(|inner| inner.is::<Error>()) {
                error
            } else if cause.contains("memory") {
                let reason = format!(
                    "the {name} data needs more memory than this process may have, or than zstd's limit of 2 GiB \
                     ({cause}); raise the process's limit, or decompress it first"
                );
                Error::new(ErrorKind::Limit, reason).into()
            } else {
                Error::bad_input(format!("the {name} data is truncated or corrupt ({cause}); get a new copy")).into()
            }
        })
    }
}
