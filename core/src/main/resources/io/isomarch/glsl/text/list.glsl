// An edit list: folds the operands that matter at p, in order. A cut is a union with both sides negated.

// The chain so far is its field, and a lower and an upper bound on its step. This turns it over for a cut, or back.
vec3 ${list}Turn(vec3 chain, OperandHeader how) {
    return how.mode < 0.0 ? -chain.xzy : chain;
}

// Joins one operand to a chain that has been turned.
vec3 ${list}Join(vec3 chain, OperandHeader how, vec2 value) {
    vec2 operand = (how.mode < -1.5 ? -1.0 : 1.0) * value;
    chain.x = ${list}Seam(int(how.seam), chain.x, operand.x, how.width);
    if (!${isUnit}) chain.yz = vec2(${list}Seam(int(how.seam), chain.y, operand.y, how.width), min(chain.z, operand.y));
    return chain;
}

// Folds the entries at hand one by one, as far as the next run.
void ${list}FoldSingles(inout vec3 chain, inout Entries entries, vec3 p, float tolerance, float horizon) {
    while (${hasRuns} ? entries.now.x < 0.0 : entries.now.x != 0.0) {
        int at = int(abs(entries.now.x));
        OperandHeader how = readOperandHeader(at - texelsOfOperandHeader);
        vec2 value = ${list}OperandField(loadRow(int(how.kind), at), p, tolerance, horizon);
        chain = ${list}Turn(${list}Join(${list}Turn(chain, how), how, value), how);
        evaluationCount++;
        advance(entries);
        if (${hasRuns} ? entries.now.x >= 0.0 : entries.now.x == 0.0) break;
    }
}

// Folds a run of spheres, with one header for each texel of them and none of the other kinds' code.
void ${list}FoldRun(inout vec3 chain, inout Entries entries, vec3 p, float tolerance, float horizon) {
    while (entries.now.x > 0.0 || (entries.now.x == 0.0 && entries.more != 0)) {
        vec4 later = fetch(entries.more);
        OperandHeader how = readOperandHeader(max(int(entries.now.x) - texelsOfOperandHeader, 0));
        chain = ${list}Turn(chain, how);
        while (entries.now.x > 0.0) {
            chain = ${list}Join(chain, how, ${list}SphereField(loadRow(int(how.kind), int(entries.now.x)), p, tolerance, horizon));
            evaluationCount++;
            advance(entries);
            if (entries.now.x <= 0.0) break;
        }
        chain = ${list}Turn(chain, how);
        refill(entries, later);
        if (entries.now.x <= 0.0) break;
    }
}

vec2 ${list}Field(float handle, vec3 p, float tolerance, float horizon,
                float perSlope, vec3 start, vec3 rest, vec3 size, vec3 grid, vec2 levels) {
    Entries entries = findEntries(p, ${isExact}, horizon, start, rest, size, grid, levels);
    entries.now.x = -abs(entries.now.x);
    vec3 chain = vec3(FAR);
    while (entries.now.x != 0.0) {
        vec4 later = ${hasRuns} ? vec4(0.0) : fetch(entries.more);
        ${list}FoldSingles(chain, entries, p, tolerance, horizon);
        if (${hasRuns}) {
            ${list}FoldRun(chain, entries, p, tolerance, horizon);
        } else {
            entries.now.x = 0.0; // as it is already, which the compiler cannot tell
            refill(entries, later);
        }
        if (entries.now.x == 0.0) break;
    }
    if (${isUnit}) return vec2((chain.x < 0.0 ? -1.0 : 1.0) * lesser(abs(chain.x), entries.gapField));
    float stride = min(max(${hasSlope} ? chain.x * perSlope : 0.0, chain.y), chain.z);
    vec2 limit = vec2(entries.gapField, entries.gap);
    return clamp(vec2(chain.x, stride), -limit, limit);
}

Surface ${list}Surface(mat2x3 pixel, float handle, vec3 p, vec3 normal, vec3 outwards,
                     float perSlope, vec3 start, vec3 rest, vec3 size, vec3 grid, vec2 levels) {
    Entries entries = findEntries(p, false, FURTHEST_RAY, start, rest, size, grid, levels);
    vec3 chain = vec3(FAR);
    bool hasOneMaterial = entries.now.x < 0.0;
    Surface shown = BARE;
    while (entries.now.x != 0.0) {
        int at = int(abs(entries.now.x));
        OperandHeader how = readOperandHeader(at - texelsOfOperandHeader);
        Row row = loadRow(int(how.kind), at);
        vec2 value = ${list}OperandField(row, p, 0.0, FURTHEST_RAY);
        float width = max(how.width, 1e-30);
        // Where faces coincide under a hard union the earlier one shows, as in straight code.
        float share = 0.5 + 0.5 * clamp(chain.x - value.x - 1e-30, -width, width) / width;
        if (how.mode > 0.0 && share > 0.0) shown = mixSurfaces(shown, ${list}OperandSurface(row, p, normal, outwards, pixel), share);
        chain = ${list}Turn(${list}Join(${list}Turn(chain, how), how, value), how);
        advance(entries);
        refill(entries, fetch(entries.more));
        if (entries.now.x == 0.0 || hasOneMaterial) break;
    }
    return shown;
}
