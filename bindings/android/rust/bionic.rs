//! What the standard library would provide, from Android's C library. `std` needs the NDK to link.

use core::alloc::{GlobalAlloc, Layout};
use core::ffi::c_char;
use core::fmt::Write;
use core::panic::PanicInfo;

#[link(name = "c")]
unsafe extern "C" {
    safe fn malloc(size: usize) -> *mut u8;
    safe fn memalign(alignment: usize, size: usize) -> *mut u8;
    fn realloc(block: *mut u8, size: usize) -> *mut u8;
    fn free(block: *mut u8);
    fn android_set_abort_message(message: *const c_char);
    safe fn abort() -> !;
}

/// What `malloc` gives every block of at least this size, on each ABI. The engine asks for 64.
const MALLOC_ALIGNMENT: usize = 8;

fn suits_malloc(alignment: usize, size: usize) -> bool {
    alignment <= MALLOC_ALIGNMENT.min(size)
}

struct Malloc;

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

// SAFETY: each block comes from the C library with the size and alignment that were asked for.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if suits_malloc(layout.align(), layout.size()) {
            malloc(layout.size())
        } else {
            memalign(layout.align().max(MALLOC_ALIGNMENT), layout.size())
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        free(block);
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if suits_malloc(layout.align(), size) {
            return realloc(block, size);
        }
        let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
        if !moved.is_null() {
            moved.copy_from_nonoverlapping(block, layout.size().min(size));
            free(block);
        }
        moved
    }
}

/// A C string on the stack, since the cause of a panic may be that the heap is full.
struct Line {
    bytes: [u8; 512],
    length: usize,
}

impl Write for Line {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        let count = text.len().min(self.bytes.len() - 1 - self.length);
        self.bytes[self.length..][..count].copy_from_slice(&text.as_bytes()[..count]);
        self.length += count;
        Ok(())
    }
}

/// The message goes into the crash report.
#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    let mut line = Line { bytes: [0; _], length: 0 };
    let _ = write!(line, "unfalter {info}");
    // SAFETY: the last byte is still zero.
    unsafe { android_set_abort_message(line.bytes.as_ptr().cast()) };
    abort()
}

extern "C" fn never_unwinds() -> ! {
    abort()
}

/// `alloc` comes compiled for unwinding, so it names these, although no panic unwinds here.
macro_rules! unwinder {
    ($($name:literal)*) => {
        core::arch::global_asm!(
            $(concat!(".globl ", $name, "\n.hidden ", $name, "\n.set ", $name, ", {0}"),)*
            sym never_unwinds
        );
    };
}

unwinder!("_Unwind_Resume" "rust_eh_personality");
#[cfg(target_arch = "arm")]
unwinder!("__aeabi_unwind_cpp_pr0" "__aeabi_unwind_cpp_pr1");
