package io.isomarch.gl.data;

import io.isomarch.gl.host.TextureUnits;
import io.isomarch.gl.program.GlslNames;
import io.isomarch.gl.program.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;

/** A hook's GLSL, with the textures and uniforms that each draw gives it. */
public final class HookBinding {
    public static final int MAX_TEXTURES = 4;

    private final String glsl;
    private final boolean readsLight;
    private final boolean readsObject;
    private final boolean hasSamplers;
    private final List<String> samplers = new ArrayList<>();
    private final int[] targets = new int[MAX_TEXTURES];
    private final int[] textures = new int[MAX_TEXTURES];
    private IntConsumer uniforms = program -> {};

    public HookBinding(String glsl) {
        this.glsl = glsl;
        Set<String> members = GlslNames.membersIn(glsl);
        readsLight = members.contains("light");
        readsObject = members.contains("objectId") || members.contains("localPosition") || members.contains("motion");
        hasSamplers = GlslNames.in(glsl).stream().anyMatch(name -> name.contains("sampler"));
    }

    public void uniforms(IntConsumer setter) {
        uniforms = setter;
    }

    public void texture(String name, int target, int texture) {
        // Throws now, and not in a draw, if the target is unknown.
        TextureUnits.bindingQuery(target);
        if (!samplers.contains(name)) {
            if (!GlslNames.in(glsl).containsAll(GlslNames.in(name))) {
                throw new IllegalArgumentException("name must be a sampler of the hook's GLSL, but is " + name);
            }
            if (samplers.size() == MAX_TEXTURES) {
                throw new IllegalArgumentException("a hook takes at most " + MAX_TEXTURES + " textures, and " + name
                        + " is one more: bind further ones to units 16 to 46, and set their samplers in uniforms()");
            }
            samplers.add(name);
        }
        targets[samplers.indexOf(name)] = target;
        textures[samplers.indexOf(name)] = texture;
    }

    public String glsl() {
        return glsl;
    }

    public boolean readsLight() {
        return readsLight;
    }

    public boolean readsObject() {
        return readsObject;
    }

    public void send(Program program, TextureUnits units) {
        // Always the most: hooks with the same text share a program, where a sampler that this one omits keeps its
        // unit.
        int first = units.allot(hasSamplers ? MAX_TEXTURES : 0);
        for (int i = 0; i < samplers.size(); i++) {
            program.setHookSampler(samplers.get(i), units.bind(first + i, targets[i], textures[i], 0));
        }
        uniforms.accept(program.id());
    }
}
