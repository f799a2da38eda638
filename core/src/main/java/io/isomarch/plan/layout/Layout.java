package io.isomarch.plan.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The fields of one record of the heap, in order. */
public final class Layout {
    private record Field(String name, int offset, int width) {}

    private final String name;
    private final List<Field> fields = new ArrayList<>();
    private int numbers;

    Layout(String name) {
        this.name = name;
    }

    /** Appends a field of so many numbers, and returns its offset in numbers. It must not cross into another texel. */
    int add(String field, int width) {
        if (numbers % 4 + width > 4) {
            throw new IllegalStateException(name + "." + field + " lies across two texels");
        }
        fields.add(new Field(field, numbers, width));
        numbers += width;
        return numbers - width;
    }

    int texels() {
        return (numbers + 3) / 4;
    }

    /** A struct, its size in texels, and a function that reads it. A compiler drops the texels that go unused. */
    public String glsl() {
        StringBuilder text = new StringBuilder("#include <fetch>\nstruct " + name + " {\n");
        for (Field field : fields) {
            text.append("    " + (field.width == 1 ? "float" : "vec" + field.width) + " " + field.name + ";\n");
        }
        text.append("};\n\nconst int texelsOf" + name + " = " + texels() + ";\n\n");
        text.append(name + " read" + name + "(int address) {\n");
        for (int texel = 0; texel < texels(); texel++) {
            text.append("    vec4 t" + texel + " = fetch(address" + (texel == 0 ? "" : " + " + texel) + ");\n");
        }
        return text
                + fields.stream()
                        .map(Layout::swizzle)
                        .collect(Collectors.joining(", ", "    return " + name + "(", ");\n}\n\n"));
    }

    private static String swizzle(Field field) {
        return "t" + field.offset / 4 + "." + "xyzw".substring(field.offset % 4, field.offset % 4 + field.width);
    }
}
