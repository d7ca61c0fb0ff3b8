//! One speaker's live transcript.

use unfalter::{Cleaned, Cleaner, Error, Packer, Stream};

use crate::mailbox::{answer, reply};
use crate::requests::with_speech;

/// A stream, and what JavaScript has been sent of it.
pub struct PackedStream {
    stream: Stream,
    packer: Packer,
}

impl PackedStream {
    fn advance(&mut self, call: impl FnOnce(&mut Stream, &[u8]) -> Result<Cleaned, Error>) -> bool {
        answer(|input| call(&mut self.stream, input))
            .map(|result| reply(self.packer.pack(&result)))
            .is_some()
    }
}

/// Start a live transcript.
#[unsafe(no_mangle)]
pub extern "C" fn stream_new(cleaner: &Cleaner) -> Box<PackedStream> {
    Box::new(PackedStream { stream: cleaner.stream(), packer: Packer::default() })
}

/// Take the whole hypothesis.
#[unsafe(no_mangle)]
pub extern "C" fn stream_update(packed: &mut PackedStream, is_timed: bool, is_final: bool) -> bool {
    packed.advance(|stream, input| with_speech(input, is_timed, |all| stream.update(all, is_final)))
}

/// Take the words that are new.
#[unsafe(no_mangle)]
pub extern "C" fn stream_append(packed: &mut PackedStream, is_timed: bool, is_final: bool) -> bool {
    packed.advance(|stream, input| with_speech(input, is_timed, |new| stream.append(new, is_final)))
}

/// Stop waiting.
#[unsafe(no_mangle)]
pub extern "C" fn stream_flush(packed: &mut PackedStream) -> bool {
    packed.advance(|stream, _| stream.flush())
}

/// Hand over the settled words. The reply shares no block with any other.
#[unsafe(no_mangle)]
pub extern "C" fn stream_take_committed(packed: &mut PackedStream) {
    reply(Packer::default().pack(&packed.stream.take_committed()));
}

/// Drop the current segment.
#[unsafe(no_mangle)]
pub extern "C" fn stream_reset(packed: &mut PackedStream) {
    packed.stream.reset();
}

/// Free a stream.
#[unsafe(no_mangle)]
pub extern "C" fn stream_free(_: Box<PackedStream>) {}
