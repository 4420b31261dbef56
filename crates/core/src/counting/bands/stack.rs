//! The ways to deal to the columns of the three boxes of one stack.

use super::boxes::Block;
use super::deal::{DEALS, Deals, Selection};

/// Every three deals that fit a stack's boxes and give each column all nine digits.
pub struct Stack {
    /// The numbers of the deals that occur: in the lead band, and in the two others.
    pub deals: [Vec<u16>; 3],
    /// The deals of the two other bands, as places in `deals`. They are grouped by the lead's deal.
    completions: Vec<[u16; 2]>,
    /// Where each deal's group starts, and where the last ends.
    starts: Vec<u32>,
    /// The number of completions of the deals that fit the lead.
    pub fitting: usize,
}

impl Stack {
    /// The lead's box comes first. With `any_lead`, deals that do not fit it have their completions too.
    pub fn new([lead, second, third]: [&Block; 3], any_lead: bool) -> Self {
        let (mut leads, mut seconds, mut thirds) = (Vec::new(), Selection::default(), Selection::default());
        let (mut completions, mut starts, mut fitting) = (Vec::new(), Vec::with_capacity(DEALS + 1), 0);
        for (deal, pairs) in Deals::get().completions.iter().enumerate() {
            let start = completions.len();
            starts.push(start as u32);
            if any_lead || lead.fits(deal) {
                let pairs = pairs.iter().map(|pair| pair.map(usize::from));
                let fit = pairs.filter(|&[b, c]| second.fits(b) && third.fits(c));
                completions.extend(fit.map(|[b, c]| [seconds.place(b), thirds.place(c)]));
            }
            if lead.fits(deal) && completions.len() > start {
                leads.push(deal as u16);
                fitting += completions.len() - start;
            }
        }
        starts.push(completions.len() as u32);
        Self { deals: [leads, seconds.chosen, thirds.chosen], completions, starts, fitting }
    }

    /// The completions of the lead's deal with this number.
    pub fn completions(&self, deal: usize) -> &[[u16; 2]] {
        &self.completions[self.starts[deal] as usize..self.starts[deal + 1] as usize]
    }

    /// The number of all completions.
    pub fn size(&self) -> usize {
        self.completions.len()
    }
}
