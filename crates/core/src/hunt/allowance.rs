//! How long a search by trials may go on.

use crate::values::{Error, ErrorKind, Remedy, Stop};

/// The guesses between two looks at the stop check: a millisecond or so.
const GUESSES_PER_POLL: u64 = 1024;

/// Counts assumptions as guesses.
pub(super) struct Allowance<'a> {
    made: u64,
    most: u64,
    next_poll: u64,
    stop: &'a Stop,
}

impl<'a> Allowance<'a> {
    pub fn new(most: u64, stop: &'a Stop) -> Self {
        Self { made: 0, most, next_poll: 0, stop }
    }

    /// Fails with [`ErrorKind::Limit`] if so many more are too many, and with [`ErrorKind::Stopped`] when it is time.
    #[inline]
    pub fn guess(&mut self, guesses: usize) -> Result<(), Error> {
        self.made += guesses as u64;
        if self.made > self.most {
            let error = Error::new(ErrorKind::Limit, format!("undecided after {} guesses", self.most));
            return Err(error.with_remedy(Remedy::new("raise {}", "max_guesses")));
        }
        if self.made >= self.next_poll {
            self.next_poll = self.made + GUESSES_PER_POLL;
            self.stop.check()?;
        }
        Ok(())
    }

    /// Asks the stop check, in work that makes no guesses.
    pub fn poll(&self) -> Result<(), Error> {
        self.stop.check()
    }
}
