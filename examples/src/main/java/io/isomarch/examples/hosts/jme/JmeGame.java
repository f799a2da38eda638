package io.isomarch.examples.hosts.jme;

import com.jme3.app.SimpleApplication;
import com.jme3.app.state.AppState;
import com.jme3.light.AmbientLight;
import com.jme3.light.DirectionalLight;
import com.jme3.material.Material;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.renderer.RenderManager;
import com.jme3.scene.Geometry;
import com.jme3.scene.shape.Box;
import com.jme3.system.AppSettings;
import io.isomarch.examples.hosts.Screenshot;
import io.isomarch.examples.hosts.Stage;
import io.isomarch.scene.Scene;
import org.joml.Vector3fc;

/** The library in a {@code SceneProcessor}. */
public final class JmeGame extends SimpleApplication {
    private final Screenshot screenshot;
    private final Scene scene = Stage.scene();

    private JmeGame(Screenshot screenshot) {
        super(new AppState[0]);
        this.screenshot = screenshot;
    }

    public static void main(String[] args) {
        AppSettings settings = new AppSettings(true);
        settings.setRenderer(AppSettings.LWJGL_OPENGL33);
        settings.setTitle("Isomarch in jMonkeyEngine");
        settings.setResolution(Stage.WIDTH, Stage.HEIGHT);
        settings.setAudioRenderer(null);
        JmeGame game = new JmeGame(new Screenshot(args));
        game.setSettings(settings);
        game.setShowSettings(false);
        game.setPauseOnLostFocus(false);
        game.start();
    }

    @Override
    public void simpleInitApp() {
        viewPort.addProcessor(new IsomarchProcessor(scene));

        viewPort.setBackgroundColor(new ColorRGBA().setAsSrgb(0.55f, 0.65f, 0.8f, 1));
        cam.setFrustumPerspective(Stage.FIELD_OF_VIEW_DEGREES, cam.getAspect(), Stage.NEAR, Stage.FAR);
        cam.setLocation(vector(Stage.EYE));
        cam.lookAt(vector(Stage.TARGET), Vector3f.UNIT_Y);
        rootNode.addLight(new DirectionalLight(vector(Stage.TO_SUN).negate()));
        rootNode.addLight(new AmbientLight(ColorRGBA.White.mult(0.25f)));
        Stage.CRATES.forEach(crate -> rootNode.attachChild(geometry(crate)));
    }

    private Geometry geometry(Stage.Crate crate) {
        ColorRGBA color = new ColorRGBA(vector(crate.color()));
        Material paint = new Material(assetManager, "Common/MatDefs/Light/Lighting.j3md");
        paint.setBoolean("UseMaterialColors", true);
        paint.setColor("Diffuse", color);
        paint.setColor("Ambient", color);
        Vector3f half = vector(crate.halfSize());
        Geometry geometry = new Geometry("crate", new Box(half.x, half.y, half.z));
        geometry.setMaterial(paint);
        geometry.setLocalTranslation(vector(crate.centre()));
        return geometry;
    }

    private static Vector3f vector(Vector3fc v) {
        return new Vector3f(v.x(), v.y(), v.z());
    }

    @Override
    public void simpleUpdate(float seconds) {
        scene.time(scene.time() + seconds);
    }

    @Override
    public void simpleRender(RenderManager manager) {
        if (screenshot.isTaken(cam.getWidth(), cam.getHeight())) {
            stop();
        }
    }
}
