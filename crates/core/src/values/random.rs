//! Seeded random numbers. A seed is a promise to users, so the sequence cannot come from a library that may change it.

/// The SplitMix64 generator.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// An independent sequence for each `(seed, stream)`, so that work can be split without changing its result.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(mix(mix(seed).wrapping_add(stream)))
    }

    /// A sequence that depends on nothing but the seed, the `words` and the `bytes`.
    pub fn of_bytes<const WORDS: usize>(seed: u64, words: [u64; WORDS], bytes: &[u8]) -> Self {
        let packed = bytes.chunks(8).map(|word| word.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        Self::new(seed, words.into_iter().chain(packed).fold(0, |mixed, word| Self::new(mixed, word).next()))
    }

    #[expect(clippy::should_implement_trait, reason = "it never ends, so it gives no Option")]
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0)
    }

    /// A number in `0..bound`. The bias is below `bound / 2^64`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
