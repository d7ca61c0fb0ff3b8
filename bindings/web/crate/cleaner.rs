//! A model with its options.

use unfalter::{Cleaner, Model, ModelFile, Options, Packer};

use crate::mailbox::{answer, reply};
use crate::requests::{name_and_file, options, with_speech};

/// Load a model, with the default options.
#[unsafe(no_mangle)]
pub extern "C" fn cleaner_load() -> Option<Box<Cleaner>> {
    answer(|input| {
        let (name, bytes) = name_and_file(input)?;
        let model = Model::new(&ModelFile::read(bytes, &name)?)?;
        Cleaner::new(&model, &Options::default()).map(Box::new)
    })
}

/// A cleaner with other options, which shares this one's model.
#[unsafe(no_mangle)]
pub extern "C" fn cleaner_with(cleaner: &Cleaner) -> Option<Box<Cleaner>> {
    answer(|input| Cleaner::new(cleaner.model(), &options(input)?).map(Box::new))
}

/// Clean a whole text. The reply shares no block with any other.
#[unsafe(no_mangle)]
pub extern "C" fn cleaner_clean(cleaner: &Cleaner, is_timed: bool) -> bool {
    answer(|input| with_speech(input, is_timed, |speech| cleaner.clean(speech)))
        .map(|result| reply(Packer::default().pack(&result)))
        .is_some()
}

/// Its streams, and the cleaners that were made from it, go on working.
#[unsafe(no_mangle)]
pub extern "C" fn cleaner_free(_: Box<Cleaner>) {}
