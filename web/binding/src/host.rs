//! All that passes between the module and JavaScript, whose side is `package/instance.ts`.
#![allow(unsafe_code)]

use std::io;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies the request and its attachment, whose lengths `call` was given.
    fn request(to: *mut u8, attachment_to: *mut u8);
    /// Hands bytes to a [`Channel`]. The host copies them.
    fn send(channel: u32, from: *const u8, length: usize);
    /// Copies at most `most` bytes from `offset` of the open file, and says how many.
    fn read(offset: f64, to: *mut u8, most: usize) -> usize;
}

#[derive(Clone, Copy)]
pub enum Channel {
    /// The result of the call, as JSON.
    Reply,
    /// Why the call failed, as JSON.
    Failure,
    /// A part of a result that is long, or not JSON.
    Part,
}

impl Channel {
    pub fn send(self, bytes: &[u8]) {
        // SAFETY: the host only reads these bytes, and before it returns.
        unsafe { send(self as u32, bytes.as_ptr(), bytes.len()) }
    }

    pub fn send_json(self, value: &serde_json::Value) {
        self.send(value.to_string().as_bytes());
    }
}

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn call(length: usize, attachment_length: usize) {
    let (mut bytes, mut attachment) = (vec![0; length], Vec::with_capacity(attachment_length));
    // SAFETY: the host writes exactly as many bytes as it announced.
    unsafe {
        request(bytes.as_mut_ptr(), attachment.as_mut_ptr());
        attachment.set_len(attachment_length);
    }
    crate::answer(&bytes, attachment);
}

/// The open file, from its start.
#[derive(Default)]
pub struct File {
    offset: u64,
}

impl io::Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the host writes no more than the buffer holds.
        let count = unsafe { read(self.offset as f64, buffer.as_mut_ptr(), buffer.len()) };
        self.offset += count as u64;
        Ok(count)
    }
}
