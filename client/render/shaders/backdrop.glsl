// A small picture stretched over the whole view, at the far end of the depth range.

#ifdef VERTEX
out vec2 uv;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D colours;
in vec2 uv;
out vec4 colour;

void main() {
    colour = texture(colours, uv);
}
#endif
