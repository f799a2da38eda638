package io.isomarch.gl.data;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.HostTarget;
import io.isomarch.gl.host.Matrices;
import io.isomarch.gl.program.Program;
import java.util.Locale;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A host's shadow map and its light's matrices, as the uniforms of {@code host-shadow.glsl}. */
public final class ShadowMapBinding {
    /** Two steps of a 16-bit map. */
    private static final double DEPTH_BIAS = 0x1p-15;

    /** The maps of each sort that lamps can have. A flat one's slot is from 1, since the sun's is 0. */
    public static final int LAMP_SLOTS = 4;

    private static final String[] MATRICES = names("toShadowMap[%d]");
    private static final String[] BIASES = names("shadowMapBias[%d]");
    private static final String[] CENTRES = names("cubeMapCentre[%d]");
    private static final String[] DEPTHS = names("cubeMapDepth[%d]");

    private final int texture;
    private final boolean isCube;
    private final Matrix4d projection = new Matrix4d();
    private final Vector3d centre = new Vector3d();
    private final Matrix4d toLight = new Matrix4d();
    private final Matrix4d toMap = new Matrix4d();
    private final Vector3d row = new Vector3d();
    private final float[] numbers = new float[16];
    private final int[] size = new int[1];
    private boolean placed;

    public ShadowMapBinding(int texture, boolean isCube) {
        this.texture = texture;
        this.isCube = isCube;
    }

    /** A uniform's name for each slot. */
    public static String[] names(String format) {
        return IntStream.rangeClosed(0, LAMP_SLOTS)
                .mapToObj(slot -> String.format(Locale.ROOT, format, slot))
                .toArray(String[]::new);
    }

    public boolean isCube() {
        return isCube;
    }

    public void light(Matrix4dc view, Matrix4dc projection) {
        Matrices.requireAffine("view", view);
        Matrices.requireProjection("projection", projection);
        if (isCube && projection.m23() == 0) {
            throw Matrices.refusal("the projection of a cube map's face must be in perspective", projection);
        }
        projection.mul0(view, toLight).assume(0);
        this.projection.set(projection);
        view.invertAffine(toMap).getTranslation(centre);
        placed = true;
    }

    public int texture() {
        return texture;
    }

    /** Sets a slot's uniforms. The map must be bound on the active unit. */
    public void send(Program program, int slot, HostTarget target, ViewRays rays, boolean reversed) {
        double bias = reversed ? (isParallel() ? DEPTH_BIAS : 0) : -DEPTH_BIAS;
        if (isCube) {
            sendCube(program, slot, target, rays, bias);
        } else {
            sendFlat(program, slot, target, rays, bias);
        }
    }

    private void sendCube(Program program, int slot, HostTarget target, ViewRays rays, double bias) {
        glGetTexLevelParameteriv(GL_TEXTURE_CUBE_MAP_POSITIVE_X, 0, GL_TEXTURE_WIDTH, size);
        rays.worldToScene().transformPosition(centre, row).sub(rays.origin());
        program.set(CENTRES[slot], row.x, row.y, row.z, 2.0 / size[0]);
        double scale = target.isClipDepthZeroToOne() ? 1 : 0.5;
        program.set(
                DEPTHS[slot],
                1 - scale + scale * projection.m22() / projection.m23() + bias,
                scale * projection.m32() / Math.abs(projection.m23()));
    }

    private void sendFlat(Program program, int slot, HostTarget target, ViewRays rays, double bias) {

        double depthScale = target.isClipDepthZeroToOne() ? 1 : 0.5;
        toMap.translation(0.5, 0.5, 1 - depthScale)
                .scale(0.5, 0.5 * target.ySign(), depthScale)
                .mul(toLight)
                .mul(rays.sceneToWorld())
                .translate(rays.origin());
        glUniformMatrix4fv(program.location(MATRICES[slot]), false, toMap.get(numbers));

        double texelWidth = 0;
        for (int axis = 0; axis < 2; axis++) {
            glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, axis == 0 ? GL_TEXTURE_WIDTH : GL_TEXTURE_HEIGHT, size);
            texelWidth = Math.max(
                    texelWidth, 2 / (size[0] * toLight.getRow(axis, row).length()));
        }
        program.set(BIASES[slot], texelWidth / rays.worldScale(), bias);
    }

    private boolean isParallel() {
        return toLight.getRow(3, row).lengthSquared() == 0;
    }

    /** Whether depth grows towards the light. */
    public boolean isReversed(Vector3dc toSun) {
        if (!placed) {
            throw new IllegalStateException("the shadow map has no matrices: call its light(view, projection)");
        }
        return isParallel()
                ? toLight.getRow(2, row).dot(toSun) > 0
                : toLight.invert(toMap).m23() > 0;
    }
}
