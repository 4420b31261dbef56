//! How large the parts of a split are to be.

use lanedoku_core::Error;
use lanedoku_core::words::{counted, grouped};
use std::str::FromStr;

/// How far from 1 shares may add up to, as thirds written to three places do.
const TOLERANCE: f64 = 0.0015;

/// The size of one part. It is written `0.9`, `1000` or `rest`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Portion {
    /// A share of the records, from 0 to 1.
    Share(f64),
    /// A number of records, as near as whole classes allow.
    Count(u64),
    /// What the other parts leave.
    Rest,
}

impl FromStr for Portion {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().parse::<f64>() {
            Ok(share @ 0.0..=1.0) => Ok(Self::Share(share)),
            Ok(count @ 2.0..) if count.fract() == 0.0 => Ok(Self::Count(count as u64)),
            _ if text.trim().eq_ignore_ascii_case("rest") => Ok(Self::Rest),
            _ => Err(Error::bad_argument(format!(
                "{text:?} is no size; give a share between 0 and 1, a whole number of records, or rest"
            ))),
        }
    }
}

/// Portions that make sense together.
pub(super) struct Portions(Vec<Portion>);

impl Portions {
    pub fn new(parts: &[(String, Portion)], outputs: usize) -> Result<Self, Error> {
        let all = Self(parts.iter().map(|part| part.1).collect());
        let (total, rests) = (all.shares().sum::<f64>(), all.0.iter().filter(|&&it| it == Portion::Rest).count());
        let is_open = rests > 0 || all.has_counts();
        let reason = if let Some(share) = all.shares().find(|share| !(0.0..=1.0).contains(share)) {
            format!("a share lies between 0 and 1, unlike {share}")
        } else if total > 1.0 + TOLERANCE || total < 1.0 - TOLERANCE && !is_open {
            format!("the shares add up to {}, not 1", (total * 1e6).round() / 1e6)
        } else if rests > 1 {
            "only one part can take the rest".into()
        } else if parts.len() != outputs {
            format!("there are {} for {}", counted(parts.len() as u64, "part"), counted(outputs as u64, "output"))
        } else {
            return Ok(all);
        };
        Err(Error::bad_argument(reason))
    }

    pub fn has_counts(&self) -> bool {
        self.0.iter().any(|portion| matches!(portion, Portion::Count(_)))
    }

    fn shares(&self) -> impl Iterator<Item = f64> {
        self.0.iter().filter_map(|portion| if let Portion::Share(share) = portion { Some(*share) } else { None })
    }

    /// Where each part but the last ends, among all numbers of 64 bits. It is for portions without counts.
    pub fn bounds(&self) -> Vec<u64> {
        let shares = self.amounts(1.0);
        let ends = (1..shares.len()).map(|part| shares[..part].iter().sum::<f64>() / shares.iter().sum::<f64>());
        ends.map(|end| (end * u64::MAX as f64) as u64).collect()
    }

    /// Each part's portion of `whole`.
    pub fn amounts(&self, whole: f64) -> Vec<f64> {
        let amount = |portion: &Portion| match *portion {
            Portion::Share(share) => Some(share * whole),
            Portion::Count(count) => Some(count as f64),
            Portion::Rest => None,
        };
        let rest = (whole - self.0.iter().filter_map(amount).sum::<f64>()).max(0.0);
        self.0.iter().map(|portion| amount(portion).unwrap_or(rest)).collect()
    }

    /// The part that takes what the others leave: the rest, or else the largest.
    pub fn last_served(&self, amounts: &[f64]) -> usize {
        let largest = || (0..amounts.len()).max_by(|&one, &other| amounts[one].total_cmp(&amounts[other]));
        self.0.iter().position(|&portion| portion == Portion::Rest).or_else(largest).unwrap_or(0)
    }

    /// Refuses counts that ask for more records than there are, or that leave some without a part.
    pub fn check_total(&self, records: u64) -> Result<(), Error> {
        let asked = self.amounts(records as f64).iter().sum::<f64>().round() as u64;
        let advice = if asked < records { "; add a part that takes the rest, as in train=rest" } else { "" };
        let reason = format!("the parts add up to {}, but there are {}", counted(asked, "record"), grouped(records));
        if asked == records { Ok(()) } else { Err(Error::bad_argument(reason + advice)) }
    }
}
