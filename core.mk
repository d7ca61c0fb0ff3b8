# The Rust core and its C interface. docs/core.md and docs/c.md have the rest.

.PHONY: core header core-apple core-test core-arm-test core-lint

CARGO_OUT := build/cargo
CORE_SOURCES := Cargo.toml core/Cargo.toml runtime/unfalter/text/lexicon.txt \
	$(shell find core/src -name '*.rs')
C_SOURCES := $(CORE_SOURCES) bindings/c/Cargo.toml $(wildcard bindings/c/src/*.rs)
SHARED := $(if $(filter Darwin,$(shell uname -s)),dylib,so)
CORE := build/core/libunfalter.$(SHARED)

THIRD_PARTY := build/core/THIRD-PARTY.txt
BESIDE_CORE := build/core/unfalter.h build/core/module.modulemap $(THIRD_PARTY)

core: $(CORE) $(BESIDE_CORE)

# The old library is removed first, since a process that has it loaded would crash if it changed.
$(CORE): $(C_SOURCES)
	@bash tools/rust.sh
	cargo build --release --package unfalter-c
	mkdir -p $(@D)
	rm -f $@
	cp $(CARGO_OUT)/release/libunfalter_c.a build/core/libunfalter.a
	cp $(CARGO_OUT)/release/libunfalter_c.$(SHARED) $@

build/core/unfalter.h build/core/module.modulemap: build/core/%: bindings/c/include/%
	mkdir -p $(@D)
	cp $< $@

$(THIRD_PARTY): Cargo.toml tools/licences.py
	@bash tools/rust.sh
	mkdir -p $(@D)
	PYTHONUTF8=1 $(PYTHON) tools/licences.py >$@

CBINDGEN := build/tools/bin/cbindgen
$(CBINDGEN):
	@bash tools/rust.sh
	cargo install --quiet --debug --root build/tools cbindgen --version 0.29.4

header: $(CBINDGEN)
	$(CBINDGEN) --quiet bindings/c --output bindings/c/include/unfalter.h

# A static library needs no linker, so any machine can build these. Add aarch64-apple-ios-sim for
# the simulator, and x86_64-apple-darwin for an Intel Mac.
APPLE ?= aarch64-apple-ios aarch64-apple-darwin

core-apple: $(APPLE:%=build/core/%/libunfalter.a) $(BESIDE_CORE)

build/core/%/libunfalter.a: $(C_SOURCES)
	@bash tools/rust.sh $*
	cargo rustc --release --package unfalter-c --target $* --crate-type staticlib
	mkdir -p $(@D)
	cp $(CARGO_OUT)/$*/release/libunfalter_c.a $@

core-test: core
	cargo test --quiet --package unfalter
	bash bindings/c/tests/run.sh build/core $(DEFAULT_FILE)

# The NEON kernels against the scalar one, and the vectors, under qemu-user.
ARM_TARGET := aarch64-unknown-linux-musl
core-arm-test:
	@bash tools/rust.sh $(ARM_TARGET)
	@bash tools/need.sh qemu-aarch64=qemu-user
	QEMU_CPU=cortex-a76 cargo test --quiet --package unfalter --target $(ARM_TARGET) --lib --test vectors
	QEMU_CPU=cortex-a53 cargo test --quiet --package unfalter --target $(ARM_TARGET) --lib

core-lint: $(CBINDGEN)
	@bash tools/rust.sh $(ARM_TARGET)
	cargo fmt --all --check
	cargo clippy --quiet --package unfalter --package unfalter-c --all-targets -- -D warnings
	cargo clippy --quiet --package unfalter --target $(ARM_TARGET) -- -D warnings
	$(CBINDGEN) --quiet bindings/c | diff bindings/c/include/unfalter.h -
