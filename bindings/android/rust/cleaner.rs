//! Model files and cleaners.

use alloc::boxed::Box;

use jni_sys::{
    jboolean, jbyteArray, jclass, jdoubleArray, jint, jintArray, jlong, jobject, jobjectArray,
    jstring,
};
use unfalter::{Cleaner, Kernels, Model, ModelFile, Options};

use crate::backend::JavaBackend;
use crate::env::{Env, boxed, jni, pointer};

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_unfalter_Core_kernels(env: Env, core: jclass) -> jstring {
    env.answer(core, || env.new_string(Kernels::fastest().name()))
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_unfalter_Core_check(
    env: Env,
    core: jclass,
    file: jbyteArray,
    source: jstring,
    graph_bytes: jintArray,
) -> jstring {
    env.answer(core, || {
        let (bytes, source) = (env.bytes(file), env.string(source)?);
        let file = ModelFile::read(&bytes, &source)?;
        jni!(env, SetIntArrayRegion, graph_bytes, 0, 1, &(file.graph().len() as jint));
        env.new_string(file.quantization())
    })
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_unfalter_Core_load(
    env: Env,
    core: jclass,
    file: jbyteArray,
    source: jstring,
    backend: jobject,
) -> jlong {
    env.answer(core, || {
        let (bytes, source) = (env.bytes(file), env.string(source)?);
        let file = ModelFile::read(&bytes, &source)?;
        let model = if backend.is_null() {
            Model::new(&file)?
        } else {
            Model::with_backend(&file, JavaBackend::new(env, backend)?)
        };
        Cleaner::new(&model, &Options::default()).map(boxed)
    })
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_unfalter_Core_configure(
    env: Env,
    core: jclass,
    cleaner: jlong,
    level: jstring,
    patience_and_caution: jdoubleArray,
    keep: jobjectArray,
    remove: jobjectArray,
    loops: jboolean,
) -> jlong {
    env.answer(core, || {
        let numbers = env.optionals(patience_and_caution);
        let options = Options {
            level: env.string(level)?.parse()?,
            patience: numbers[0],
            caution: numbers[1],
            keep: env.strings(keep)?,
            remove: env.strings(remove)?,
            loops,
        };
        Cleaner::new((*pointer::<Cleaner>(cleaner)).model(), &options).map(boxed)
    })
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_unfalter_Core_freeCleaner(_: Env, _: jclass, cleaner: jlong) {
    drop(Box::from_raw(pointer::<Cleaner>(cleaner)));
}
