VERSION = 0.1.0

PREFIX ?= /usr/local
CFLAGS ?= -O3 -g

# Objects go to BUILD and tools to BIN; the sanitizer builds set both.
BUILD ?= .build/plain
BIN ?= bin

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wno-unused-parameter \
	-Wno-missing-field-initializers
# Fused multiply-adds would make seeded output depend on the machine.
NG_CFLAGS = -std=c11 -pthread -ffp-contract=off -fno-math-errno $(WARNINGS)
NG_CPPFLAGS = -Ilib -D_GNU_SOURCE -D_DARWIN_C_SOURCE -D_FILE_OFFSET_BITS=64 \
	-DNG_VERSION='"$(VERSION)"'
COMPILE = $(CC) $(NG_CPPFLAGS) $(CPPFLAGS) $(NG_CFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)
LIBS = -lz -lm $(LDLIBS)
GSL_LIBS ?= -lgsl -lgslcblas

NAMES = $(patsubst bin/%.c,%,$(wildcard bin/ng-*.c))
TOOLS = $(addprefix $(BIN)/,$(NAMES))
LIB_SOURCES = $(wildcard lib/*/*.c)
LIBRARY = $(BUILD)/libng.a

.PHONY: all setup demo install uninstall dist clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(TOOLS)

setup:
	tests/setup build

# With `make -j setup test`, nothing is compiled until the packages are there.
AFTER_SETUP = $(filter setup,$(MAKECMDGOALS))

demo: all
	PATH="$(abspath $(BIN)):$$PATH" examples/demo.sh

$(BUILD)/%.o: %.c Makefile | $(AFTER_SETUP)
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

$(LIBRARY): $(LIB_SOURCES:%.c=$(BUILD)/%.o)
	rm -f $@
	$(AR) qcs $@ $^

# Loading GSL takes as long as a small run, so only the tools that fit are linked with it.
$(BIN)/ng-%: $(BUILD)/bin/ng-%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(if $(filter fit%,$*),$(GSL_LIBS)) $(LIBS)

SHARE = $(DESTDIR)$(PREFIX)/share
COMPLETIONS = $(SHARE)/bash-completion/completions
PAGES = $(notdir $(wildcard man/*.[157]))
EXAMPLES = examples/Makefile $(wildcard $(addprefix examples/*.,mk awk gp))

install: all
	install -d "$(DESTDIR)$(PREFIX)/bin" "$(SHARE)/ng/examples" "$(COMPLETIONS)"
	install -m 755 $(TOOLS) "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 examples/*.sh "$(SHARE)/ng/examples"
	install -m 644 $(EXAMPLES) "$(SHARE)/ng/examples"
	install -m 644 man/completion.bash "$(SHARE)/ng"
	for name in $(NAMES); do ln -sf ../../ng/completion.bash "$(COMPLETIONS)/$$name" || exit; done
	for n in 1 5 7; do \
		install -d "$(SHARE)/man/man$$n" && install -m 644 man/*.$$n "$(SHARE)/man/man$$n" || exit; \
	done

uninstall:
	for name in $(NAMES); do rm -f "$(DESTDIR)$(PREFIX)/bin/$$name" "$(COMPLETIONS)/$$name"; done
	for page in $(PAGES); do rm -f "$(SHARE)/man/man$${page##*.}/$$page"; done
	rm -rf "$(SHARE)/ng"

dist:
	git archive --prefix=ng-$(VERSION)/ -o ng-$(VERSION).tar.gz HEAD

clean:
	rm -rf .build $(addprefix bin/,$(NAMES)) examples/out

include tests/checks.mk

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
