# A sweep of Model I over s. Each run is one job, so on a cluster with a shared file system:
#
#     make -f sweep.mk -j64 RUN=srun
#
# A file appears whole or not at all, so an interrupted sweep goes on where it stopped.

RATES = 0.06 0.07 0.08 0.09
SEEDS = $(shell seq 16)
NODES = 2e4
RUN =

SHELL = bash
.SHELLFLAGS = -eo pipefail -c
export PATH := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))../bin):$(PATH)
# make or the cluster shares out the cores.
export NG_THREADS = 1

RUNS = $(foreach s,$(RATES),$(foreach seed,$(SEEDS),sweep/runs/$s-$(seed).tsv))

sweep/mean-degree.png: sweep/mean.tsv
	ng-plot -y mean_degree $< -o $@

sweep/mean.tsv: $(RUNS)
	ng-mean --by s,at $^ -o $@

sweep/runs/%.tsv: s = $(word 1,$(subst -, ,$*))
sweep/runs/%.tsv: seed = $(word 2,$(subst -, ,$*))
sweep/runs/%.tsv:
	@mkdir -p $(@D)
	$(RUN) bash -o pipefail -c \
		'ng-gen-m1 -n $(NODES) -r 0.05 -s $s --seed $(seed) | ng-classify --label s=$s -o $@'

.DELETE_ON_ERROR:
