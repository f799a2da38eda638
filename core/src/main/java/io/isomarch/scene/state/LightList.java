package io.isomarch.scene.state;

import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import java.util.AbstractList;
import java.util.List;

/** The read-only view that {@link Lighting#lights()} returns. It also tells a shader whether it has ever held a light. */
public final class LightList extends AbstractList<Light> {
    private final List<Light> lights;
    private boolean used;

    public LightList(List<Light> lights) {
        this.lights = lights;
    }

    /** After the first light the shader keeps the code for any number, so that switching lights compiles nothing. */
    public static boolean wasEverUsed(Lighting lighting) {
        return ((LightList) lighting.lights()).used;
    }

    public void markUsed() {
        used = true;
    }

    @Override
    public Light get(int index) {
        return lights.get(index);
    }

    @Override
    public int indexOf(Object light) {
        return lights.indexOf(light);
    }

    @Override
    public int size() {
        return lights.size();
    }
}
