# Places a small graph for drawing: springs within each component, and the components on a spiral
# around the largest. Reads ng-components --per-node -H, then the stream. Prints x1 y1 x2 y2.

BEGIN { GOLDEN_ANGLE = 2.399963; ROUNDS = 80 }

NR == FNR {
    k = size[$2]++
    member[$2, k] = $1
    component[$1] = $2
    x[$1] = sqrt(k) * cos(k * GOLDEN_ANGLE)
    y[$1] = sqrt(k) * sin(k * GOLDEN_ANGLE)
    nodes++
    next
}

{ from[++edges] = $1; to[edges] = $2 }

function push(u, v, force,    dx, dy) {
    dx = (x[u] - x[v]) * force; dy = (y[u] - y[v]) * force
    fx[u] += dx; fy[u] += dy; fx[v] -= dx; fy[v] -= dy
}

function squared_distance(u, v) { return (x[u] - x[v]) ^ 2 + (y[u] - y[v]) ^ 2 + 1e-9 }

# A round of Fruchterman and Reingold's method.
function relax(step,    c, i, j, u, force) {
    for (c = 1; c in size; c++)
        for (i = 1; i < size[c]; i++)
            for (j = 0; j < i; j++)
                push(member[c, i], member[c, j], 1 / squared_distance(member[c, i], member[c, j]))
    for (i = 1; i <= edges; i++) push(from[i], to[i], -sqrt(squared_distance(from[i], to[i])))
    for (u = 0; u < nodes; u++) {
        force = sqrt(fx[u] ^ 2 + fy[u] ^ 2) + 1e-9
        x[u] += fx[u] / force * step * sqrt(size[component[u]]); fx[u] = 0
        y[u] += fy[u] / force * step * sqrt(size[component[u]]); fy[u] = 0
    }
}

# Fits component c into a disc, outside those before it.
function place(c,    i, u, cx, cy, reach, radius, out) {
    for (i = 0; i < size[c]; i++) { cx += x[member[c, i]] / size[c]; cy += y[member[c, i]] / size[c] }
    for (i = 0; i < size[c]; i++) {
        u = member[c, i]; x[u] -= cx; y[u] -= cy
        if (x[u] ^ 2 + y[u] ^ 2 > reach) reach = x[u] ^ 2 + y[u] ^ 2
    }
    radius = (c == 1 ? 1.6 : 0.6) * sqrt(size[c] - 1)
    out = c == 1 ? 0 : sqrt(area) + radius
    area += (c == 1 ? 1.1 : 5) * radius ^ 2
    for (i = 0; i < size[c]; i++) {
        u = member[c, i]
        x[u] = x[u] * radius / sqrt(reach) + out * cos(c * GOLDEN_ANGLE)
        y[u] = y[u] * radius / sqrt(reach) + out * sin(c * GOLDEN_ANGLE)
    }
}

END {
    for (round = ROUNDS; round > 0; round--) relax(0.3 * (round / ROUNDS) ^ 2)
    for (c = 1; c in size; c++) place(c)
    for (i = 1; i <= edges; i++) print x[from[i]], y[from[i]], x[to[i]], y[to[i]]
}
