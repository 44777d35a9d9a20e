# make [ZZ=07]   optimised executables in bin/
# make test      every test that needs only Rust, C, C++ and Python
# make test-peers  the tests that also need qqwing
# make lint      formatters and linters, with warnings denied

CARGO ?= cargo
PROGRAMS := flojoZZ malasZZ sudoku trincheras
HOST := $(shell rustc -vV | sed -n 's/^host: //p')
RELEASE := $(or $(CARGO_TARGET_DIR),target)/$(HOST)/release

# A static executable starts sooner, and runs on any Linux machine of its architecture. Naming the
# target keeps these flags away from build scripts and procedural macros.
ifneq ($(findstring linux,$(HOST)),)
STATIC := -C target-feature=+crt-static -C relocation-model=static
endif
BUILD := RUSTFLAGS="$(RUSTFLAGS) $(STATIC)" $(CARGO) build --release --locked --target $(HOST)

.PHONY: all test lint clean

all:
	$(BUILD) $(PROGRAMS:%=-p %)
	mkdir -p bin
	install -m 755 $(PROGRAMS:%=$(RELEASE)/%) bin

test:
	$(CARGO) test --workspace --locked --no-fail-fast

.PHONY: test-peers
test-peers:
	$(CARGO) test -p sudoku --features peers --test sudoku-peers --locked

lint:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets --all-features --locked -- -D warnings
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc -p board-core --no-deps --locked

clean:
	$(CARGO) clean
	rm -rf bin dist
