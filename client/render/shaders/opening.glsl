// A portal's polygon, drawn only for what it does to depth and stencil.

#ifdef VERTEX
layout(location = 0) in vec3 position;

void main() {
    gl_Position = view_projection * vec4(position, 1.0);
}
#else
out vec4 colour;

void main() {
    colour = vec4(fog_colour.rgb, 1.0);
}
#endif
