// Finds the cell of an edit list that a point is in.
#include <row>
#include <list-cell>
#include <operand-header>

// The operands of an edit list that matter at a point, as signed addresses (see ListCell) that end at a 0: some now, and
// the rest four to a texel from `more` on. Those left out are at least `gap` away, and their field is at least `gapField`.
struct Entries {
    vec4 now;
    int more;
    float gap;
    float gapField;
};

void advance(inout Entries entries) {
    entries.now = vec4(entries.now.yzw, 0.0);
}

// Goes on to the texel at `more`, once those before it are used up. Fetching it early hides the wait.
void refill(inout Entries entries, vec4 later) {
    if (entries.now.x == 0.0) {
        entries.now = later;
        entries.more = later.w == 0.0 ? 0 : entries.more + 1;
    }
}

// Unless the field is to be exact, a lower bound will do above the horizon, and in cells with no entries.
// The list's grid has `size` cells along each axis; `grid` is (its address, a cell's side, the room between its edge
// and the operands' hull), and `levels` is (the list's level, its operands'). The two cells before the grid serve for
// all that is outside it. The origin of p lies `start + rest` cells from the grid's corner: two floats, since the grid
// may span a planet. For the same reason a point's place is kept as the sum of `place` and the small `near`.
Entries findEntries(vec3 p, bool exact, float horizon, vec3 start, vec3 rest, vec3 size, vec3 grid, vec2 levels) {
    float side = grid.y;
    vec3 near = p * (1.0 / side) + rest;
    vec3 beyond = abs(near + (start - 0.5 * size)) - (0.5 * size - 0.001);
    // Of a negative result only the sign matters.
    float outside = greater(greater(beyond.x, beyond.y), beyond.z);
    vec3 whole = floor(start + near);
    // The sum may have been rounded up to the next cell.
    whole -= vec3(lessThan(near, whole - start));
    float address = grid.x + (outside < 0.0 ? whole.x + size.x * (whole.y + size.y * whole.z) : float(exact ? WHOLE_LIST : OUTSIDE_GRID));
    vec3 place = start - whole - 0.5; // from the cell's centre
    float share = 1.0; // of the grid's side that the cell has
    ListCell cell = readListCell(int(address));
    while (cell.link < 0.0) {
        vec3 upper = step(-place, near);
        share *= 0.5;
        place -= share * (upper - 0.5);
        cell = readListCell(int(dot(upper, vec3(1.0, 2.0, 4.0)) - cell.link));
        if (cell.link >= 0.0) break;
    }
    float clearance = cell.clearance - side * length(place + near);
    if (exact && cell.rows.x == 0.0) cell = readListCell(int(grid.x) + WHOLE_LIST);
    bool isClear = !exact && outside < 0.0 && (cell.rows.x == 0.0 || clearance > greater(levels.x + horizon, share * side));
    float gap = outside < 0.0 || exact ? FAR : outside * grid.y + grid.z;
    return Entries(vec4(isClear ? 0.0 : cell.rows.x, cell.rows.y, 0.0, 0.0), isClear ? 0 : int(cell.link),
                   isClear ? clearance : gap, isClear ? clearance : gap + levels.y);
}
