//! Values and errors, to and from the Java VM.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use jni_sys::{
    JNIEnv, jbyteArray, jclass, jdoubleArray, jlong, jobjectArray, jsize, jstring, jvalue,
};
use unfalter::Error;

/// The current thread's way into the VM.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Env(pub *mut JNIEnv);

/// Call one of JNI's functions.
macro_rules! jni {
    ($env:expr, $function:ident $(, $argument:expr)*) => {
        ((**$env.0).v1_6.$function)($env.0 $(, $argument)*)
    };
}
pub(crate) use jni;

/// Give a value to Java, which holds it as a `long`.
pub fn boxed<T>(value: T) -> jlong {
    Box::into_raw(Box::new(value)).expose_provenance() as jlong
}

pub fn pointer<T>(address: jlong) -> *mut T {
    core::ptr::with_exposed_provenance_mut(address as usize)
}

impl Env {
    /// Do a native method's work. An error is thrown, unless Java has thrown something already.
    pub unsafe fn answer<T: Default>(
        self,
        core: jclass,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> T {
        work().unwrap_or_else(|error| {
            let _ = self.throw(core, &error);
            T::default()
        })
    }

    /// `ThrowNew` would not do: it takes no character beyond 16 bits as UTF-8.
    unsafe fn throw(self, core: jclass, error: &Error) -> Result<(), Error> {
        self.checked(())?;
        let message = jvalue { l: self.new_string(error.message())? };
        let (name, signature) = (c"refuse".as_ptr(), c"(Ljava/lang/String;)V".as_ptr());
        let refuse = self.checked(jni!(self, GetStaticMethodID, core, name, signature))?;
        jni!(self, CallStaticVoidMethodA, core, refuse, &message);
        Ok(())
    }

    /// The value, unless an exception is on its way, during which few calls into the VM are legal.
    pub unsafe fn checked<T>(self, value: T) -> Result<T, Error> {
        if jni!(self, ExceptionCheck) { Err(Error::new("Java has thrown")) } else { Ok(value) }
    }

    pub unsafe fn string(self, text: jstring) -> Result<String, Error> {
        let units = filled(jni!(self, GetStringLength, text), |length, units| {
            jni!(self, GetStringRegion, text, 0, length, units);
        });
        let characters = char::decode_utf16(units).collect::<Result<_, _>>();
        characters.map_err(|error| {
            Error::new(format!(
                "the text has the lone surrogate U+{:04X}; cut strings between whole characters",
                error.unpaired_surrogate()
            ))
        })
    }

    pub unsafe fn strings(self, array: jobjectArray) -> Result<Vec<String>, Error> {
        let read = |at| {
            let element = jni!(self, GetObjectArrayElement, array, at);
            let text = self.string(element);
            jni!(self, DeleteLocalRef, element);
            text
        };
        (0..jni!(self, GetArrayLength, array)).map(read).collect()
    }

    pub unsafe fn bytes(self, array: jbyteArray) -> Vec<u8> {
        filled(jni!(self, GetArrayLength, array), |length, bytes: *mut u8| {
            jni!(self, GetByteArrayRegion, array, 0, length, bytes.cast());
        })
    }

    /// What `Core.optionals` wrote.
    pub unsafe fn optionals(self, array: jdoubleArray) -> Vec<Option<f64>> {
        let pairs = filled(jni!(self, GetArrayLength, array), |length, values| {
            jni!(self, GetDoubleArrayRegion, array, 0, length, values);
        });
        pairs.chunks_exact(2).map(|pair| (pair[0] != 0.0).then_some(pair[1])).collect()
    }

    pub unsafe fn new_string(self, text: &str) -> Result<jstring, Error> {
        let units: Vec<u16> = text.encode_utf16().collect();
        self.checked(jni!(self, NewString, units.as_ptr(), length(&units)?))
    }

    pub unsafe fn new_bytes(self, bytes: &[u8]) -> Result<jbyteArray, Error> {
        let length = length(bytes)?;
        let array = self.checked(jni!(self, NewByteArray, length))?;
        jni!(self, SetByteArrayRegion, array, 0, length, bytes.as_ptr().cast());
        Ok(array)
    }
}

/// `fill` must write all of the values.
unsafe fn filled<T>(length: jsize, fill: impl FnOnce(jsize, *mut T)) -> Vec<T> {
    let mut values = Vec::with_capacity(length as usize);
    fill(length, values.as_mut_ptr());
    values.set_len(length as usize);
    values
}

fn length<T>(values: &[T]) -> Result<jsize, Error> {
    let too_long = |_| Error::new("the result is too long for Java; clean the text in parts");
    values.len().try_into().map_err(too_long)
}
