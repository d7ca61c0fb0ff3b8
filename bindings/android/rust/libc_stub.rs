//! A `libc.so` to link against. It is never shipped or run: the phone's own takes its place.
//!
//! The link fails on any name that is not here. Add one only if bionic's `libc.map.txt` has it for
//! every architecture at API 24. The newest of these, `android_set_abort_message`, is from API 21.

#![no_std]
#![no_builtins]

macro_rules! exports {
    ($($name:ident)*) => {
        $(#[unsafe(no_mangle)] extern "C" fn $name() {})*
    };
}

exports! {
    abort android_set_abort_message getauxval
    calloc free malloc memalign realloc
    memcmp memcpy memmove memset strlen
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
