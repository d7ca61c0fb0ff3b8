//! Streams. Each result crosses as bytes, so that Java's results hold no native memory.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use jni_sys::{jboolean, jbyteArray, jclass, jdoubleArray, jlong, jobjectArray};
use unfalter::{Cleaned, Cleaner, Error, Packer, Speech, Stream, TimedWord};

use crate::env::{Env, boxed, pointer};

struct Packed {
    stream: Stream,
    packer: Packer,
}

/// Make a call, and pack its result less the blocks that Java has.
unsafe fn call(
    env: Env,
    stream: jlong,
    has_blocks: bool,
    action: impl FnOnce(&mut Stream) -> Result<Cleaned, Error>,
) -> Result<jbyteArray, Error> {
    let Packed { stream, packer } = &mut *pointer(stream);
    if !has_blocks {
        *packer = Packer::default();
    }
    let result = env.checked(action(stream)?)?;
    let bytes = env.new_bytes(packer.pack(&result));
    if result.is_final() {
        // The packer's buffer may have grown to the size of a whole text.
        *packer = Packer::default();
    }
    bytes
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_unfalter_Core_stream(_: Env, _: jclass, of: jlong) -> jlong {
    boxed(Packed { stream: (*pointer::<Cleaner>(of)).stream(), packer: Packer::default() })
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_unfalter_Core_hear(
    env: Env,
    core: jclass,
    stream: jlong,
    has_blocks: jboolean,
    texts: jobjectArray,
    times: jdoubleArray,
    is_whole: jboolean,
    is_final: jboolean,
) -> jbyteArray {
    env.answer(core, || {
        let (texts, timed) = (env.strings(texts)?, &mut Vec::new());
        let speech = if times.is_null() {
            Speech::Text(&texts[0])
        } else {
            let times = env.optionals(times);
            let pairs = texts.iter().map(String::as_str).zip(times.chunks_exact(2));
            timed.extend(pairs.map(|(text, at)| TimedWord { text, start: at[0], end: at[1] }));
            Speech::Timed(timed)
        };
        call(env, stream, has_blocks, |stream| {
            if is_whole { stream.update(speech, is_final) } else { stream.append(speech, is_final) }
        })
    })
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_unfalter_Core_flush(
    env: Env,
    core: jclass,
    stream: jlong,
    has_blocks: jboolean,
) -> jbyteArray {
    env.answer(core, || call(env, stream, has_blocks, Stream::flush))
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_unfalter_Core_takeCommitted(
    env: Env,
    core: jclass,
    stream: jlong,
) -> jbyteArray {
    let taken = (*pointer::<Packed>(stream)).stream.take_committed();
    env.answer(core, || env.new_bytes(Packer::default().pack(&taken)))
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_unfalter_Core_reset(_: Env, _: jclass, stream: jlong) {
    (*pointer::<Packed>(stream)).stream.reset();
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_unfalter_Core_freeStream(_: Env, _: jclass, stream: jlong) {
    drop(Box::from_raw(pointer::<Packed>(stream)));
}
