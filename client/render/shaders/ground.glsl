// Terrain: a base texture, with LAYERS more laid over it wherever their masks are black.

#ifdef VERTEX
layout(location = 0) in vec3 cell_and_height;
layout(location = 1) in vec4 normal_and_corner;
layout(location = 2) in vec4 base;       // texture, tiling
layout(location = 3) in vec4 layer_0;    // texture, tiling, mask, turns
layout(location = 4) in vec4 layer_1;
layout(location = 5) in vec4 layer_2;
layout(location = 6) in vec4 layer_3;
layout(location = 7) in vec4 layer_4;
out vec4 tint_and_haze;
out vec3 texel;
#if LAYERS > 0
out vec3 layer_texels[LAYERS];
out vec3 mask_texels[LAYERS];
#endif

// Of the corners SW, SE, NE, NW. One turn of a mask moves each back by a place.
vec2 corner_uv(int corner) {
    return vec2(((corner + 1) >> 1) & 1, 1 - ((corner >> 1) & 1));
}

void main() {
    vec3 world = vec3((cell_and_height.xy - fog_and_corner.zw) * 24.0, cell_and_height.z);
    gl_Position = view_projection * vec4(world, 1.0);
    vec3 light = land_ambient.rgb + sun_colour.rgb * max(dot(normal_and_corner.xyz / 127.0, sun.xyz), 0.0);
    float fog = fog_at(world);
    tint_and_haze = vec4(min(light, 1.0) * (1.0 - fog), fog);
    int corner = int(normal_and_corner.w);
    vec2 uv = corner_uv(corner);
    texel = vec3(uv * base.y, base.x);
#if LAYERS > 0
    vec4 layers[5] = vec4[5](layer_0, layer_1, layer_2, layer_3, layer_4);
    for (int n = 0; n < LAYERS; n++) {
        layer_texels[n] = vec3(uv * layers[n].y, layers[n].x);
        mask_texels[n] = vec3(corner_uv((corner + 4 - int(layers[n].w)) & 3), layers[n].z);
    }
#endif
}
#else
uniform sampler2DArray colours;
uniform sampler2DArray lookup;
in vec4 tint_and_haze;
in vec3 texel;
#if LAYERS > 0
in vec3 layer_texels[LAYERS];
in vec3 mask_texels[LAYERS];
#endif
out vec4 colour;

void main() {
    vec3 paint = texture(colours, texel).rgb;
#if LAYERS > 0
    for (int n = 0; n < LAYERS; n++) {
        paint = mix(texture(colours, layer_texels[n]).rgb, paint, texture(lookup, mask_texels[n]).r);
    }
#endif
    colour = vec4(paint * tint_and_haze.rgb + fog_colour.rgb * tint_and_haze.a, 1.0);
}
#endif
