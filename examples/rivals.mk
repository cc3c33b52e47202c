# Pálovics and Benczúr's central claim: no earlier model both densifies and flattens.

STEADY = barabasi_albert holme_kim fitness internal_edges kleinberg nearest_neighbours
DENSIFYING = accelerated_sparse accelerated_dense lambiotte forest_fire model_i model_ii

barabasi_albert_MODEL = pa -m 2
holme_kim_MODEL = pa -m 2 --triad 0.5
fitness_MODEL = pa -m 2 --fitness
internal_edges_MODEL = pa --internal 1
kleinberg_MODEL = copy -m 2 -p 0.7
nearest_neighbours_MODEL = cnn -u 0.6
accelerated_sparse_MODEL = pa --internal 0.05 --accelerate 0.4
accelerated_dense_MODEL = pa --internal 1 --accelerate 0.2
lambiotte_MODEL = copy -p 0.6
forest_fire_MODEL = fire --forward 0.37 --backward 0.32
model_i_MODEL = m1 -r 0.05 -s 0.075
model_ii_MODEL = m2 --preset occupy

RIVAL_RUNS = $(call sized,20,2)
RIVAL_SIZES = $(call sized,1024 2048 4096 8192 16384 32768 65536 131072,1024 8192)
RIVAL_TABLES = $T/steady.rivals $T/densifying.rivals

# The mean degrees of the steady models would be level lines, most of them the same one.
rivals: $(patsubst %,$(OUT)/rivals-%.png,densifying-mean_degree \
	$(foreach group,steady densifying,$(group)-alpha_all $(group)-alpha))

# A smaller graph is the beginning of a larger one. Each size is grown by itself, since a snapshot
# would catch the last newcomer with one edge, and alpha_all is fitted from the least degree.
$T/%.rival: | $T
	for seed in $$(seq $(RIVAL_RUNS)); do for size in $(RIVAL_SIZES); do \
		ng-gen-$($*_MODEL) -n $$size --seed $$seed | \
			ng-fitpl --continuous --label model=$*,at=$$size -c mean_degree,alpha_all,alpha; \
	done; done | ng-mean -o $@

$T/steady.rivals: $(STEADY:%=$T/%.rival)
$T/densifying.rivals: $(DENSIFYING:%=$T/%.rival)
$(RIVAL_TABLES):
	cat $^ >$@

mean_degree_TITLE = Mean degree
alpha_all_TITLE = Exponent of all degrees
alpha_TITLE = Exponent of the tail

$(OUT)/rivals-%.png: $(RIVAL_TABLES)
	ng-plot -x at -y $(call part,2) --log $(if $(filter mean_degree,$(call part,2)),xy,x) -o $@ \
		--title "$($(call part,2)_TITLE), $(call part,1) models: means of $(RIVAL_RUNS) runs" \
		$T/$(call part,1).rivals
