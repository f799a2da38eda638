package io.isomarch.examples.hosts.gdx;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration.GLEmulation;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.PerspectiveCamera;
import com.badlogic.gdx.graphics.VertexAttributes.Usage;
import com.badlogic.gdx.graphics.g3d.Environment;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.graphics.g3d.environment.DirectionalLight;
import com.badlogic.gdx.graphics.g3d.utils.ModelBuilder;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ScreenUtils;
import io.isomarch.examples.hosts.Screenshot;
import io.isomarch.examples.hosts.Stage;
import io.isomarch.gl.Renderer;
import io.isomarch.scene.Scene;
import org.joml.Vector3fc;

/** The library beside a {@code ModelBatch}. */
@SuppressWarnings("NullAway.Init") // libGDX calls create() before anything else.
public final class GdxGame extends ApplicationAdapter {
    private final Screenshot screenshot;
    private final Scene scene = Stage.scene();
    private final Environment environment = new Environment();
    private final Array<ModelInstance> instances = new Array<>();
    private PerspectiveCamera camera;
    private ModelBatch batch;
    private Renderer renderer;

    private GdxGame(Screenshot screenshot) {
        this.screenshot = screenshot;
    }

    public static void main(String[] args) {
        Lwjgl3ApplicationConfiguration config = new Lwjgl3ApplicationConfiguration();
        config.setOpenGLEmulation(GLEmulation.GL30, 3, 3);
        config.setTitle("Isomarch in libGDX");
        config.setWindowedMode(Stage.WIDTH, Stage.HEIGHT);
        config.disableAudio(true);
        // libGDX's own shaders are written for OpenGL 2, which a core context does not take.
        ShaderProgram.prependVertexCode = "#version 330\n#define attribute in\n#define varying out\n";
        ShaderProgram.prependFragmentCode = """
                #version 330
                #define varying in
                #define texture2D texture
                #define textureCube texture
                #define gl_FragColor fragColor
                out vec4 fragColor;
                """;
        new Lwjgl3Application(new GdxGame(new Screenshot(args)), config);
    }

    @Override
    public void create() {
        createMeshes();
        renderer = Renderer.create(scene);
    }

    @Override
    public void render() {
        ScreenUtils.clear(0.55f, 0.65f, 0.8f, 1, true);
        batch.begin(camera);
        batch.render(instances, environment);
        batch.end();

        scene.time(scene.time() + Gdx.graphics.getDeltaTime());
        renderer.draw(camera.view.val, camera.projection.val);
        endIfDone();
    }

    private void endIfDone() {
        if (screenshot.isTaken(Gdx.graphics.getBackBufferWidth(), Gdx.graphics.getBackBufferHeight())) {
            Gdx.app.exit();
        }
    }

    private void createMeshes() {
        batch = new ModelBatch();
        camera = new PerspectiveCamera(Stage.FIELD_OF_VIEW_DEGREES, Stage.WIDTH, Stage.HEIGHT);
        camera.position.set(vector(Stage.EYE));
        camera.lookAt(vector(Stage.TARGET));
        camera.near = Stage.NEAR;
        camera.far = Stage.FAR;
        environment.set(ColorAttribute.createAmbientLight(0.7f, 0.7f, 0.7f, 1));
        environment.add(
                new DirectionalLight().set(Color.WHITE, vector(Stage.TO_SUN).scl(-1)));
        for (Stage.Crate crate : Stage.CRATES) {
            Vector3 size = vector(crate.halfSize()).scl(2);
            Vector3 color = vector(crate.color());
            Material paint = new Material(ColorAttribute.createDiffuse(color.x, color.y, color.z, 1));
            instances.add(new ModelInstance(
                    new ModelBuilder().createBox(size.x, size.y, size.z, paint, Usage.Position | Usage.Normal),
                    vector(crate.centre())));
        }
    }

    private static Vector3 vector(Vector3fc v) {
        return new Vector3(v.x(), v.y(), v.z());
    }

    @Override
    public void resize(int width, int height) {
        if (width > 0 && height > 0) {
            camera.viewportWidth = width;
            camera.viewportHeight = height;
            camera.update();
        }
    }

    @Override
    public void dispose() {
        renderer.close();
        batch.dispose();
        instances.forEach(instance -> instance.model.dispose());
    }
}
