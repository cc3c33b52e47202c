# Pálovics and Benczúr, Raising Graphs From Randomness to Reveal Information Networks.

RATES = 0.055 0.065 0.075 0.085 0.095
RUNS = $(call sized,40,3)
MODEL_I_NODES = $(call sized,16384,2048)
occupy_NODES = $(call sized,364649,8192)
facebook_NODES = $(call sized,46947,8192)
# Table 2: a, b and c.
occupy_LAW = -v a=0.8 -v b=0.29 -v c=0.132
facebook_LAW = -v a=1.1 -v b=0.93 -v c=0.00075

REAL_FIGURES = 01b 02 03 04a 04b 05 06 07 08a 08b 09 10 14-twin-a 14-twin-b 14-twin-c
MODEL_FIGURES = 01a 12a 12b 13 $(foreach p,occupy facebook,14-$p-a 14-$p-b 14-$p-c)
F = $(OUT)/palovics-

PALOVICS_TABLES = $(addprefix $T/,network.growth network.fits shuffled.growth ba.fits \
	model-i.growth model-i.fits model-i.b $(foreach p,occupy facebook,$p.growth $p.fits $p.law))

real: $(REAL_FIGURES:%=$F%.png)
palovics: real $(MODEL_FIGURES:%=$F%.png)

# The graphs. network.txt names the real one, and changes only when that does.

$(OUT)/network.txt: always | $T
	@if [ -z "$$DATA" ]; then echo 'occupy preset of Model II (no DATA was given)'; \
	else cd "$$CALLER"; basename -- "$$DATA"; cksum <"$$DATA"; fi >$@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@
	@echo "The real-network figures show: $$(head -n 1 $@)"

$T/network.gz: $(OUT)/network.txt $T/occupy.gz
	if [ -z "$$DATA" ]; then cp $T/occupy.gz $@; else cd "$$CALLER"; ng-cat -o $(abspath $@) -- "$$DATA"; fi

$T/occupy.gz $T/facebook.gz: $T/%.gz: | $T
	ng-gen-m2 --preset $* -n $($*_NODES) --seed 1 -o $@

$T/ba.gz: | $T
	ng-gen-pinu -n $(call sized,262144,8192) --pi 1 --nu 0 --seed 1 -o $@

$T/shuffled.gz: $T/network.gz
	ng-shuffle --seed 1 $< -o $@

$T/twin.gz: $T/network.growth
	ng-gen-m2 --follow $< --seed 1 -o $@

# What is measured on any of them.

%.growth: %.gz
	ng-classify $< -o $@

%.fits: %.gz
	ng-fitpl --snapshots --continuous $< -o $@

%.bins: %.gz
	ng-degdist --snapshots --log-bin $< -o $@

%.law: %.growth
	ng-fitgrowth $< -o $@

# Model I's ensembles.

$T/run-%.growth $T/run-%.fits: | $T
	for seed in $$(seq $(RUNS)); do \
		ng-gen-m1 -n $(MODEL_I_NODES) -r 0.05 -s $* --seed $$seed -o $T/run-$*.txt; \
		ng-classify --label s=$* $T/run-$*.txt; \
		ng-fitpl --snapshots --continuous --label s=$* $T/run-$*.txt >&3; \
	done >$T/run-$*.growth 3>$T/run-$*.fits
	rm $T/run-$*.txt

$T/model-i.growth $T/model-i.fits: $T/model-i.%: $(foreach s,$(RATES),$T/run-$s.%)
	ng-mean --by s,at $^ -o $@

$T/model-i.b: $(RATES:%=$T/run-%.growth)
	for s in $(RATES); do ng-fitgrowth --label s=$$s -c b $T/run-$$s.growth; done | ng-mean --by s -o $@

# The figures. $(call plot,TITLE) draws standard input.

plot = ng-plot --title "$1" -o $@
NETWORK = $$(head -n 1 $(OUT)/network.txt)
EVERY_THIRD_SIZE = awk '/^\#/ || index(" 128 1024 8192 65536 524288 4194304 ", " " $$1 " ")'

$F01a.png: $T/ba.bins
	$(EVERY_THIRD_SIZE) $< | $(call plot,Barabási-Albert: the slope stays)

$F01b.png: $T/network.bins
	$(EVERY_THIRD_SIZE) $< | $(call plot,$(NETWORK))

$F02.png: $T/network.growth
	$(call plot,$(NETWORK)) --log x $<

$F03.png: $T/network.gz layout.awk network.gp
	ng-cat --max-nodes $(call sized,1000,200) --no-isolated --relabel $< -o $T/early.txt
	ng-components --per-node -H $T/early.txt | awk -f layout.awk - $T/early.txt >$T/early.xy
	TITLE="$(NETWORK)" LINES_FILE=$T/early.xy gnuplot network.gp >$@

$F04a.png: $T/network.growth
	$(call plot,$(NETWORK)) -y edges $<

$F04b.png: $T/network.growth
	$(call plot,$(NETWORK)) --log xy $<

$F05.png: $T/network.growth
	ng-fitgrowth --curve $< | $(call plot,$(NETWORK)) --log x

$F06.png: $T/network.bins
	$(call plot,$(NETWORK)) $<

$F07.png: $T/network.growth
	$(call plot,$(NETWORK)) -y nz $<

$F08a.png: $T/network.fits estimates.awk
	awk -f estimates.awk $< | $(call plot,$(NETWORK)) -x at -y mean_degree --log xy

$F08b.png: $T/network.fits estimates.awk
	awk -f estimates.awk $< | $(call plot,$(NETWORK)) -x at -y delta --log xy

$F09.png: $T/network.growth
	$(call plot,$(NETWORK)) -y r_share,i_share,h_share $<

$F10.png: $T/network.gz $T/shuffled.gz
	for order in network shuffled; do ng-classify --label order=$$order $T/$$order.gz; done | \
		$(call plot,$(NETWORK))

$F12a.png: $T/model-i.growth
	$(call plot,Model I: means of $(RUNS) runs) -y mean_degree --log xy $<

$F12b.png: $T/model-i.fits
	awk '/^#/ || $$2 >= 128' $< | $(call plot,Model I: means of $(RUNS) runs) -y alpha_all

$F13.png: $T/model-i.b
	awk -v OFS='\t' 'NR == 1 { print "#curve", "s", "runs", "b", "b_se"; next } \
		{ print "estimated", $$0; print "s/r - 1", $$1, $$2, $$1 / 0.05 - 1, 0 }' $< | \
		$(call plot,Model I: the exponent of growth) -y b

$F14-occupy-a.png $F14-facebook-a.png: $F14-%-a.png: $T/%.growth
	awk -v OFS='\t' $($*_LAW) 'NR == 1 { print "#nodes", "mean_degree", "fit"; next } \
		{ print $$2, $$4, a + c * $$2 ^ b }' $< | \
		$(call plot,Model II's $* preset and the fit of Table 2) --log x

$F14-occupy-b.png $F14-facebook-b.png: $F14-%-b.png: $T/%.fits
	$(call plot,Model II's $* preset) -y alpha_all $<

$F14-twin-a.png: $T/network.gz $T/twin.gz
	for graph in network twin; do ng-classify --label graph=$$graph $T/$$graph.gz; done | \
		$(call plot,$(NETWORK))

$F14-twin-b.png: $T/network.gz $T/twin.gz
	for graph in network twin; do \
		ng-fitpl --snapshots --continuous --label graph=$$graph $T/$$graph.gz; \
	done | $(call plot,$(NETWORK)) -y alpha_all

$F14-%-c.png: $T/%.bins
	$(EVERY_THIRD_SIZE) $< | $(call plot,Model II: $*)
