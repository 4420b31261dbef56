//! What `.ci/released` cannot see in rustdoc's description of the library.

use lanedoku::{Backend, dataset::Validation, input::Records};

fn is_shareable(_: impl Send + Sync + Unpin) {}

/// An `impl Trait` hides its type, but not its auto traits. The check is that this compiles.
#[expect(dead_code)]
fn opaque_iterators_keep_their_auto_traits(records: &Records, validation: &Validation) {
    is_shareable(Backend::available());
    is_shareable(records.iter());
    is_shareable(validation.clue_counts());
}
