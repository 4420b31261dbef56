//! Proofs that a clue is needed, found without a search.

pub(super) use crate::engines::hunt::Chains;
