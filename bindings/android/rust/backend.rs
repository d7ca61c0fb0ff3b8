//! Running the model on a Java `Backend`, through `dev.unfalter.SharedBackend`.

use core::ffi::CStr;
use core::ptr::{null, null_mut};

use jni_sys::{JNI_OK, JNI_VERSION_1_6, JavaVM, jint, jmethodID, jobject, jvalue, jweak};
use unfalter::{Backend, Error, Inputs, Outputs};

use crate::env::{Env, jni};

pub struct JavaBackend {
    vm: *mut JavaVM,
    /// The Java cleaners and streams hold it. A strong reference would keep alive any of them that
    /// the user's backend refers to, and so itself, for ever.
    shared: jweak,
    tensor: jmethodID,
    run: jmethodID,
}

// SAFETY: a VM, a weak global reference and a method's ID are valid on every thread.
unsafe impl Send for JavaBackend {}
// SAFETY: as above, and each step holds the object's monitor.
unsafe impl Sync for JavaBackend {}

fn succeeded(status: jint) -> Result<(), Error> {
    if status == JNI_OK { Ok(()) } else { Err(Error::new("the Java VM cannot call the backend")) }
}

impl JavaBackend {
    pub unsafe fn new(env: Env, shared: jobject) -> Result<Self, Error> {
        let (mut vm, class) = (null_mut(), jni!(env, GetObjectClass, shared));
        succeeded(jni!(env, GetJavaVM, &mut vm))?;
        let method = |name: &CStr, signature: &CStr| {
            env.checked(jni!(env, GetMethodID, class, name.as_ptr(), signature.as_ptr()))
        };
        Ok(Self {
            vm,
            tensor: method(c"tensor", c"(II)Ljava/nio/ByteBuffer;")?,
            run: method(c"run", c"()V")?,
            shared: env.checked(jni!(env, NewWeakGlobalRef, shared))?,
        })
    }

    /// Only native methods step or drop a backend, so the thread is one of the VM's.
    unsafe fn env(&self) -> Result<Env, Error> {
        let mut env = null_mut();
        succeeded(((**self.vm).v1_2.GetEnv)(self.vm, &mut env, JNI_VERSION_1_6))?;
        Ok(Env(env.cast()))
    }

    /// The buffers are Java's own, so a backend that keeps one cannot reach freed memory.
    unsafe fn copy_and_run(
        &self,
        env: Env,
        shared: jobject,
        inputs: &[&[u8]],
        outputs: &mut [&mut [f32]],
    ) -> Result<(), Error> {
        let tensor = |index: usize, bytes: usize| {
            let arguments = [jvalue { i: index as jint }, jvalue { i: bytes as jint }];
            let buffer = jni!(env, CallObjectMethodA, shared, self.tensor, arguments.as_ptr());
            let address = jni!(env, GetDirectBufferAddress, env.checked(buffer)?);
            jni!(env, DeleteLocalRef, buffer);
            let hidden = || Error::new("this Java VM gives no access to direct buffers");
            (!address.is_null()).then_some(address.cast::<u8>()).ok_or_else(hidden)
        };
        for (index, input) in inputs.iter().enumerate().filter(|(_, input)| !input.is_empty()) {
            tensor(index, input.len())?.copy_from_nonoverlapping(input.as_ptr(), input.len());
        }
        let mut results = [null_mut(); 4];
        for (at, output) in outputs.iter().enumerate().filter(|(_, output)| !output.is_empty()) {
            results[at] = tensor(inputs.len() + at, size_of_val(*output))?;
        }
        jni!(env, CallVoidMethodA, shared, self.run, null());
        env.checked(())?;
        for (output, result) in outputs.iter_mut().zip(results).filter(|(_, at)| !at.is_null()) {
            result.copy_to_nonoverlapping(output.as_mut_ptr().cast(), size_of_val(*output));
        }
        Ok(())
    }
}

/// For numbers, which have no padding.
unsafe fn bytes<T>(values: &[T]) -> &[u8] {
    core::slice::from_raw_parts(values.as_ptr().cast(), size_of_val(values))
}

impl Backend for JavaBackend {
    /// An exception stays pending, and so reaches the caller as it is.
    fn step(&self, inputs: &Inputs, outputs: &mut Outputs) -> Result<(), Error> {
        let Inputs { pieces, flags, links, cache, states, present, ended } = *inputs;
        let Outputs { labels, wait, cache_row, state } = outputs;
        // SAFETY: the stream that is being called holds the object, and the object its buffers.
        // Only `MonitorExit` and `DeleteLocalRef` are called with an exception pending.
        unsafe {
            // In the order of `SharedBackend.NAMES`.
            let inputs = [
                bytes(pieces),
                bytes(flags),
                bytes(links),
                bytes(cache),
                bytes(states),
                bytes(present),
                bytes(ended),
            ];
            let env = self.env()?;
            let shared = jni!(env, NewLocalRef, env.checked(self.shared)?);
            succeeded(jni!(env, MonitorEnter, shared))?;
            let ran =
                self.copy_and_run(env, shared, &inputs, &mut [labels, wait, cache_row, state]);
            jni!(env, MonitorExit, shared);
            jni!(env, DeleteLocalRef, shared);
            ran
        }
    }
}

impl Drop for JavaBackend {
    fn drop(&mut self) {
        // SAFETY: nothing else has the reference.
        unsafe {
            if let Ok(env) = self.env() {
                jni!(env, DeleteWeakGlobalRef, self.shared);
            }
        }
    }
}
