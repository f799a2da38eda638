// An edit list: folds the operands that matter at p, in order. A cut is a union with both sides negated.

// Joins one operand to the chain so far: its field, and a lower and an upper bound on its step.
void ${list}Join(inout vec3 chain, OperandHeader how, vec2 value) {
    bool cuts = how.mode < 0.0;
    vec2 operand = how.mode < -1.5 ? -value : value;
    vec3 turned = cuts ? -chain.xzy : chain;
    turned.x = ${list}Seam(int(how.seam), turned.x, operand.x, how.width);
    if (!${isUnit}) turned.yz = vec2(${list}Seam(int(how.seam), turned.y, operand.y, how.width), min(turned.z, operand.y));
    chain = cuts ? -turned.xzy : turned;
}

vec2 ${list}Field(float handle, vec3 p, float tolerance, float horizon,
                float perSlope, vec3 start, vec3 rest, vec3 size, vec3 grid, vec2 levels) {
    Entries entries = findEntries(p, ${isExact}, horizon, start, rest, size, grid, levels);
    vec3 chain = vec3(FAR);
    while (entries.now.x != 0.0) {
        vec4 later = fetch(entries.more);
        while (entries.now.x > 0.0) {
            int at = int(entries.now.x);
            OperandHeader how = readOperandHeader(at - texelsOfOperandHeader);
            ${list}Join(chain, how, ${list}OperandField(loadRow(int(how.kind), at), p, tolerance, horizon));
            evaluationCount++;
            entries.now = vec4(entries.now.yzw, 0.0);
            if (entries.now.x == 0.0) break;
        }
        entries.now = later;
        entries.more = later.w == 0.0 ? 0 : entries.more + 1;
        if (later.x == 0.0) break;
    }
    if (${isUnit}) return vec2((chain.x < 0.0 ? -1.0 : 1.0) * lesser(abs(chain.x), entries.gapField));
    float stride = min(max(${hasSlope} ? chain.x * perSlope : 0.0, chain.y), chain.z);
    vec2 limit = vec2(entries.gapField, entries.gap);
    return clamp(vec2(chain.x, stride), -limit, limit);
}

Surface ${list}Surface(mat2x3 pixel, float handle, vec3 p, vec3 normal,
                     float perSlope, vec3 start, vec3 rest, vec3 size, vec3 grid, vec2 levels) {
    Entries entries = findEntries(p, false, FURTHEST_RAY, start, rest, size, grid, levels);
    vec3 chain = vec3(FAR);
    Surface shown = BARE;
    while (entries.now.x != 0.0) {
        int at = int(entries.now.x);
        OperandHeader how = readOperandHeader(at - texelsOfOperandHeader);
        Row row = loadRow(int(how.kind), at);
        vec2 value = ${list}OperandField(row, p, 0.0, FURTHEST_RAY);
        float width = max(how.width, 1e-30);
        float share = 0.5 + 0.5 * clamp(chain.x - value.x, -width, width) / width;
        if (how.mode > 0.0 && share > 0.0) shown = mixSurfaces(shown, ${list}OperandSurface(row, p, normal, pixel), share);
        ${list}Join(chain, how, value);
        entries.now = vec4(entries.now.yzw, 0.0);
        if (entries.now.x == 0.0) {
            entries.now = fetch(entries.more);
            entries.more = entries.now.w == 0.0 ? 0 : entries.more + 1;
        }
        if (entries.now.x == 0.0 || entries.hasOneMaterial) break;
    }
    return shown;
}
