// Terrain: a base texture, with LAYERS more laid over it wherever their masks are black.
// LOCKSTEP: all layers have the base's tiling, and the driver runs a loop for every pixel of a quad or for none.

#ifdef VERTEX
layout(location = 0) in vec3 cell_and_height;
layout(location = 1) in vec4 normal_and_corner;
layout(location = 2) in vec4 base;       // texture, tiling
layout(location = 3) in vec4 layer_0;    // texture, tiling, mask, turns
layout(location = 4) in vec4 layer_1;
layout(location = 5) in vec4 layer_2;
layout(location = 6) in vec4 layer_3;
layout(location = 7) in vec4 layer_4;
#define VARYING out
#else
#define VARYING in
#endif

VARYING vec4 tint_and_haze;
VARYING vec2 texel;
flat VARYING vec4 fog_and_base;  // llvmpipe reads the fog's colour sooner from here than from the uniform block
#if LAYERS > 0
VARYING vec2 mask_texels[LAYERS];
flat VARYING vec3 layer_mask_and_tiling[LAYERS];  // the tiling is relative to the base's
#endif

#ifdef VERTEX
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
    texel = uv * base.y;
    fog_and_base = vec4(fog_colour.rgb, base.x);
#if LAYERS > 0
    vec4 layers[5] = vec4[5](layer_0, layer_1, layer_2, layer_3, layer_4);
    for (int n = 0; n < LAYERS; n++) {
        layer_mask_and_tiling[n] = vec3(layers[n].xz, layers[n].y / base.y);
        mask_texels[n] = corner_uv((corner + 4 - int(layers[n].w)) & 3);
    }
#endif
}
#else
uniform sampler2DArray colours;
uniform sampler2DArray lookup;
out vec4 colour;

#if LAYERS > 0
// Most pixels show one texture only, so each is read only if the masks leave it a share.
vec3 ground_paint() {
    float left = 1.0, left_beneath[LAYERS];
    for (int n = LAYERS - 1; n >= 0; n--) {
        left *= texture(lookup, vec3(mask_texels[n], layer_mask_and_tiling[n].y)).r;
        left_beneath[n] = left;
    }
    vec2 across = dFdx(texel), up = dFdy(texel);
    vec3 paint = vec3(0.0);
    left = 1.0;
    do {
        float layer = fog_and_base.a, tiling = 1.0, beneath = 0.0;
        for (int n = 0; n < LAYERS; n++) {
            if (left_beneath[n] < left) {
                layer = layer_mask_and_tiling[n].x;
                tiling = layer_mask_and_tiling[n].z;
                beneath = left_beneath[n];
            }
        }
#ifdef LOCKSTEP
        paint += (left - beneath) * texture(colours, vec3(texel, layer)).rgb;
#else
        paint += (left - beneath) * textureGrad(colours, vec3(texel * tiling, layer), across * tiling, up * tiling).rgb;
#endif
        left = beneath;
    } while (left > 0.0);
    return paint;
}
#else
vec3 ground_paint() {
    return texture(colours, vec3(texel, fog_and_base.a)).rgb;
}
#endif

void main() {
    colour = vec4(ground_paint() * tint_and_haze.rgb + fog_and_base.rgb * tint_and_haze.a, 1.0);
}
#endif
