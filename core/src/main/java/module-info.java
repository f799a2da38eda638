/** Isomarch's shapes, scenes, queries and shader text. It needs no GL. */
module io.isomarch.core {
    requires transitive org.joml;
    requires static transitive org.jspecify;
    requires static java.desktop;
    requires org.objectweb.asm;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.dataformat.cbor;

    exports io.isomarch.clay;
    exports io.isomarch.expr;
    exports io.isomarch.glsl;
    exports io.isomarch.mesh;
    exports io.isomarch.query;
    exports io.isomarch.scene;
    exports io.isomarch.shape;
    exports io.isomarch.store;
    exports io.isomarch.files to
            io.isomarch.gl;
    exports io.isomarch.glsl.text to
            io.isomarch.gl;
    exports io.isomarch.expr.graph to
            io.isomarch.gl;
    exports io.isomarch.scene.state to
            io.isomarch.gl;
    exports io.isomarch.plan.layout to
            io.isomarch.gl;
    exports io.isomarch.plan.bvh to
            io.isomarch.gl;
    exports io.isomarch.plan.kind to
            io.isomarch.gl;
    exports io.isomarch.plan to
            io.isomarch.gl;
}
