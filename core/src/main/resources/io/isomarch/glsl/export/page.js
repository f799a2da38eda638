const ROW_TEXELS = 1024;
const ROW_FLOATS = 4 * ROW_TEXELS;
const VERTEX_SHADER = `#version 300 es
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }`;
// Frames are averaged in an sRGB texture, which blends their light. A canvas blends its levels, and would darken any grain.
const SHOW_MEAN = `#version 300 es
precision highp float;
uniform highp sampler2D mean;
out vec4 color;
void main() {
  vec3 light = texelFetch(mean, ivec2(gl_FragCoord.xy), 0).rgb;
  color = vec4(mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light)), 1.0);
}`;

const canvas = document.querySelector("canvas");
const controls = document.getElementById("controls");
const message = document.getElementById("message");
const gl = canvas.getContext("webgl2", {alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true});
const data = decode(scene.data);
const registers = new Float64Array(scene.registers);
const values = scene.params.map(param => param.value);
const orbit = {heading: 0, elevation: 0, zoom: 1};
let program = null;
let mean = null;
let playing = scene.animated && !matchMedia("(prefers-reduced-motion: reduce)").matches;
let time = scene.time;
let lastFrame = null;
let dataAreStale = true;
let frameRequested = false;
let samples = 0;
let stillSamples = 16;
// The most in one draw. A cave takes a thousand values of the field for each, and a watchdog resets a GPU that stays busy.
let bandPixels = 1 << 19;

// The same number as the shader's function of this name.
function cellHash(x, y, z) {
  [x, y, z] = [x, y, z].map((cell) => cell << 9 >> 9);
  let h = Math.imul(x, 0x2C1B3C6D) + Math.imul(y, 0x297A2D39) + Math.imul(z, 0x61C88647) + 0x1F123BB5;
  h = Math.imul(h ^ (h >>> 15), 0x735A2D97);
  h = Math.imul(h ^ (h >>> 13), 0x4F6CDD1D);
  return ((h ^ (h >>> 16)) >>> 8) / 16777216;
}

// Floats, padded to whole rows of the texture.
function decode(base64) {
  const text = atob(base64);
  const floats = new Float32Array(Math.ceil(text.length / 4 / ROW_FLOATS) * ROW_FLOATS);
  const bytes = new Uint8Array(floats.buffer);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return floats;
}

function link(fragmentShader) {
  const linked = gl.createProgram();
  const sources = [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, fragmentShader]];
  const shaders = sources.map(([type, source]) => {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(linked, shader);
    return shader;
  });
  gl.linkProgram(linked);
  if (!gl.getProgramParameter(linked, gl.LINK_STATUS)) {
    const log = shaders.map(shader => gl.getShaderInfoLog(shader)).join("") + gl.getProgramInfoLog(linked);
    message.textContent = "This browser could not compile the scene's shader.\n\n" + log;
    console.error(message.textContent);
    return null;
  }
  return linked;
}

function addTexture(unit) {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return texture;
}

function setUp() {
  program = link(document.getElementById("shader").text);
  if (program === null) return;
  mean = {program: link(SHOW_MEAN), framebuffer: gl.createFramebuffer(), width: 0, height: 0};
  gl.useProgram(mean.program);
  gl.uniform1i(gl.getUniformLocation(mean.program, "mean"), 1);
  gl.bindFramebuffer(gl.FRAMEBUFFER, mean.framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, addTexture(1), 0);
  gl.blendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA);
  gl.enable(gl.SCISSOR_TEST);
  addTexture(0);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, ROW_TEXELS, data.length / ROW_FLOATS, 0, gl.RGBA, gl.FLOAT, data);
  message.textContent = "";
  redraw();
}

// Works out the numbers that follow the sliders and the time, and sends the rows that hold them.
function refreshData() {
  derive(registers, values, time);
  scene.places.forEach((place, i) => data[place] = registers[scene.results[i]]);
  const first = Math.floor(scene.places[0] / ROW_FLOATS);
  const rows = Math.floor(scene.places[scene.places.length - 1] / ROW_FLOATS) - first + 1;
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, first, ROW_TEXELS, rows, gl.RGBA, gl.FLOAT, data, first * ROW_FLOATS);
}

function fitToWindow() {
  const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
  if (mean.width === gl.drawingBufferWidth && mean.height === gl.drawingBufferHeight) return;
  Object.assign(mean, {width: gl.drawingBufferWidth, height: gl.drawingBufferHeight});
  gl.activeTexture(gl.TEXTURE1);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.SRGB8_ALPHA8, mean.width, mean.height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  gl.activeTexture(gl.TEXTURE0);
  gl.viewport(0, 0, mean.width, mean.height);
  samples = 0;
}

function drawInBands(framebuffer, rows) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  for (let bottom = 0; bottom < mean.height; bottom += rows) {
    gl.scissor(0, bottom, mean.width, rows);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.flush();
  }
}

function draw(now) {
  frameRequested = false;
  if (program === null) return;
  if (playing && lastFrame !== null) time += (now - lastFrame) / 1000;
  lastFrame = playing ? now : null;
  if ((dataAreStale || playing) && scene.places.length > 0) refreshData();
  dataAreStale = false;
  fitToWindow();
  gl.useProgram(program);
  gl.uniform2f(gl.getUniformLocation(program, "canvasSize"), mean.width, mean.height);
  gl.uniform3f(gl.getUniformLocation(program, "orbit"), orbit.heading, orbit.elevation, orbit.zoom);
  // A lattice with one point in each of the pixel's rows and columns, taken in an order that keeps it even.
  const point = (samples * 7) % stillSamples / stillSamples;
  const offset = share => (share + 0.5) % 1 - 0.5 + (samples > 0 ? 0.5 / stillSamples : 0);
  gl.uniform2f(gl.getUniformLocation(program, "jitter"), offset(point), offset(point * 5));
  gl.uniform1f(gl.getUniformLocation(program, "ditherPhase"), point);
  gl.blendColor(0, 0, 0, 1 / ++samples);
  gl.enable(gl.BLEND);
  drawInBands(mean.framebuffer, Math.ceil(bandPixels / mean.width));
  gl.disable(gl.BLEND);
  gl.useProgram(mean.program);
  drawInBands(null, mean.height);
  if (playing) redraw();
  else if (samples < stillSamples) requestFrame();
}

// A still scene is drawn when something changes, and then refined: each frame adds one more ray to every pixel's mean.
function redraw() {
  samples = 0;
  requestFrame();
}

function requestFrame() {
  if (!frameRequested) requestAnimationFrame(draw);
  frameRequested = true;
}

function addControls() {
  const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
  scene.params.forEach(({name, min, max, value}, i) => {
    const label = add(controls, "label", {});
    add(label, "span", {textContent: name});
    const shown = add(label, "span", {textContent: +value.toPrecision(4)});
    const slider = add(label, "input", {type: "range", step: "any", min, max, value});
    slider.oninput = () => {
      values[i] = Math.min(Math.max(slider.valueAsNumber, min), max);
      shown.textContent = +values[i].toPrecision(4);
      dataAreStale = true;
      redraw();
    };
  });
  if (scene.animated) {
    const button = add(controls, "button", {textContent: playing ? "Pause" : "Play"});
    button.onclick = () => {
      playing = !playing;
      button.textContent = playing ? "Pause" : "Play";
      redraw();
    };
  }
}

function moveCamera(right, down, zoom) {
  orbit.heading -= right;
  orbit.elevation = Math.min(Math.max(orbit.elevation + down, -Math.PI / 2 - scene.elevation), Math.PI / 2 - scene.elevation);
  orbit.zoom = Math.min(Math.max(orbit.zoom * zoom, 1e-4), 1e4);
  redraw();
}

function followInput() {
  const pointers = new Map();
  const gap = (a, b) => Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
  canvas.onpointerdown = event => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  };
  canvas.onpointerup = canvas.onpointercancel = event => pointers.delete(event.pointerId);
  canvas.onpointermove = event => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find(pointer => pointer !== event);
    const rate = Math.PI / canvas.clientHeight;
    if (other) moveCamera(0, 0, gap(last, other) / gap(event, other));
    else moveCamera((event.clientX - last.clientX) * rate, (event.clientY - last.clientY) * rate, 1);
  };
  canvas.addEventListener("wheel", event => {
    event.preventDefault();
    moveCamera(0, 0, Math.exp(event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 0.001 : 0.03)));
  }, {passive: false});
  const keys = {ArrowLeft: [-0.1, 0, 1], ArrowRight: [0.1, 0, 1], ArrowUp: [0, -0.1, 1], ArrowDown: [0, 0.1, 1],
                "+": [0, 0, 0.9], "-": [0, 0, 1 / 0.9]};
  canvas.onkeydown = event => {
    if (event.key in keys) moveCamera(...keys[event.key]);
  };
}

if (gl === null) {
  message.textContent = "This page needs WebGL 2, which this browser lacks or has turned off.";
} else {
  canvas.addEventListener("webglcontextlost", event => {
    event.preventDefault();
    program = null;
    message.textContent = "The browser took WebGL away from this page. Reload it if the picture does not come back.";
  });
  canvas.addEventListener("webglcontextrestored", setUp);
  addEventListener("resize", redraw);
  addControls();
  followInput();
  setUp();
}
