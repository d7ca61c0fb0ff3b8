# The npm package and the demo page. docs/web.md has the rest.

.PHONY: web web-test web-lint web-bench web-picture

WEB := bindings/web
WEB_OUT := build/web
WEB_TARGET := wasm32-unknown-unknown
WEB_VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
WEB_PACKAGE := $(WEB_OUT)/unfalter-$(WEB_VERSION).tgz
WEB_WASM := $(WEB_OUT)/unfalter.wasm
WEB_TOOLS := $(WEB)/node_modules/.ready
WEB_COMPILED := $(WEB_OUT)/compiled
WEB_INSTALLED := $(WEB_COMPILED)/node_modules/.ready
NPM_INSTALL := npm install --no-package-lock --no-audit --no-fund --loglevel=error
# The browser for the tests: a name on the PATH, or a path.
export CHROMIUM ?= chromium

web: $(WEB_PACKAGE)

web-test: $(WEB_INSTALLED)
	@bash tools/need.sh "$(CHROMIUM)=chromium"
	node --expose-gc --test --test-reporter=spec $(WEB_COMPILED)/tests/*.test.js

web-lint: $(WEB_TOOLS)
	@bash tools/rust.sh $(WEB_TARGET)
	cargo fmt --check --package unfalter-web
	cargo clippy --package unfalter-web --target $(WEB_TARGET) -- --deny warnings
	cd $(WEB) && npx tsc --noEmit && npx eslint . && npx prettier --check --log-level=warn .

# MODEL=NAME times another model. Only the JSON goes to standard output.
web-bench:
	@$(MAKE) --no-print-directory --silent $(WEB_INSTALLED) >&2
	@node $(WEB_COMPILED)/tools/bench.js $(MODEL)

web-picture: $(WEB_INSTALLED)
	@bash tools/need.sh "$(CHROMIUM)=chromium"
	node $(WEB_COMPILED)/tools/picture.js docs/demo.png

# The default stack of 1 MB is mostly unused, and would take a loaded model past 8 MB.
$(WEB_WASM): $(CORE_SOURCES) .cargo/config.toml $(WEB)/Cargo.toml $(wildcard $(WEB)/crate/*.rs)
	@bash tools/rust.sh $(WEB_TARGET)
	cargo rustc --release --package unfalter-web --target $(WEB_TARGET) -- \
		-Cstrip=symbols -Clink-arg=-zstack-size=262144
	mkdir -p $(@D)
	cp $(or $(CARGO_TARGET_DIR),$(CARGO_OUT))/$(WEB_TARGET)/release/unfalter_web.wasm $@

$(WEB_TOOLS): $(WEB)/package.json
	@command -v npm >/dev/null || { echo "This needs Node 20.19 or newer, with npm." >&2; exit 1; }
	cd $(WEB) && $(NPM_INSTALL)
	touch $@

$(WEB_COMPILED)/package.json: $(WEB_TOOLS) $(WEB)/tsconfig.json \
		$(wildcard $(addprefix $(WEB)/,src/*.ts demo/*.ts tests/*.ts tools/*.ts))
	rm -rf $(@D)
	cd $(WEB) && npx tsc
	echo '{"type": "module"}' > $@

# The folder of models is named too, so that one which is added or removed is noticed.
$(WEB_PACKAGE): $(WEB_WASM) $(WEB_COMPILED)/package.json LICENSE NOTICE $(THIRD_PARTY) $(WEB)/README.md \
		$(wildcard $(WEB)/demo/* runtime/unfalter/models/*) runtime/unfalter/models \
		corpora/unfalter_corpora/ami_excerpt.tsv
	node $(WEB_COMPILED)/tools/pack.js $(WEB_WASM) $(WEB_VERSION) $(WEB_OUT)

# The tests and the benchmark import the package that a user would install.
$(WEB_INSTALLED): $(WEB_PACKAGE)
	rm -rf $(@D)
	cd $(WEB_COMPILED) && $(NPM_INSTALL) --no-save --offline --ignore-scripts \
		../$(notdir $<) ../../../$(WEB)/node_modules/playwright-core
	touch $@
