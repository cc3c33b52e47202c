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

.PHONY: all clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(TOOLS)

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

$(LIBRARY): $(LIB_SOURCES:%.c=$(BUILD)/%.o)
	rm -f $@
	$(AR) rcs $@ $^

# Loading GSL takes as long as a small run, so only the tools that fit are linked with it.
$(BIN)/ng-%: $(BUILD)/bin/ng-%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(if $(filter fit%,$*),$(GSL_LIBS)) $(LIBS)

clean:
	rm -rf .build $(addprefix bin/,$(NAMES)) examples/out

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
