//! How far a closure has come, as it is noted beside its file.

use lanedoku_core::random::Random;
use std::fmt;

#[derive(Clone, Default)]
pub(super) struct Bookmark {
    pub searched: u64,
    /// The classes that were ever queued.
    pub queued: u64,
    /// Of the settings, and those classes in their order.
    pub digest: u64,
    /// How many had been searched when the present count of visits began.
    pub began: u64,
    /// If the best go first, the number and height of each class that waits. Else the last ones do.
    pub waiting: Vec<(u64, f64)>,
}

impl Bookmark {
    pub const OPENING: &str = "searched ";

    pub fn absorb(&mut self, bytes: &[u8]) {
        let words = bytes.chunks(8).map(|word| word.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        self.digest = words.fold(self.digest, |digest, word| Random::new(digest, word).next());
    }

    /// Each line ends with a newline, so a torn one is known. Only the first is needed.
    pub fn parse(text: &str) -> Option<Self> {
        let mut lines = text.strip_suffix('\n')?.split('\n');
        let words = Vec::from_iter(lines.next()?.split(' '));
        let ["searched", searched, "of", queued, "digest", digest] = words[..] else { return None };
        let (searched, queued, digest) = (searched.parse().ok()?, queued.parse().ok()?, digest.parse().ok()?);
        let began = lines.next().map_or(Some(searched), |line| line.strip_prefix("began ")?.parse().ok())?;
        let waiting = lines.map(|line| {
            let (number, height) = line.split_once(' ')?;
            Some((number.parse().ok()?, height.parse().ok()?))
        });
        let waiting = waiting.collect::<Option<_>>()?;
        (began <= searched && searched <= queued).then_some(Self { searched, queued, digest, began, waiting })
    }
}

impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { searched, queued, digest, began, waiting } = self;
        writeln!(f, "searched {searched} of {queued} digest {digest}\nbegan {began}")?;
        waiting.iter().try_for_each(|(number, height)| writeln!(f, "{number} {height}"))
    }
}
