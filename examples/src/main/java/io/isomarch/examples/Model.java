package io.isomarch.examples;

import static org.lwjgl.assimp.Assimp.*;

import java.io.IOException;
import java.io.InputStream;
import java.nio.IntBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.assimp.AIColor4D;
import org.lwjgl.assimp.AIFace;
import org.lwjgl.assimp.AIMaterial;
import org.lwjgl.assimp.AIMatrix4x4;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIVector3D;
import org.lwjgl.system.MemoryUtil;

/** A model file, read by Assimp into the arrays that {@code Clay.ofMesh} takes. Textures are not read. */
final class Model {
    final float[] positions;
    final float[] colors;
    final int[] triangles;

    private final IntStream.Builder indices = IntStream.builder();
    private int vertices;

    /** One use of a mesh, by a node. */
    private record Instance(AIMesh mesh, Matrix4fc transform) {}

    private Model(AIScene scene, boolean isGltf) {
        List<Instance> instances = new ArrayList<>();
        collect(scene, Objects.requireNonNull(scene.mRootNode()), new Matrix4f(), instances);
        positions = new float
                [3 * instances.stream().mapToInt(i -> i.mesh.mNumVertices()).sum()];
        colors = new float[positions.length];
        for (Instance instance : instances) {
            addFaces(instance);
            addVertices(instance, diffuse(scene, instance.mesh), isGltf);
        }
        triangles = indices.build().toArray();
    }

    /** Reads OBJ, STL, glTF, or anything else that Assimp does. A failure's message names the file and the cause. */
    static Model read(Path file) {
        requireReadable(file);
        AIScene scene = aiImportFile(file.toString(), aiProcess_Triangulate | aiProcess_ValidateDataStructure);
        if (scene == null) {
            throw unreadable(file, aiGetErrorString());
        }
        try {
            Model model =
                    new Model(scene, file.toString().toLowerCase(Locale.ROOT).matches(".*\\.(gltf|glb)"));
            if (model.triangles.length == 0) {
                throw unreadable(file, "it has no faces");
            }
            return model;
        } finally {
            aiReleaseImport(scene);
        }
    }

    /** Assimp says the same of every file that it cannot open. */
    private static void requireReadable(Path file) {
        if (Files.isDirectory(file)) {
            throw unreadable(file, "it is a folder");
        }
        try (InputStream in = Files.newInputStream(file)) {
            if (in.read() < 0) {
                throw unreadable(file, "it is empty");
            }
        } catch (IOException e) {
            String cause = e instanceof AccessDeniedException ? "permission is denied" : e.getMessage();
            throw unreadable(file, e instanceof NoSuchFileException ? "there is no such file" : cause);
        }
    }

    private static IllegalArgumentException unreadable(Path file, @Nullable String cause) {
        return new IllegalArgumentException("Cannot read " + file + ": " + cause);
    }

    private static void collect(AIScene scene, AINode node, Matrix4fc parent, List<Instance> instances) {
        // Assimp's matrices are stored row by row.
        Matrix4f own = new Matrix4f()
                .set(MemoryUtil.memByteBuffer(node.mTransformation().address(), AIMatrix4x4.SIZEOF))
                .transpose();
        Matrix4f transform = parent.mul(own, own);
        IntBuffer meshes = node.mMeshes();
        while (meshes != null && meshes.hasRemaining()) {
            AIMesh mesh = AIMesh.create(Objects.requireNonNull(scene.mMeshes()).get(meshes.get()));
            instances.add(new Instance(mesh, transform));
        }
        PointerBuffer children = node.mChildren();
        while (children != null && children.hasRemaining()) {
            collect(scene, AINode.create(children.get()), transform, instances);
        }
    }

    private static Vector3f diffuse(AIScene scene, AIMesh mesh) {
        AIMaterial material =
                AIMaterial.create(Objects.requireNonNull(scene.mMaterials()).get(mesh.mMaterialIndex()));
        AIColor4D color = AIColor4D.create().set(1, 1, 1, 1);
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, aiTextureType_NONE, 0, color);
        return new Vector3f(color.r(), color.g(), color.b());
    }

    /** Points and lines are left out. A mirrored instance is turned back, so that its cavities stay cavities. */
    private void addFaces(Instance instance) {
        boolean isMirrored = instance.transform.determinant() < 0;
        for (AIFace face : instance.mesh.mFaces()) {
            for (int corner = 0; corner < 3 && face.mNumIndices() == 3; corner++) {
                indices.add(vertices + face.mIndices().get(isMirrored ? 2 - corner : corner));
            }
        }
    }

    /** In glTF, vertex colours are linear and tint the material's. Elsewhere they are sRGB and replace it. */
    private void addVertices(Instance instance, Vector3f diffuse, boolean isGltf) {
        AIColor4D.Buffer tints = instance.mesh.mColors(0);
        Vector3f position = new Vector3f();
        Vector3f color = new Vector3f(diffuse);
        for (AIVector3D vertex : instance.mesh.mVertices()) {
            instance.transform.transformPosition(position.set(vertex.x(), vertex.y(), vertex.z()));
            if (tints != null) {
                AIColor4D tint = tints.get();
                if (isGltf) {
                    color.set(tint.r(), tint.g(), tint.b()).mul(diffuse);
                } else {
                    color.set(linear(tint.r()), linear(tint.g()), linear(tint.b()));
                }
            }
            for (int axis = 0; axis < 3; axis++) {
                positions[3 * vertices + axis] = position.get(axis);
                colors[3 * vertices + axis] = color.get(axis);
            }
            vertices++;
        }
    }

    private static double linear(double srgb) {
        return srgb <= 0.04045 ? srgb / 12.92 : Math.pow((srgb + 0.055) / 1.055, 2.4);
    }
}
