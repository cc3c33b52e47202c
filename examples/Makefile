# Reproduces both papers: the figures as OUT/*.png, and their claims as OUT/claims.tsv.
#
#     make [-j N] [DATA=file] [OUT=folder] [SIZE=small] [real|palovics|rivals|varga|claims]
#
# DATA is your own growing network; without it the occupy preset stands in for a real one.

SIZE = full
OUT = out$(if $(filter small,$(SIZE)),/small)
DATA =

# The flags stand here because make 3.81, which macOS has, ignores .SHELLFLAGS.
SHELL = bash -eo pipefail
export PATH := $(abspath ../bin):$(PATH)
export LC_ALL = C
export DATA
export CALLER := $(PWD)

# $(call sized,FULL,SMALL)
sized = $(if $(filter small,$(SIZE)),$2,$1)

# In a rule for NAME-A-B, $(call part,1) is A.
part = $(word $1,$(subst -, ,$*))

T = $(OUT)/tables

.PHONY: all real palovics rivals varga claims clean always
.DELETE_ON_ERROR:
.SECONDARY:

all: palovics rivals varga claims

include palovics.mk rivals.mk varga.mk

claims: $(OUT)/claims.tsv

$(OUT)/claims.tsv: claims.sh pick.awk slope.awk $(PALOVICS_TABLES) $(RIVAL_TABLES) $(VARGA_TABLES)
	./claims.sh $T >$@

$T:
	mkdir -p $@

clean:
	rm -rf $(OUT)
