# Draws the output of layout.awk. The environment brings the title, so that it stays text.
set terminal pngcairo size 1300,1300 font 'sans,22'
set title system('printf %s "$TITLE"') noenhanced
set size ratio -1
unset border
unset tics
unset key
lines = system('printf %s "$LINES_FILE"')
plot lines using 1:2:($3 - $1):($4 - $2) with vectors nohead linecolor '#999999', \
     lines using 1:2 with points pointtype 7 linecolor '#0072b2', \
     lines using 3:4 with points pointtype 7 linecolor '#0072b2'
