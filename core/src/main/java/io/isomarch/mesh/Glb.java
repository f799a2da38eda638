package io.isomarch.mesh;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;

/** Binary glTF 2.0: one mesh, with its positions, normals, colours and indices in that order in one buffer. */
final class Glb {
    private static final String ASSET = "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Isomarch\"},\"scene\":0,";

    @SuppressWarnings("InlineFormatString") // It would bury the code that fills it in.
    private static final String SCENE = """
            "scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
            "meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1,"COLOR_0":2},"indices":3,"material":0}]}],
            "materials":[{"pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":0.6}}],
            "accessors":[
            {"bufferView":0,"componentType":5126,"type":"VEC3","count":%1$d,"min":%7$s,"max":%8$s},
            {"bufferView":1,"componentType":5126,"type":"VEC3","count":%1$d},
            {"bufferView":2,"componentType":5126,"type":"VEC3","count":%1$d},
            {"bufferView":3,"componentType":5125,"type":"SCALAR","count":%2$d}],
            "bufferViews":[
            {"buffer":0,"byteLength":%3$d,"target":34962},
            {"buffer":0,"byteOffset":%3$d,"byteLength":%3$d,"target":34962},
            {"buffer":0,"byteOffset":%4$d,"byteLength":%3$d,"target":34962},
            {"buffer":0,"byteOffset":%5$d,"byteLength":%6$d,"target":34963}],
            "buffers":[{"byteLength":%9$d}]}""";

    private Glb() {}

    static void write(Mesh mesh, Output out) throws IOException {
        long attribute = 4L * mesh.positions.length;
        long indices = 4L * mesh.indices.length;
        long binary = 3 * attribute + indices;
        // The format forbids an empty mesh or buffer.
        String json = ASSET
                + (binary == 0
                        ? "\"scenes\":[{}]}"
                        : String.format(
                                Locale.ROOT,
                                SCENE,
                                mesh.vertexCount(),
                                mesh.indices.length,
                                attribute,
                                2 * attribute,
                                3 * attribute,
                                indices,
                                extreme(mesh.positions, Math::min),
                                extreme(mesh.positions, Math::max),
                                binary));
        json += " ".repeat(-json.length() & 3);
        long length = 20 + json.length() + (binary == 0 ? 0 : 8 + binary);
        if (length >= 1L << 32) {
            throw new IOException("the mesh needs " + length + " bytes, past binary glTF's limit of 4 GiB");
        }
        out.text("glTF");
        out.room(12).putInt(2).putInt((int) length).putInt(json.length());
        out.text("JSON" + json);
        if (binary > 0) {
            out.room(4).putInt((int) binary);
            out.text("BIN\0");
        }
        for (float[] values : List.of(mesh.positions, mesh.normals, mesh.colors)) {
            for (float value : values) {
                out.room(4).putFloat(value);
            }
        }
        for (int index : mesh.indices) {
            out.room(4).putInt(index);
        }
    }

    private static String extreme(float[] positions, DoubleBinaryOperator choice) {
        double[] best = {positions[0], positions[1], positions[2]};
        for (int i = 3; i < positions.length; i++) {
            best[i % 3] = choice.applyAsDouble(best[i % 3], positions[i]);
        }
        return Arrays.toString(best);
    }
}
