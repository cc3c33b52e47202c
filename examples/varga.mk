# Varga, Scale-Free Network Topologies with Clustering Similar to Online Social Networks.

N = $(call sized,200000,2000)
SIZES = $(call sized,1000 3000 10000 30000 100000 300000,100 500 2500)
ETAS = 0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9
# As pi-nu. The first four have m = 6.
MODELS = 6-0 3-1 2-2 1-5 1-1 5-1
# Every pair with m <= 15.
ALL_MODELS := $(shell awk 'BEGIN { for (pi = 1; pi <= 15; pi++) \
	for (nu = 0; pi * (1 + nu) <= 15; nu++) print pi "-" nu }')

MEASURES = paths-by-n clustering-by-n bins by-degree reduced removal sizes exponent
VARGA_TABLES = $(addprefix $T/all.,$(MEASURES) clustering paths) $T/varga-facebook.tsv
V = $(OUT)/varga-

varga: $(patsubst %,$V%.png,paths-by-n paths-by-m collapse clustering-by-n clustering-by-pi \
	clustering-by-nu clustering-by-degree reduced-degree reduced-clustering cluster-count giant \
	cluster-sizes facebook-degrees) $T/varga-facebook.tsv

# In a rule for the model %: its graph of $1 nodes, and the labels of its rows.
grow = ng-gen-pinu -n $1 --pi $(call part,1) --nu $(call part,2) --seed 1
LABEL = --label pi=$(call part,1),nu=$(call part,2)

# Joins tables of one row. paste <(...) would not notice a tool that failed.
SIDE_BY_SIDE = awk 'sub(/^\#/, "") { names = names "\t" $$0; next } { row = row "\t" $$0 } \
	END { print "\#" substr(names, 2); print substr(row, 2) }'

$(addprefix $T/all.,$(MEASURES)): $T/all.%: $(foreach model,$(MODELS),$T/model-$(model).%)
	cat $^ >$@

$T/all.clustering $T/all.paths: $T/all.%: $(foreach model,$(ALL_MODELS),$T/model-$(model).%)
	cat $^ >$@

$T/model-%.clustering: | $T
	$(call grow,$N) | ng-clust $(LABEL) -o $@

$T/model-%.paths: | $T
	$(call grow,$N) | ng-paths $(LABEL),m=$$(($(call part,1) * (1 + $(call part,2)))) --seed 1 -o $@

$T/model-%.paths-by-n: | $T
	for n in $(SIZES); do $(call grow,$$n) | ng-paths $(LABEL) --seed 1; done >$@

$T/model-%.clustering-by-n: | $T
	for n in $(SIZES); do $(call grow,$$n) | ng-clust $(LABEL); done >$@

$T/model-%.bins: | $T
	$(call grow,$N) | ng-degdist --log-bin=1.5 $(LABEL) -o $@

$T/model-%.exponent: | $T
	$(call grow,$N) | ng-fitpl $(LABEL) -o $@

$T/model-%.by-degree: | $T
	$(call grow,$N) | ng-clust --by-degree $(LABEL) -o $@

$T/model-%.reduced: | $T
	for eta in $(ETAS); do \
		$(call grow,$N) | ng-reduce --eta $$eta --seed 1 | ng-clust $(LABEL),eta=$$eta; \
	done >$@

$T/model-%.removal: | $T
	$(call grow,$N) | ng-components --removal-curve=50 --seed 1 $(LABEL) -o $@

$T/model-%.sizes: | $T
	$(call grow,$N) | ng-reduce --eta 0.8 --seed 1 | ng-components --sizes $(LABEL) | sed '$$d' >$@

$T/varga-facebook.gz: | $T
	ng-gen-pinu -n $(call sized,10750000,20000) --pi 3 --nu 1 --seed 1 | \
		ng-reduce --eta 0.72 --seed 1 -o $@

$T/varga-facebook.tsv: $T/varga-facebook.gz
	{ ng-clust $<; ng-components -c components,giant_share $<; \
		ng-paths -c mean_length --seed 1 $<; ng-fitpl -c xmin,alpha $<; } | $(SIDE_BY_SIDE) >$@

$Vpaths-by-n.png: $T/all.paths-by-n
	$(call plot,Paths grow as the logarithm of the size) -x nodes $<

$Vpaths-by-m.png: $T/all.paths
	awk '/^#/ || $$2 <= 2' $< | cut -f 2- | sed 's/^nu/#nu/' | \
		$(call plot,More links give shorter paths) -x m --log xy

$Vcollapse.png: $T/all.bins
	awk -v OFS='\t' '!/^#/ { m = $$1 * (1 + $$2); $$7 /= 2 * m * m } /^#/ || $$4 >= m' $< | \
		$(call plot,Degree distributions divided by 2m²)

$Vclustering-by-n.png: $T/all.clustering-by-n
	$(call plot,Clustering levels off unless nu is 0) -x nodes -y c_deg2 --log xy $<

$Vclustering-by-pi.png: $T/all.clustering
	awk '/^#/ || ($$2 >= 1 && $$2 <= 4)' $< | $(call plot,$N nodes) -x pi -y c_deg2 --log xy

$Vclustering-by-nu.png: $T/all.clustering
	awk '/^#/ || ($$1 <= 4 && $$2 >= 1)' $< | $(call plot,$N nodes) -x nu -y c_deg2

$Vclustering-by-degree.png: $T/all.by-degree
	$(call plot,$N nodes) $<

$Vreduced-degree.png: $T/all.reduced
	$(call plot,The mean degree is 2m(1 - eta)) -y mean_degree --log none $<

$Vreduced-clustering.png: $T/all.reduced
	awk '/^#/ || $$1 == 3 || $$1 == 2' $< | $(call plot,Two averages of clustering) -y c_deg2,c_all

$Vcluster-count.png: $T/all.removal
	$(call plot,$N nodes before the reduction) -y components --log xy $<

$Vgiant.png: $T/all.removal
	$(call plot,$N nodes before the reduction) $<

$Vcluster-sizes.png: $T/all.sizes
	$(call plot,Clusters besides the largest at eta 0.8) $<

$Vfacebook-degrees.png: $T/varga-facebook.gz
	ng-fitpl --curve $< | $(call plot,Degrees in the Facebook model)
