// One image at a rectangle of pixels.
uniform vec4 rect;

#ifdef VERTEX
uniform vec2 frame_size;
out vec2 uv;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 fraction = (rect.xy + uv * rect.zw) / frame_size;
    gl_Position = vec4(fraction.x * 2.0 - 1.0, 1.0 - fraction.y * 2.0, 0.0, 1.0);
}
#else
uniform sampler2D colours;
uniform float opacity;
in vec2 uv;
out vec4 colour;

void main() {
    // Stay on a texel's centre except within half a screen pixel of its edge.
    vec2 size = vec2(textureSize(colours, 0));
    vec2 texel = uv * size;
    vec2 edge = floor(texel + 0.5);
    texel = edge + clamp((texel - edge) * max(rect.zw / size, 1.0), -0.5, 0.5);
    colour = textureLod(colours, texel / size, 0.0) * opacity;
}
#endif
