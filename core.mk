# The Rust core and its C interface. docs/core.md and docs/c.md have the rest.

.PHONY: core header core-apple core-test core-lint

CARGO_OUT := build/cargo
CORE_SOURCES := Cargo.toml core/Cargo.toml runtime/unfalter/text/lexicon.txt \
	$(shell find core/src -name '*.rs')
C_SOURCES := $(CORE_SOURCES) bindings/c/Cargo.toml $(wildcard bindings/c/src/*.rs)
SHARED := $(if $(filter Darwin,$(shell uname -s)),dylib,so)
CORE := build/core/libunfalter.$(SHARED)

core: $(CORE) build/core/unfalter.h build/core/module.modulemap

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

CBINDGEN := build/tools/bin/cbindgen
$(CBINDGEN):
	@bash tools/rust.sh
	cargo install --quiet --debug --root build/tools cbindgen --version 0.29.4

header: $(CBINDGEN)
	$(CBINDGEN) --quiet bindings/c --output bindings/c/include/unfalter.h
