//! Links for Android with 16 KB pages, and with no NDK unless the linker is the NDK's.

use std::env::var;
use std::error::Error;
use std::process::Command;

const STUB: &str = "rust/libc_stub.rs";
const FLAGS: [&str; 4] = [
    "-zmax-page-size=16384",
    "-zcommon-page-size=16384",
    "--no-undefined",
    "-soname=libunfalter_jni.so",
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={STUB}");
    if var("CARGO_CFG_TARGET_OS")? != "android" {
        return Ok(());
    }
    let is_bare = var("RUSTC_LINKER").is_ok_and(|linker| linker.ends_with("rust-lld"));
    let to_linker = if is_bare { "" } else { "-Wl," };
    for flag in FLAGS {
        println!("cargo::rustc-link-arg={to_linker}{flag}");
    }
    if is_bare {
        let folder = var("OUT_DIR")?;
        let made = Command::new(var("RUSTC")?)
            .args([STUB, "--edition=2024", "--crate-type=cdylib", "--target", &var("TARGET")?])
            .args(["-Cpanic=abort", "-Clinker=rust-lld", "-Clink-arg=-soname=libc.so"])
            .args(["-o", &format!("{folder}/libc.so")])
            .status()?;
        if !made.success() {
            return Err(format!("{STUB} did not compile").into());
        }
        // On arm64 a dependency names the maths library, and uses nothing of it.
        std::fs::write(format!("{folder}/libm.a"), "!<arch>\n")?;
        println!("cargo::rustc-link-search=native={folder}");
    }
    Ok(())
}
