# shellcheck shell=bash
# A layout is declared, evident, or asked about. Each kind of file comes small, and with 6,000 rows.

# sized NODES EDGES FILE [OPTION...]
sized() {
    get nodes,edges ng-clust "${@:3}" | gives "$1 $2"
}

# small ROWS NODES EDGES [OPTION...]
small() {
    rows "$1" >input
    sized "$2" "$3" input "${@:4}"
}

# asks ROWS MESSAGE [TOOL]
asks() {
    rows "$1" >input
    refuses 1 "$2" "${3:-ng-clust}" input
}

# large TOP ROW: 3,001 nodes and 5,999 edges in random order, each as awk prints ROW from u and v.
large() {
    [[ -z $1 ]] || rows "$1"
    pinu 3001 2 0 | ng-shuffle --seed 1 | awk "{ u = \$1; v = \$2; print $2 }"
} >input

# in_order ROWS EXPECTED [OPTION...]
in_order() {
    rows "$1" | ng-cat --quiet "${@:3}" | gives "$2"
}

test_a_header_names_the_ends() {
    small 'source,target/light,source/source,water' 3 2
    small 'source_type,target_type,source,target/person,org,ann,acme/person,org,bob,initech' 4 2
    small 'subject\tobject/a\tb/b\tc' 3 2
    rows 'a b/b target' | ng-cat --to csv | sized 3 2 -
    large source,target '(u == 7 ? "source" : u) "x," (v == 7 ? "source" : v) "x"'
    sed -i.old 's/sourcex/source/' input && sized 3001 5999 input
    large source_type,target_type,source,target '"k" u % 3 ",k" v % 3 "," u "," v' && sized 3001 5999 input
    large 'subject\tobject' '"n" u "\tn" v' && sized 3001 5999 input
    small 'tripduration,starttime,start station id,end station id/60,2020-01-01 10:00,7,8/75,2020-01-01 11:00,8,9' 3 2
    large 'tripduration,starttime,start station id,start station name,end station id,end station name' \
        'NR * 7 % 2000 ",2020-01-01 10:00," u ",Pier " u "," v ",Pier " v' && sized 3001 5999 input
    large 'ann,bob,from,to' '"n" u ",n" v "," 1990 + u % 9 "," 1995 + v % 9'
    refuses 1 'ng-clust --fields u,v input' ng-clust input
}

test_fields_by_name() {
    in_order 'x,Sender,date,rcpt/1,a,2024-02-01,b/2,c,2024-01-01,d' 'c d/a b' --fields sender,rcpt,date
    in_order 'A title/x,s,r/1,a,b' 'b a' --fields r,s
    in_order '#x\ts\tr/1\ta\tb' 'a b' --fields s,r
    rows 'x,s,r/1,a,b' >input
    refuses 1 "no header has such columns; the first row is 'x,s,r'" ng-cat --fields s,z input
    refuses 2 'two ends' ng-cat --fields s input
    refuses 2 'needs a header' ng-cat --fields s,r --header=no input
}

test_a_likelier_pair_is_asked_about() {
    asks 'r1\ta\tb/r2\tb\tc/r1\tc\ta' 'ng-clust --fields -,u,v input'
    sized 3 3 input --fields -,u,v
    asks 'flight,dep,arr/BA1,LHR,JFK/BA2,JFK,CDG/BA3,CDG,LHR' 'header or an edge'
    sized 3 3 input --fields dep,arr
    large '' '"r" NR % 40 "\tn" u "\tn" v' && refuses 1 'fields -,u,v input' ng-clust input
    large '' '1 + NR % 5, u, v' && refuses 1 'fields -,u,v input' ng-clust input
    large flight,dep,arr '"BA" NR ",A" u ",A" v' && refuses 1 'header or an edge' ng-clust input
    asks '1000000007,5,1/1000000002,6,4/1000000007,6,2' 'may be a time'
    large '' '1000000000 + u "," v "," 1 + NR % 5' && refuses 1 'may be a time' ng-clust input
}

test_a_question_shows_the_columns_and_commands_that_work() {
    rows 'r1,a,b,2024-02-01/r2,b,c,2024-01-01/r1,c,a,2024-03-01' >"it's.csv"
    { ng-cat "it's.csv" 2>&1 || echo "status $?"; } | diff - <(
        cat <<'END'
ng-cat: it's.csv:1: other fields than the first two are likelier to be the ends
ng-cat:   the fields are 1 'r1', 2 'a', 3 'b', 4 '2024-02-01'
ng-cat:   ng-cat --fields -,u,v,t 'it'\''s.csv'  # for edges such as 'a' to 'b' at '2024-02-01'
ng-cat:   ng-cat --fields u,v,-,t 'it'\''s.csv'  # for edges such as 'r1' to 'a' at '2024-02-01'
ng-cat:   give one of these, or --fields with the two columns that are the ends
status 1
END
    )
}

test_any_other_reading_than_two_columns_is_stated() {
    rows '1 2/2 3' | ng-cat 2>&1 | gives '1 2/2 3'
    is "ng-cat: stdin: read as --fields u,v; ignored: field 3" "$(rows '1 2 0.5' | ng-cat 2>&1 >/dev/null)"
    is "ng-cat: stdin: read as --fields -,u,v,-,t; edges from 'from' to 'to'; times as ISO 8601; the data start on line 2; ignored: 'id', 'w'" \
        "$(rows 'id,from,to,w,day/1,a,b,3,2024-01-01' | ng-cat 2>&1 >/dev/null)"
}

test_row_numbers_are_no_end() {
    small 'ACTIONID\tUSERID\tTARGETID\tTIMESTAMP/0\t0\t0\t0/1\t0\t1\t6/2\t1\t1\t41' 4 3 --bipartite
    refuses 1 "under 'USERID' and under 'TARGETID'" ng-clust input
    large 'ACTIONID\tUSERID\tTARGETID\tTIMESTAMP' 'NR - 1 "\t" u "\t" v "\t" 3 * NR'
    sized 3001 5999 input --bipartite=no
    large '' 'NR, u, v' && refuses 1 'fields -,u,v input' ng-clust input
    pinu 3000 1 0 | awk 'BEGIN { print "id,parent_id,depth" } { print $1 "," $2 "," NR % 7 }' | sized 3000 2999 -
}

test_two_kinds_of_node() {
    asks 'userId,movieId/1,1/1,2/2,1/2,2' 'give --bipartite'
    sized 4 4 input --bipartite
    sized 2 1 input --bipartite=no
    in_order 'user,movie/ann,Up/bob,ann' "#\\x20ng-stream\\x201\\x20bipartite/ann Up/bob ann'" --bipartite
    refuses 1 'give --bipartite' ng-cat <(rows 'user,movie/ann,Up/bob,ann')
    refuses 1 'is taken too' ng-cat --bipartite <(rows "a,a/b,a'")
    in_order 'user,movie/1,10/2,10' '1 10/2 10'
    in_order 'user_id,friend_id/1,2/2,3' '1 2/2 3'
    awk 'BEGIN { print "user,item"; for (i = 0; i < 6000; i++) print i "," 5000 + i % 100 }' >input
    refuses 1 'give --bipartite' ng-clust input # they meet only after the sample
    sized 6100 6000 input --bipartite
    sed 's/[0-9][0-9]*/n&/g' input | sized 6100 6000 - --bipartite
}

test_a_line_of_sizes() {
    small '4 3/0 1 7/1 2 8/2 3 9' 4 3
    asks '4 3/0 1/1 2/2 3' 'matches the number.*--header=yes'
    sized 4 3 input --header=yes
    sized 5 4 input --header=no
    small '4\t3/0\t1/1\t2/2\t3' 5 4
    asks '4 5/0 1 7/1 2 8/2 3 9' 'cut short'
    asks '4/0 1/1 2/2 3' 'matches the number'
    large '3001 5999' 'u, v, NR % 4' && sized 3001 5999 input
    large '3001 5999' 'u, v' && refuses 1 'matches the number' ng-clust input
    large '3001 3001 5999' 'u, v' && sized 3001 5999 input
}

test_separators() {
    small '1\t2;/2\t3;/3\t1;' 3 3
    small 'gi|123 gi|456/gi|456 gi|789' 3 2
    small 'John Smith|Jane Doe/Jane Doe|Ann Lee' 3 2
    large '' '"n" u "\tn" v ";"' && sized 3001 5999 input
    large '' '"gi|" u, "gi|" v' && sized 3001 5999 input
    asks '1::2::5/2::3::4' "give --separator '::'"
    sized 3 2 input --separator ::
    large '' '"a:" u " :: a:" v' && sized 3001 5999 input --separator ' :: '
    small 'a,b c,d' 2 1 --separator blank
    refuses 2 'separator wants' ng-cat --separator '"' input
}

test_missing_values_are_asked_about() {
    asks 'from,to/ann,bo/di,NA/ed,NA' 'input:3: .*missing value.*--ids=names'
    sized 5 3 input --ids=names
    small 'from,to/ann,bo/di,"NA"/ed,"NA"' 5 3
    large from,to '"n" u "," (NR == 5000 ? "NA" : "n" v)' && refuses 1 'input:5001: .*missing' ng-clust input
}

test_quotes_do_not_swallow_rows() {
    small '1\t2\t"so/2\t3\tok/3\t4\t12"/5\t6\tok' 6 4
    small '1\t2\t"two/lines"/2\t3\tok' 3 2
    asks '1 2 "so/2 3 ok/3 4 12"/5 6 ok' 'not closed'
    asks 'source,target/a,"b/c,d' 'input:2: a double quote is never closed'
    large '' 'u "\t" v "\t" (NR % 500 == 7 ? "\"so" : NR % 500 == 9 ? "12\"" : "ok")' && sized 3001 5999 input
}

test_other_shapes_point_to_ng_import() {
    asks ',a,b,c/a,0,.5,.2/b,.5,0,.7/c,.2,.7,0' 'ng-import --from matrix input \| ng-clust'
    asks ',x,y,z/A,0,1,1/B,1,0,1' 'ng-import --from matrix'
    asks '1\t2,3/2\t3,4/3\t4' 'ng-import --from adjacency'
    asks 'a,b,c,d/b,c/c,d,a' 'ng-import --from adjacency'
    asks 'p edge 3 2/e 1 2/e 2 3' 'ng-import --from dimacs'
    awk 'BEGIN { print ",x,y,z"; for (i = 0; i < 6000; i++) print "r" i "," i % 2 "," (i % 3 > 0) ",1" }' >input
    refuses 1 'ng-import --from matrix' ng-clust input
    awk 'BEGIN { for (i = 0; i < 6000; i++) print i "\t" i + 1 "," i + 2 }' >input
    refuses 1 'ng-import --from adjacency' ng-clust input
}

test_what_is_no_edge_list_gets_no_advice_to_read_it() {
    large '' 'u "\t1992-02-" 10 + v % 18' && mv input dates
    large Id,Label,Age '"n" NR ",n" NR "," u % 80' && mv input nodes
    large name,city,age '"n" NR ",c" u % 30 "," v % 80' && mv input people
    large '' '"n" u, v + 0.5' && mv input fractions
    rows '101\t1992-02-24/102\t1992-03-08' >small-dates
    rows 'Id,Label/a,a/b,b' >small-nodes
    rows '# a/b 1.5/c 2.5/# b/c 3.5' >small-fractions
    for file in dates nodes people fractions small-*; do
        refuses 1 'not an edge list' ng-clust "$file"
        is 0 "$(grep -c -e '--fields [-u]' refused.err || true)"
    done
    refuses 1 'a date stands' ng-clust --fields u,v dates
    sized 4 2 small-dates --ids=names
    small '1001.0001 1002.3456/1002.3456 1003.0002' 3 2
    pinu 50 2 1 | ng-degdist --csv >table.csv
    refuses 1 'not an edge list' ng-clust table.csv
}

test_konect_removals_and_cuts() {
    for kind in unweighted dynamic; do
        asks "% sym $kind/1 2 +1 1/2 3 +1 2/1 3 +1 3/1 3 -1 4" 'input:5: .*removes an edge'
    done
    small '% sym signed/1 2 +1 1/2 3 +1 2/1 3 +1 3/1 3 -1 4' 3 3
    large '% sym unweighted' 'u, v, (NR == 5000 ? -1 : 1), NR' && refuses 1 'input:5001: .*removes' ng-clust input
    asks '% sym unweighted/% 3 3 3/1 2/2 3' 'promises 3 entries, and 2 follow'
    large '% asym positive/% 6000 3001 3001' 'u, v' && refuses 1 'cut short' ng-components input
}

test_options_are_never_ignored() {
    rows '%%MatrixMarket matrix coordinate pattern general/3 3 1/2 1' >matrix
    refuses 2 'leave out --fields' ng-cat --fields v,u matrix
    refuses 2 'has a banner' ng-cat --header=yes matrix
    sized 6 1 matrix --bipartite
    small '% bip/1 1/1 2' 2 1 --bipartite=no
    refuses 2 'declares that it is undirected' ng-cat --directed <(rows '% sym/1 2')
    refuses 1 'no field has times that fit' ng-cat --time-format %d.%m.%Y <(rows '1 2 3')
    refuses 2 'uses no time' ng-cat --order lines --fields u,v,t matrix
}

test_times_in_many_forms() {
    local late early
    while IFS='|' read -r late early; do
        for separator in ' ' ',' $'\t'; do
            [[ $separator != , || $late != *,* ]] || continue
            printf '1%s2%s%s\n3%s4%s%s\n' "$separator" "$separator" "$late" "$separator" "$separator" "$early" >input
            ng-cat -q input | gives '3 4/1 2'
        done
        awk -v late="$late" -v early="$early" 'BEGIN { for (i = 0; i < 6000; i++) print i, i + 1, (i == 9 || i == 5999 ? early : late) }' |
            ng-cat -q | sed -n 1,3p | gives '9 10/5999 6000/0 1'
    done <<'END'
2024-01-01 10:00:00 -0800|2024-01-01 12:00:00 +0100
2024-01-01 01:00:00 PM|2024-01-01 11:00:00 AM
2024-01-01 01:00 AM|2024-01-01 12:30 AM
2024-01-02t10:00:00z|2024-01-02t09:00:00z
2024-01-02T10:00:00.0000002Z|2024-01-02T10:00:00.0000001Z
27/03/2020|28/02/2020
3/27/2020 10:00|3/27/2020 9:00
27.03.2020|28.02.2020
27 Mar 2020|28 Feb 2020
Mar 27, 2020|Feb 28, 2020
Tue, 14 Nov 2000 08:22:00 -0800 (PST)|Tue, 14 Nov 2000 09:22:00 +0000 (UTC)
Wed Oct 10 20:19:24 +0000 2018|Thu Feb 01 20:19:24 +0000 2018
1650-03-01|1649-12-31
END
    in_order '1 2 20240105/2 3 20240101' '2 3/1 2'
    in_order '1 2 1700000000.0000002/2 3 1700000000.0000001' '2 3/1 2'
    printf '1,2,01/02/2024\n2,3,02/01/2024\n' | ng-cat -q --time-format %d/%m/%Y | gives '2 3/1 2'
    in_order '1,2,2024,3,1/2,3,2024,2,9' '2 3/1 2' --fields u,v,t --time-format '%Y %m %d'
    in_order '1,2,10h00.5 2024/2,3,10h00.25 2024' '2 3/1 2' --time-format '%Hh%S.%f %Y'
    in_order '1 2 2024-01-02/2 3 2024-01-01' '1 2/2 3' --order lines
}

test_growth_needs_an_order_that_means_something() {
    asks 'Source,Target,Start,End/3,4,2003,2004/1,2,2001,2005/2,3,2002,2006' "'Start' could be the time" ng-classify
    ng-classify -q --events --fields Source,Target,Start input | gives '1 2 R/2 3 I/3 4 I'
    ng-classify -q --events --order lines input | gives '3 4 R/1 2 R/2 3 H'
    asks 'timeinterval;source;target/08:10:31.5;c;d/08:00:00.0;a;b/08:05:00.0;b;c' 'fields t,u,v' ng-classify
    ng-classify -q --events --fields t,u,v input | gives 'a b R/b c I/c d I'
    large '' 'u, v, NR * 7919 % 10000' && refuses 1 'fields u,v,t' ng-degdist --snapshots input
    large '' 'u, v, NR % 5000' && refuses 1 'only the first lines.*--fields u,v,t' ng-classify input
    large '' 'u, v, NR' && get edges ng-classify input | tail -n 1 | gives 5999
    large from,to,weight 'u "," v "," NR % 9' && get edges ng-classify input | tail -n 1 | gives 5999
    pinu 3001 2 0 | awk '{ print $2, $1 }' | sort -n >input
    refuses 1 'node by node' ng-classify input
    refuses 1 'node by node' ng-fitgrowth input
    get edges ng-classify --order lines input | tail -n 1 | gives 5999
    pinu 3000 1 0 | ng-shuffle --seed 1 | get edges ng-classify | tail -n 1 | gives 2999
}

test_a_banner_declares_and_must_come_first() {
    rows 'b,a,2024-01-02 10:00:00.50/a,b,1969-12-31' | ng-cat -q --times --directed >stream
    gives '#\x20ng-stream\x201\x20directed\x20times=dates/a b 1969-12-31/b a 2024-01-02T10:00:00.5Z' <stream
    ng-cat --times stream 2>&1 | cmp - stream
    cat stream stream | ng-cat | gives '#\x20ng-stream\x201\x20directed/a b/b a'
    refuses 1 'stdin:2: .*is a banner' ng-cat < <(rows 'c\td' && ng-cat stream)
    refuses 1 'stdin:4: .*is a banner' ng-cat < <(cat stream && rows '# ng-stream 1 directed/a\tb')
    asks '# ng-stream 2 directed/1\t2' 'use a later ng'
    rows '1 2 -0.25/2 3 1e-3' | ng-cat --times --fields u,v,t -q | tail -n 2 | gives '1 2 -0.25/2 3 0.001'
}

test_values_are_never_fitted_as_a_graph() {
    rows '"","Var1","Freq"/"1","1",6/"2","2",2/"3","3",1/"4","5",1' >input
    near 1e-4 2.2279 "$(get alpha ng-fitpl --xmin 1 input)"
    asks 'Id,Label,Degree/0,0,3/1,1,1/2,2,1/3,3,1' 'name the column to fit' ng-fitpl
    get n,mean_degree ng-fitpl --fields Degree input | gives '4 1.5'
    asks '1 0.6/2 0.25/3 0.1' 'a value and its share' ng-fitpl
    asks '5 3 8 1/2 1 4 1/1 1 7 2' 'several values' ng-fitpl
    pinu 6000 2 0 | ng-degdist -H --per-node | sort -k 1.3 >degrees
    awk 'BEGIN { print "Id,Label,Degree" } { print $1 ",n" $1 "," $2 }' degrees >input
    refuses 1 'name the column to fit' ng-fitpl input
    is "$(cut -f 2 degrees | get alpha ng-fitpl)" "$(get alpha ng-fitpl --fields degree input)"
    cut -f 2 degrees | paste -d ' ' - - - >input && refuses 1 'several values' ng-fitpl input
    large '' 'u, v, 1 + NR % 5' && get n ng-fitpl input | gives 3001
}

test_row_names_that_r_leaves_without_a_head() {
    small 'from\tto\tweight/1\t10\t20\t5/2\t20\t30\t5/3\t30\t10\t1' 3 3
    small 'from\tto\tweight/1\t10\t20\t5/2\t20\t30\t5' 3 2 --fields from,to
    large 'V1 V2' '2 * NR " " u " " v' && sized 3001 5999 input
}

test_tables_of_nodes_are_no_graphs() {
    local table
    for table in 'id,target:NR "," u % 17' 'node,community:NR "," u % 700' 'id,gender:"n" NR "," (u % 2 ? "f" : "m")' \
        'id,x,y:NR "," u "," v' 'id,Label,party:NR ",n" NR ",p" u % 3' 'country,year,pop:"c" u "," 1950 + v % 60 "," NR * 977'; do
        large "${table%%:*}" "${table#*:}"
        refuses 1 'table of nodes|may be no nodes' ng-clust --header=yes input
    done
    large id,parent 'NR "," int(NR / 2)' && sized 6000 5999 input
    large id,p,q 'NR "," u % 300 "," v % 300' && get nodes ng-clust input | gives 300
}

test_a_matrix_with_a_cell_to_a_row_is_asked_about() {
    awk 'BEGIN { print "Var1,Var2,Freq"; for (i = 0; i < 6400; i++) print "n" i % 80 ",n" int(i / 80) "," (i % 7 == 1) }' >input
    refuses 1 'a 0 may mean no edge' ng-clust input
    sized 80 3160 input --fields u,v
}

test_failed_downloads_are_named() {
    printf 'version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 7184\n' >input
    refuses 1 'Git LFS pointer' ng-clust input
    asks '404: Not Found' "web server's error"
}

test_rival_times_are_asked_about() {
    asks 'from,to,day,month,year/1,2,9,5,2021/2,3,1,1,2020' "'day' or 'month' could be the time" ng-classify
    ng-cat --quiet --fields u,v,t --time-format '%d %m %Y' input | gives '2 3/1 2'
    asks 'from,to,day,sent/1,2,6,2024-01-07/2,3,1,2024-01-09' "'day' or 'sent' could be the time" ng-classify
    in_order 'from,to,start_date,end_date/1,2,2024-03-01,2024-03-02/2,3,2024-01-01,2024-09-01' '2 3/1 2'
    asks '1\t2\t1,700,000,009/2\t3\t1,700,000,000' 'field 3 could be the time' ng-classify
    large '' 'u "," v ",01/0" (NR > 5000 ? 2 : 1) "/2020"'
    refuses 1 'the day or the month could come first' ng-classify input
}

test_more_files_as_people_save_them() {
    rows '2020-01-01 11:00:00\tann\tNew York/2020-01-01 10:00:00\tbo\tann' | ng-cat -q | gives 'bo ann/ann New\x20York'
    small '3/2/0 1 0.5/1 2 0.25' 3 2
    small 'subject,predicate,object/a,likes,b/b,knows,c' 3 2
    small ':START_ID,role,:END_ID,:TYPE/a,Neo,m,ACTED/b,Trinity,m,ACTED' 3 2
    small 'Drug\tTarget/aspirin\tPTGS1/aspirin\tPTGS2' 3 2
    small 'Person.id|Person.id/1|2/2|3' 3 2 --fields Person.id,Person.id
    small 'ip,name,role,note/7,ann,chair,/7,bo,member,/8,bo,member,' 4 3 --fields ip,name
    small '1 0 0/0 1 1/1 1 1' 2 1 --fields u,v,t
    asks '0,1/101,102/102,103' 'header or an edge'
    asks '5.1,3.5,a/4.9,3.0,a/3.5,3.2,a/4.6,3.1,b' 'a fraction stands'
    rows 'w,u,v/9,1,2' >input && refuses 2 'columns called u and v' ng-clust --fields u,v input
}

test_heads_show_one_kind_or_two() {
    local heads
    for heads in pre_root_id,post_root_id WTeamID,LTeamID exporter,importer id,friend; do
        small "$heads/1,2/2,3" 3 2
    done
    for heads in id,movie_id uid,iid user_id,user_group_id student_number,course_number; do
        asks "$heads/1,2/2,3" 'give --bipartite'
    done
}

test_advice_keeps_the_options_that_were_given() {
    rows 'flight,dep,arr/BA1,LHR,JFK/BA2,JFK,CDG/BA3,CDG,LHR' >'the input'
    refuses 1 "ng-clust --fields -,u,v --header=yes -c nodes 'the input'  #" ng-clust 'the input' --header=yes -c nodes
}

test_direction_survives_csv() {
    rows '1 2/2 1' | ng-cat --directed --to csv | get edges,reciprocity ng-summary -q | gives '2 1'
}

test_empty_lines_keep_the_line_numbers() {
    { yes '' | head -n 3000000 || true; printf '1 2\r\n\r\n\r\n2 3\n\n3 4\n4 x\n'; } >input
    refuses 1 'input:3000007: ' ng-clust input
}

test_one_time_for_all_rows_is_no_order() {
    pinu 3001 2 0 | ng-shuffle --seed 1 | awk '{ print $2, $1, 2004 }' | sort -n >input
    refuses 1 'listed node by node' ng-classify --fields u,v,t input
}

test_headers_that_mislead() {
    large node,src,node,dst,ts,duration 'u "," v "," 1.1e9 + NR "," NR % 97' && sized 3001 5999 input
    large 'No,Name,Link 1,Link 2,Link 3' 'NR ",n" NR "," u "," v "," u + 1'
    refuses 1 'table of nodes' ng-clust input
    asks 'type\tid\tname/user\t1\tann/user\t2\tbo/app\t3\tcy' 'table of nodes'
    asks 'netid,netname/1,north/2,south' 'table of nodes'
    asks 'Clients:/a/b/c/d/Edges:/a b 1' 'rows of many lengths'
    large call_id,person_id,other_id '"c" NR "," u "," v' && sized 3001 5999 input
    large a,b,r 'u "," v "," (NR * 7 % 19 - 9) / 10' && get edges ng-classify -q input | tail -n 1 | gives 5999
}

test_odd_names_in_a_stream_read_back() {
    in_order 'a-b\tNA' 'a-b NA'
    rows 'p edge 1 2\tb' | ng-cat | gives 'p\x20edge\x201\x202 b'
}

test_values_beside_other_columns() {
    rows 'Degree,Count,Nodes,Share/1,6,10,0.6/2,2,10,0.2/3,1,10,0.1/5,1,10,0.1' | get n ng-fitpl -q --xmin 1 | gives 10
    large '' 'NR * 7 % 6007 "," 9000 + NR'
    refuses 1 'a node and its value' ng-fitpl input
}

test_a_row_of_totals_is_no_node() {
    asks 'source,target,w/a,b,1/b,c,2/Total,,3' 'input:4: .*row of totals'
    small 'source,target,w/a,b,1/Total,b,2/c,,3' 4 2
}
