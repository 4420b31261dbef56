//! Arrow IPC, as a file (Feather) or as a stream. Each record batch is a group.

use super::groups::{Batches, Groups, check_claim, check_for_seam, read_at};
use crate::failure::{Fallible, joined_files};
use arrow_buffer::Buffer;
use arrow_ipc::reader::{FileDecoder, read_footer_length};
use arrow_ipc::{Block, Message, MetadataVersion, convert::try_fb_to_schema};
use arrow_schema::SchemaRef;
use std::{fs::File, sync::Arc};

const CONTINUATION: [u8; 4] = [0xff; 4];

pub struct ArrowFile {
    file: File,
    schema: SchemaRef,
    dictionaries: Vec<Block>,
    /// Each with its rows, and the number of dictionaries that come before it.
    batches: Vec<(Block, u64, usize)>,
    /// With the number of dictionaries that it has been given.
    decoder: Option<(FileDecoder, usize)>,
}

impl ArrowFile {
    pub fn read(file: File) -> Fallible<Self> {
        if read_at(&file, 0, 4)? == CONTINUATION { Self::scan_stream(file) } else { Self::read_footer(file) }
    }

    fn new(file: File, schema: Option<arrow_ipc::Schema<'_>>) -> Fallible<Self> {
        let schema = schema.filter(|schema| schema.endianness().equals_to_target_endianness());
        let schema = Arc::new(try_fb_to_schema(schema.ok_or("it has no schema for this CPU's byte order")?)?);
        Ok(Self { file, schema, dictionaries: Vec::new(), batches: Vec::new(), decoder: None })
    }

    fn read_footer(file: File) -> Fallible<Self> {
        let end = file.metadata()?.len().saturating_sub(10);
        let length = read_footer_length(read_at(&file, end, 10)?.as_slice().try_into()?)? as u64;
        let start = end.saturating_sub(length);
        let footer = read_at(&file, start, length)?;
        let footer = arrow_ipc::root_as_footer(&footer).map_err(|_| "its footer is unreadable")?;
        let blocks = footer.dictionaries().into_iter().chain(footer.recordBatches()).flatten();
        let ends =
            blocks.map(|it| it.offset().saturating_add(it.bodyLength()).saturating_add(it.metaDataLength().into()));
        check_for_seam(&file, start.saturating_sub(ends.max().unwrap_or(0) as u64), b"ARROW1")?;
        let mut arrow = Self::new(file, footer.schema())?;
        arrow.dictionaries.extend(footer.dictionaries().into_iter().flatten());
        for block in footer.recordBatches().into_iter().flatten() {
            let head = read_at(&arrow.file, block.offset() as u64, block.metaDataLength() as u64)?;
            arrow.add_batch(*block, &message(&head)?)?;
        }
        Ok(arrow)
    }

    fn scan_stream(file: File) -> Fallible<Self> {
        let head_at = |file: &File, start: u64| -> Fallible<Option<Vec<u8>>> {
            let length = u32::from_le_bytes(read_at(file, start + 4, 4)?.as_slice().try_into()?);
            (length > 0).then(|| read_at(file, start, 8 + u64::from(length))).transpose()
        };
        let (first, end) = (head_at(&file, 0)?.ok_or("it has no schema")?, file.metadata()?.len());
        let (mut arrow, mut start) = (Self::new(file, message(&first)?.header_as_schema())?, first.len() as u64);
        // The mark that ends a stream is optional.
        while start != end {
            let Some(head) = head_at(&arrow.file, start)? else {
                return if start + 8 == end { Ok(arrow) } else { Err(joined_files()) };
            };
            let message = message(&head)?;
            let block = Block::new(start.try_into()?, head.len().try_into()?, message.bodyLength());
            match message.header_as_dictionary_batch() {
                Some(_) => arrow.dictionaries.push(block),
                None if message.header_as_schema().is_some() => return Err(joined_files()),
                None => arrow.add_batch(block, &message)?,
            }
            start += head.len() as u64 + u64::try_from(message.bodyLength())?;
        }
        Ok(arrow)
    }

    fn add_batch(&mut self, block: Block, message: &Message<'_>) -> Fallible<()> {
        let rows = message.header_as_record_batch().ok_or("a record batch is missing")?.length();
        self.batches.push((block, rows.try_into()?, self.dictionaries.len()));
        Ok(())
    }
}

fn message(head: &[u8]) -> Fallible<Message<'_>> {
    let flat = head.strip_prefix(&CONTINUATION).unwrap_or(head).get(4..).unwrap_or_default();
    Ok(arrow_ipc::root_as_message(flat).map_err(|_| "a message is unreadable")?)
}

/// A block, once the sizes that it claims to unpack to are known to fit in memory.
fn read_block(file: &File, block: &Block) -> Fallible<Buffer> {
    let head = usize::try_from(block.metaDataLength())?;
    let bytes = read_at(file, block.offset() as u64, (head as u64).saturating_add(block.bodyLength().try_into()?))?;
    let message = message(&bytes[..head])?;
    let batch = message.header_as_record_batch().or_else(|| message.header_as_dictionary_batch()?.data());
    let packed = batch.filter(|batch| batch.compression().is_some()).and_then(|batch| batch.buffers());
    let unpacked = packed.into_iter().flatten().filter(|buffer| buffer.length() > 0).map(|buffer| {
        let prefix = bytes[head..].get(buffer.offset() as usize..).and_then(<[u8]>::first_chunk);
        prefix.map_or(0, |prefix| i64::from_le_bytes(*prefix).max(0) as u64)
    });
    check_claim(unpacked.fold(0, u64::saturating_add))?;
    Ok(bytes.into())
}

impl Groups for ArrowFile {
    fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }

    fn sizes(&self) -> Vec<u64> {
        self.batches.iter().map(|batch| batch.1).collect()
    }

    fn open(&mut self, group: usize, _: &[bool]) -> Fallible<Batches> {
        let (block, _, needed) = self.batches[group];
        self.decoder.take_if(|(_, given)| *given > needed);
        let fresh = || (FileDecoder::new(Arc::clone(&self.schema), MetadataVersion::V1), 0);
        let (decoder, given) = self.decoder.get_or_insert_with(fresh);
        for dictionary in &self.dictionaries[std::mem::replace(given, needed)..needed] {
            decoder.read_dictionary(dictionary, &read_block(&self.file, dictionary)?)?;
        }
        let rows = decoder.read_record_batch(&block, &read_block(&self.file, &block)?)?;
        Ok(Box::new(rows.into_iter().map(|rows| Ok(rows.into_parts().1))))
    }
}
