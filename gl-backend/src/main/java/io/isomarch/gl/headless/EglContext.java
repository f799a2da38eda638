package io.isomarch.gl.headless;

import static org.lwjgl.egl.EGL15.*;
import static org.lwjgl.system.MemoryUtil.NULL;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.egl.EGL;
import org.lwjgl.egl.EXTDeviceEnumeration;
import org.lwjgl.egl.EXTPlatformDevice;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GLCapabilities;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;

/** A context from EGL, which needs no display server. */
final class EglContext implements PlatformContext {
    private static final int EGL_PLATFORM_SURFACELESS_MESA = 0x31DD;
    private static final int MAX_DEVICES = 16;

    private final long display;
    private final long context;
    private final long previousDisplay = eglGetCurrentDisplay();
    private final long previousContext = eglGetCurrentContext();
    private final long previousDraw = eglGetCurrentSurface(EGL_DRAW);
    private final long previousRead = eglGetCurrentSurface(EGL_READ);
    private @Nullable GLCapabilities capabilities;

    private EglContext(long display, long context) {
        this.display = display;
        this.context = context;
    }

    static synchronized EglContext create() {
        try {
            EGL.getCapabilities();
        } catch (LinkageError e) {
            throw noDriver("EGL could not be loaded: " + e, e);
        }
        for (long display : displays()) {
            long context = createContext(display);
            if (context != EGL_NO_CONTEXT) {
                loadGlThroughEgl();
                return new EglContext(display, context);
            }
        }
        throw noDriver("no EGL device offers it", null);
    }

    private static IllegalStateException noDriver(String reason, @Nullable Throwable cause) {
        return new IllegalStateException(
                "No OpenGL 3.3 driver (" + reason + "). Install your graphics card's driver, or Mesa: on Debian and"
                        + " Ubuntu, apt install libegl1 libegl-mesa0 libgl1-mesa-dri",
                cause);
    }

    /** Devices come first: only they reach NVIDIA's driver, and Mesa's surfaceless display would render in software. */
    private static List<Long> displays() {
        List<Long> displays = new ArrayList<>();
        String extensions = String.valueOf(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS));
        if (extensions.contains("EGL_EXT_platform_device")) {
            try (MemoryStack stack = MemoryStack.stackPush()) {
                PointerBuffer devices = stack.mallocPointer(MAX_DEVICES);
                int[] count = new int[1];
                EXTDeviceEnumeration.eglQueryDevicesEXT(devices, count);
                for (int i = 0; i < count[0]; i++) {
                    displays.add(display(EXTPlatformDevice.EGL_PLATFORM_DEVICE_EXT, devices.get(i)));
                }
            }
        }
        if (extensions.contains("EGL_MESA_platform_surfaceless")) {
            displays.add(display(EGL_PLATFORM_SURFACELESS_MESA, NULL));
        }
        return displays;
    }

    /** Calls the function directly, since LWJGL's wrapper refuses the surfaceless platform's null display. */
    private static long display(int platform, long nativeDisplay) {
        return JNI.callPPP(platform, nativeDisplay, NULL, EGL.getCapabilities().eglGetPlatformDisplayEXT);
    }

    private static long createContext(long display) {
        if (display == EGL_NO_DISPLAY
                || !eglInitialize(display, new int[1], new int[1])
                || !eglBindAPI(EGL_OPENGL_API)) {
            return EGL_NO_CONTEXT;
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            // The default surface type is a window, which these displays have no configuration for.
            int[] wanted = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
            PointerBuffer config = stack.mallocPointer(1);
            int[] count = new int[1];
            if (!eglChooseConfig(display, wanted, config, count) || count[0] == 0) {
                return EGL_NO_CONTEXT;
            }
            int[] core33 = {
                EGL_CONTEXT_MAJOR_VERSION,
                3,
                EGL_CONTEXT_MINOR_VERSION,
                3,
                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                EGL_NONE
            };
            return eglCreateContext(display, config.get(0), EGL_NO_CONTEXT, core33);
        }
    }

    /** By default LWJGL loads GL through GLX, which a server may lack. If it has loaded GL already, that works too. */
    private static void loadGlThroughEgl() {
        Configuration.OPENGL_EXPLICIT_INIT.set(true);
        if (GL.getFunctionProvider() == null) {
            GL.create(EGL.getFunctionProvider());
        }
    }

    @Override
    public void makeCurrent() {
        // EGL keeps the bound API for each thread.
        eglBindAPI(EGL_OPENGL_API);
        if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
            throw new IllegalStateException("The context cannot be made current (EGL error 0x"
                    + Integer.toHexString(eglGetError())
                    + "): it is current on another thread, or a window's context is current on this one,"
                    + " in which case use Headless.inCurrentContext");
        }
        if (capabilities == null) {
            capabilities = GL.createCapabilities();
        }
        GL.setCapabilities(capabilities);
    }

    @Override
    public void restorePrevious() {
        if (previousContext != EGL_NO_CONTEXT
                && eglMakeCurrent(previousDisplay, previousDraw, previousRead, previousContext)) {
            GL.createCapabilities();
        }
    }

    /** The display stays initialised: the process shares it, and terminating it would kill every other context. */
    @Override
    public void destroy() {
        if (eglGetCurrentContext() == context) {
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            GL.setCapabilities(null);
        }
        eglDestroyContext(display, context);
    }
}
