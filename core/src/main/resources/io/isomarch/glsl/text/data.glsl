const float FAR = 1e30;

// Tallies for statistics. A shader that never reads them pays nothing for them.
int evaluationCount = 0;

// The scene's data are a run of texels: a buffer texture, or where there is none, a plain one that is 1024 wide.
#ifdef GL_ES
uniform highp sampler2D sceneData;

vec4 fetch(int address) {
    return texelFetch(sceneData, ivec2(address & 1023, address >> 10), 0);
}
#else
uniform samplerBuffer sceneData;

vec4 fetch(int address) {
    return texelFetch(sceneData, address);
}
#endif

// One shape's numbers, fetched once before a march. The compiler drops the texels that no kind reads.
struct Row {
    int kind;
    int at;
    vec4 t0, t1, t2, t3, t4, t5, t6, t7;
};

Row loadRow(int kind, int at) {
    return Row(kind, at, fetch(at), fetch(at + 1), fetch(at + 2), fetch(at + 3),
               fetch(at + 4), fetch(at + 5), fetch(at + 6), fetch(at + 7));
}

// A material. The finish is roughness, metalness and how much of the surface is painted.
struct Surface {
    vec3 color;
    vec3 emission;
    vec3 finish;
    vec3 traps;
};

const Surface BARE = Surface(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));

// The entries of an edit list that matter at a point. The operands left out are at least `gap` away,
// and their field is at least `gapField`.
struct Entries {
    int first;
    int end;
    float gap;
    float gapField;
};

// An endless horizon asks for the exact field. Otherwise a lower bound will do above it.
Entries findEntries(int list, vec3 p, float horizon) {
    vec4 corner = fetch(list);
    vec4 grid = fetch(list + 1);
    vec3 place = (p - corner.xyz) / corner.w;
    vec3 whole = floor(place);
    if (any(lessThan(whole, vec3(0.0))) || any(greaterThanEqual(whole, grid.xyz))) {
        vec4 lists = fetch(list + 4);
        if (horizon > 1e18) return Entries(int(lists.x), int(lists.x + lists.y), FAR, FAR);
        vec4 low = fetch(list + 2);
        float gap = length(min(max(max(low.xyz - p, p - fetch(list + 3).xyz), 0.0), 1e18));
        return Entries(int(lists.z), int(lists.z + lists.w), gap, gap + low.w);
    }
    int address = int(grid.w + whole.x + grid.x * (whole.y + grid.y * whole.z));
    float side = corner.w;
    vec4 cell;
    while (true) {
        place -= whole;
        cell = fetch(address);
        if (cell.y >= 0.0) break;
        place *= 2.0;
        side *= 0.5;
        whole = floor(place);
        address = int(cell.x + dot(whole, vec3(1.0, 2.0, 4.0)));
    }
    float clearance = cell.z - side * length(place - 0.5);
    if (clearance > max(fetch(list + 5).x + horizon, 0.25 * side)) return Entries(0, 0, clearance, clearance);
    return Entries(int(cell.x), int(cell.x + cell.y), FAR, FAR);
}
