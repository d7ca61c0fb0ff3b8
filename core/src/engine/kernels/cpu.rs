//! What the CPU and its operating system can do.

#[cfg(all(target_arch = "x86_64", feature = "std"))]
pub fn has_avx2() -> bool {
    std::is_x86_feature_detected!("avx2")
}

#[cfg(all(target_arch = "x86_64", feature = "std"))]
pub fn has_avx512_vnni() -> bool {
    use std::is_x86_feature_detected as has;
    has!("avx512f") && has!("avx512bw") && has!("avx512vl") && has!("avx512vnni")
}

#[cfg(all(target_arch = "aarch64", feature = "std"))]
pub fn has_dot_product() -> bool {
    std::arch::is_aarch64_feature_detected!("dotprod")
}

#[cfg(not(feature = "std"))]
pub use bare::*;

/// The same with no standard library, which on Android cannot be linked without the NDK.
#[cfg(all(target_arch = "x86_64", any(test, not(feature = "std"))))]
mod bare {
    use core::arch::x86_64::{__cpuid, __cpuid_count, _xgetbv};

    /// Whether the system saves these registers, and leaf 7 of CPUID has these bits.
    #[allow(unused_unsafe, reason = "CPUID is a safe function only in newer releases of Rust")]
    fn has(registers: u64, ebx: u32, ecx: u32) -> bool {
        const OSXSAVE: u32 = 1 << 27;
        // SAFETY: every x86-64 has CPUID, and OSXSAVE says that it has XGETBV.
        unsafe {
            let leaf = __cpuid_count(7, 0);
            (__cpuid(0).eax >= 7 && __cpuid(1).ecx & OSXSAVE != 0)
                && _xgetbv(0) & registers == registers
                && (leaf.ebx & ebx, leaf.ecx & ecx) == (ebx, ecx)
        }
    }

    pub fn has_avx2() -> bool {
        has(0b110, 1 << 5, 0)
    }

    pub fn has_avx512_vnni() -> bool {
        has(0b1110_0110, 1 << 16 | 1 << 30 | 1 << 31, 1 << 11)
    }

    #[test]
    fn agrees_with_the_standard_library() {
        assert_eq!((has_avx2(), has_avx512_vnni()), (super::has_avx2(), super::has_avx512_vnni()));
    }
}

#[cfg(all(target_arch = "aarch64", any(test, not(feature = "std"))))]
mod bare {
    #[cfg(any(target_os = "android", target_os = "linux"))]
    pub fn has_dot_product() -> bool {
        unsafe extern "C" {
            safe fn getauxval(kind: u64) -> u64;
        }
        const AT_HWCAP: u64 = 16;
        const HWCAP_ASIMDDP: u64 = 1 << 20;
        getauxval(AT_HWCAP) & HWCAP_ASIMDDP != 0
    }

    #[cfg(not(any(target_os = "android", target_os = "linux")))]
    pub fn has_dot_product() -> bool {
        cfg!(target_feature = "dotprod")
    }

    #[test]
    fn agrees_with_the_standard_library() {
        assert_eq!(has_dot_product(), super::has_dot_product());
    }
}
