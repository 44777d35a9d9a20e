# make [ZZ=07]                             optimised executables in bin/
# make flojoZZ [ZZ=07]                     only that one; likewise any other name
# make test                                every test that needs only Rust, C, C++ and Python 3
# make test-tableros                       only the four programs and board-core, with Rust alone
# make test-shipped                        the golden files, on the executables in bin/
# make test-judges                         the tests that need Java, clang, fpc, node, Lua, micromamba, browsers and PyPI
# make test-peers                          the comparison with qqwing
# make test-install                        the three ways to install; needs git, zsh and fish
# make test-web                            the page, in Chromium, Firefox and WebKitGTK
# make test-platforms                      AArch64, no AVX2, Windows and macOS; its script says what it needs
# make lint                                formatters and linters, with warnings denied
# make lint-web                            the same for the page, and the scripts of the reports
# make bench                               the figures of docs/measurements.md, which has its options
# make install [PREFIX=DIR] [ZZ=07]        and make uninstall
# make dist                                an archive in dist/
# make web                                 dist/tableros.html, the four programs in one page; needs npm
# make dist-windows                        a zip of the executables for Windows in dist/; needs MinGW
# make rust-cross                          a Rust that builds those two, where rustup cannot add their targets

CARGO ?= cargo
PROGRAMS := flojoZZ malasZZ sudoku trincheras juez
PREFIX ?= ~/.local
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
HOST := $(shell rustc -vV | sed -n 's/^host: //p')
RELEASE := $(or $(CARGO_TARGET_DIR),target)/$(HOST)/release

# A static executable runs on any Linux machine of its architecture, and starts sooner. Naming the
# target keeps the flag away from build scripts and procedural macros.
ifneq ($(findstring linux,$(HOST)),)
STATIC := -C target-feature=+crt-static
endif
BUILD := RUSTFLAGS="$(RUSTFLAGS) $(STATIC)" $(CARGO) build --locked --target $(HOST) --release

ifneq ($(shell echo '$(ZZ)' | grep -Ex '[0-9]{2}'),$(ZZ))
$(error ZZ=$(ZZ): la clave debe tener dos dígitos, como en ZZ=07)
endif

.PHONY: all test test-judges test-peers test-install test-platforms lint lint-samples install uninstall dist clean
.PHONY: test-tableros test-shipped
.PHONY: build $(PROGRAMS)
.PHONY: web test-web lint-web dist-windows rust-cross
.PHONY: bench bench-tool bench-knights bench-sudoku bench-juez

all: $(PROGRAMS)

# The programs that were asked for are built, and no others.
WANTED := $(if $(filter-out $(PROGRAMS),$(or $(MAKECMDGOALS),all)),$(PROGRAMS),$(MAKECMDGOALS))

build:
	$(BUILD) $(WANTED:%=-p %)

$(PROGRAMS): build
	mkdir -p bin
	install -m 755 $(RELEASE)/$@ bin
	$(if $(and $(ZZ),$(filter %ZZ,$@)),install -m 755 bin/$@ bin/$(@:ZZ=$(ZZ)))

# The tests start Python thousands of times. Without the machine's packages and launchers, it
# starts several times as soon, and alike everywhere.
test:
	@python3 -m venv --clear --without-pip target/venv-bare
	@PATH="$(CURDIR)/target/venv-bare/bin:$$PATH" CARGO_INCREMENTAL=0 \
		scripts/summarise-tests.sh $(CARGO) test --workspace --locked --no-fail-fast

BOARDS := board-core board-cli pipeline $(filter-out juez,$(PROGRAMS))

test-tableros:
	@CARGO_INCREMENTAL=0 scripts/summarise-tests.sh $(CARGO) test $(BOARDS:%=-p %) --locked --no-fail-fast

test-shipped: all
	scripts/test-shipped.sh $(PROGRAMS:%=bin/%)

test-install:
	scripts/test-install.sh

test-platforms:
	scripts/test-platforms.sh

test-peers:
	$(CARGO) test -p sudoku --features peers --test sudoku-peers --locked

# Each list of pinned tools gets its own virtual environment.
target/venv-%/ready: scripts/requirements-%.txt
	python3 -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check -r $<
	touch $@

# A compiler that is newer than the system's, and lies outside /usr.
target/gcc-15:
	micromamba create --quiet --yes --prefix "$(CURDIR)/$@" --channel conda-forge gcc=15 gxx=15

# Debian has the WebDriver servers of Chromium and WebKitGTK, but not that of Firefox.
target/geckodriver:
	micromamba create --quiet --yes --prefix "$(CURDIR)/$@" --channel conda-forge geckodriver

test-judges: target/venv-judges/ready | target/gcc-15 target/geckodriver
	PATH="$(CURDIR)/target/venv-judges/bin:$$PATH:$(CURDIR)/target/geckodriver/bin" \
		$(CARGO) test -p juez --features test-judges --bin juez --test juez --locked -- \
		agreement:: browser:: invariance:: judges:: toolchains::
	$(CARGO) test -p examiners --features test-judges --locked \
		--config profile.dev.package.examiners.opt-level=2 judges::

STRICT := -Wall -Wextra -Werror -O2 -c -o /dev/null
lint-samples: target/venv-lint/ready
	target/venv-lint/bin/ruff check .
	target/venv-lint/bin/ruff format --check samples scripts crates/runner/assets/replay crates/runner/assets/support
	target/venv-lint/bin/mypy --strict samples scripts crates/runner/assets/replay crates/runner/assets/support
	for file in samples/examen/*.c samples/aprender/*.c crates/runner/assets/replay/*.c; do \
		$(CC) -std=c99 $(STRICT) $$file || exit; done
	for file in samples/laboratorio/*.c samples/clase/optima/*.c samples/clase/lenta/*.c; do \
		$(CC) -std=c99 $(STRICT) $$file || exit; done
	for file in samples/clase/*/*.cpp crates/juez/assets/*.cpp; do \
		$(CXX) -std=c++11 -DPROBLEM='"malas"' $(STRICT) $$file || exit; done

lint: lint-samples
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets --all-features --locked -- -D warnings
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc -p board-core --no-deps --locked

# One after the other even under -j: nothing else may run while one is timing.
bench:
	$(MAKE) bench-knights
	$(MAKE) bench-sudoku
	$(MAKE) bench-juez

# The executables to compare with. By default they are built from the commit of the last release.
# That line says make and not $(MAKE), which make -n would run in a folder that it has not made.
RELEASED := 51c79de
BASELINE ?= target/$(RELEASED)/bin
TIMED := flojoZZ malasZZ sudoku
EMPTY := $(RELEASE)/empty

target/$(RELEASED)/bin:
	mkdir -p $(@D)
	git archive -o $(@D)/source.tar $(RELEASED)
	tar -x -C $(@D) -f $(@D)/source.tar
	make -C $(@D) PROGRAMS="$(TIMED)" CARGO_TARGET_DIR=target

bench-tool: | $(filter target/$(RELEASED)/bin,$(BASELINE))
	$(MAKE) $(TIMED)
	$(BUILD) -p bench
	mkdir -p target

bench-knights: bench-tool
	$(RELEASE)/bench knights $(EMPTY) $(BASELINE)

bench-sudoku: bench-tool
	$(RELEASE)/bench sudoku $(EMPTY) $(BASELINE) "$(PUZZLES)" $(PEERS)

bench-juez: all target/venv-judges/ready
	python3 scripts/bench-juez.py bin/juez
	python3 scripts/bench-own.py bin/juez target/venv-judges/bin
	python3 scripts/bench-trenches.py bin/juez

# Quotes keep spaces in PREFIX, but also keep the shell from expanding a leading ~.
ROOT = "$(DESTDIR)$(if $(filter ~/%,$(firstword $(PREFIX))),$(HOME)$(patsubst ~/%,/%,$(PREFIX)),$(PREFIX))"

install: all
	scripts/place.sh install $(ROOT) $(ZZ)

uninstall:
	scripts/place.sh uninstall $(ROOT)

ARCHIVE := tableros-$(VERSION)-$(HOST)

dist: all
	rm -rf dist/$(ARCHIVE)
	scripts/place.sh install dist/$(ARCHIVE) $(ZZ)
	cp -R README.md docs dist/$(ARCHIVE)
	tar -C dist -czf dist/$(ARCHIVE).tar.gz $(ARCHIVE)
	rm -rf dist/$(ARCHIVE)

# conda-forge's Rust has the target for WebAssembly, and the source from which to build the one for
# Windows. Once it is there, it is the one that builds for both.
CROSS := PATH="$(CURDIR)/target/rust-cross/bin:$$PATH"

rust-cross: target/rust-cross

target/rust-cross:
	micromamba create --quiet --yes --prefix "$(CURDIR)/$@" --channel conda-forge \
		rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 rust-src=1.96.0

web:
	@$(CROSS) scripts/web.sh dist/tableros.html

test-web: web | target/geckodriver
	$(CARGO) build --workspace --bins --locked
	cd crates/web && TABLEROS_BIN="$(or $(CARGO_TARGET_DIR),target)/debug" npm test
	PATH="$$PATH:$(CURDIR)/target/geckodriver/bin" $(CARGO) test -p browsers --features test-web --locked

lint-web: web
	$(CROSS) cargo clippy -p web --lib --target wasm32-unknown-unknown --locked \
		--target-dir "$(or $(CARGO_TARGET_DIR),target)/web" -- -D warnings
	cd crates/web && npm run lint

dist-windows:
	@$(CROSS) scripts/dist-windows.sh dist/tableros-$(VERSION)-windows.zip $(PROGRAMS)

clean:
	$(CARGO) clean
	rm -rf bin dist crates/web/generated crates/web/node_modules
