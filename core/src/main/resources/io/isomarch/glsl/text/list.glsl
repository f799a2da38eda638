// An edit list: folds the operands that matter at p, in order. An entry is (row, kind, 3 * seam + mode, width), where
// the mode is 0 for union, 1 for intersection and 2 for subtraction. A cut is a union with both sides negated.
vec2 LIST_Field(float list, vec3 p, float tolerance, float horizon) {
    Entries entries = findEntries(int(list), p, horizon);
    float field = FAR;
    vec2 bracket = vec2(FAR); // a lower and an upper bound on the step, from the operands' own
    for (int i = entries.first; i < entries.end; i++) {
        vec4 entry = fetch(i);
        float seam = floor((entry.z + 0.5) / 3.0);
        float mode = entry.z - 3.0 * seam;
        float side = mode > 0.5 ? -1.0 : 1.0;
        vec2 operand = LIST_OperandField(loadRow(int(entry.y), int(entry.x)), p, tolerance, horizon);
        if (mode == 1.0) operand = -operand;
        field = side * LIST_Seam(int(seam), side * field, operand.x, entry.w);
        if (!LIST_IS_UNIT) {
            vec2 turned = mode > 0.5 ? -bracket.yx : bracket;
            turned = vec2(LIST_Seam(int(seam), turned.x, operand.y, entry.w), min(turned.y, operand.y));
            bracket = mode > 0.5 ? -turned.yx : turned;
        }
        evaluationCount++;
    }
    float stride = field;
    if (!LIST_IS_UNIT) stride = min(max(LIST_HAS_SLOPE ? field * fetch(int(list) + 3).w : 0.0, bracket.x), bracket.y);
    vec2 limit = vec2(entries.gapField, entries.gap);
    return clamp(vec2(field, stride), -limit, limit);
}

Surface LIST_Surface(float list, vec3 p, vec3 normal) {
    Entries entries = findEntries(int(list), p, 1e17);
    float field = FAR;
    Surface shown = BARE;
    for (int i = entries.first; i < entries.end; i++) {
        vec4 entry = fetch(i);
        float seam = floor((entry.z + 0.5) / 3.0);
        float mode = entry.z - 3.0 * seam;
        float side = mode > 0.5 ? -1.0 : 1.0;
        Row row = loadRow(int(entry.y), int(entry.x));
        float operand = LIST_OperandField(row, p, 0.0, 1e17).x * (mode == 1.0 ? -1.0 : 1.0);
        float width = max(entry.w, 1e-30);
        float share = 0.5 + 0.5 * clamp(field - operand, -width, width) / width;
        if (mode < 0.5 && share > 0.0) {
            Surface own = LIST_OperandSurface(row, p, normal);
            shown = Surface(mix(shown.color, own.color, share), mix(shown.emission, own.emission, share),
                            mix(shown.finish, own.finish, share), mix(shown.traps, own.traps, share));
        }
        field = side * LIST_Seam(int(seam), side * field, operand, entry.w);
    }
    return shown;
}
