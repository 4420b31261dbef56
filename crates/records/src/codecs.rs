//! Compression. zstd and xz are written in C, so a build for the browser leaves them out.

use lanedoku_core::Error;
use std::fs::File;
use std::io::{self, Read, Write};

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
            Self::Gzip => Box::new(flate2::read::MultiGzDecoder::new(packed)),
            #[cfg(feature = "codecs")]
            Self::Zstd => {
                let mut decoder = zstd::Decoder::new(packed)?;
                // The largest window that `zstd --long` can write.
                decoder.window_log_max(if usize::BITS > 32 { 31 } else { 30 })?;
                Box::new(decoder)
            }
            #[cfg(feature = "codecs")]
            Self::Xz => Box::new(liblzma::read::XzDecoder::new_multi_decoder(packed)),
            #[cfg(not(feature = "codecs"))]
            _ => return Err(Error::lacks_feature("codecs", "read zstd or xz")),
        })
    }
}
