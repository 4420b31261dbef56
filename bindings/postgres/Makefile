# `make`, then `make install` as a user who may write to PostgreSQL's folders.

PG_CONFIG ?= pg_config
# `dev` builds sooner, and optimises only the solver.
PROFILE ?= release
CARGO_TARGET_DIR ?= ../../target
export CARGO_TARGET_DIR
export PGRX_PG_CONFIG_PATH := $(shell command -v $(PG_CONFIG))

major := $(shell $(PG_CONFIG) --version | sed 's/^[^0-9]*\([0-9]*\).*/\1/')
ifeq ($(filter $(major),13 14 15 16 17 18),)
$(error PG_CONFIG must name the pg_config of PostgreSQL 13 to 18, but $(PG_CONFIG) gives the version "$(major)")
endif

# Only where it is needed, since a change to this variable builds pgrx again.
ifneq ($(shell grep -s 'define HAVE_XLOCALE_H' "$(shell $(PG_CONFIG) --includedir-server)/pg_config.h"),)
export BINDGEN_EXTRA_CLANG_ARGS += -idirafter "$(CURDIR)/compat"
endif

version := $(shell sed -n "s/^default_version = '\(.*\)'/\1/p" lanedoku.control)
earlier := $(patsubst lanedoku--%.sql,%,$(wildcard lanedoku--*.sql))
built := $(CARGO_TARGET_DIR)/$(PROFILE:dev=debug)
options := --profile $(PROFILE) --locked --no-default-features --features pg$(major)
library := $(DESTDIR)$(shell $(PG_CONFIG) --pkglibdir)/lanedoku.so
extension := $(DESTDIR)$(shell $(PG_CONFIG) --sharedir)/extension/lanedoku

.PHONY: all lint install uninstall

# Each major version keeps its own copy, so that none is installed for another.
all:
	cargo build $(options)
	cp "$(built)/liblanedoku_postgres.so" "$(built)/lanedoku-pg$(major).so"

# As a wrapper of the compiler, clippy reuses the dependencies that `all` has built.
lint:
	cargo fmt --check
	RUSTC_WORKSPACE_WRAPPER=clippy-driver cargo rustc $(options) -- -D warnings

# lanedoku.sql replaces whatever it finds, so it also begins the upgrade script from each earlier version.
install:
	install -D -m 755 "$(built)/lanedoku-pg$(major).so" "$(library)"
	install -D -m 644 lanedoku.control "$(extension).control"
	install -m 644 lanedoku.sql "$(extension)--$(version).sql"
	for old in $(earlier); do \
		install -m 644 lanedoku--$$old.sql "$(extension)--$$old.sql" && \
		cat lanedoku.sql upgrade.sql | install -m 644 /dev/stdin "$(extension)--$$old--$(version).sql" || exit; \
	done

uninstall:
	rm -f "$(library)" "$(extension).control" "$(extension)"--*.sql
