// Put in front of every shader: the camera and the light, as view.py packs them.
// Positions are relative to the south-west corner of the camera's landblock.
layout(std140) uniform View {
    mat4 view_projection;
    vec4 eye;             // w: seconds, for scrolling textures
    vec4 sun;             // as long as the sun is bright
    vec4 sun_colour;
    vec4 land_ambient;
    vec4 object_ambient;
    vec4 room_ambient;
    vec4 fog_colour;
    vec4 fog_and_corner;  // where fog starts, its gain per metre; the block's corner in land cells
};

float fog_at(vec3 position) {
    return clamp((distance(position, eye.xyz) - fog_and_corner.x) * fog_and_corner.y, 0.0, 1.0);
}
