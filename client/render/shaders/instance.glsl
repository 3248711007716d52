// Buildings, rooms, scenery, creatures, particles and the sky. Textures are premultiplied by alpha.
// CLIPPED: alpha test. BLENDED: sees through.
// FACING: turns to the eye. COPIES: instanced, a bone to each copy. SKY: no fog, own lighting.

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in float bone;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 normal_and_facing;
layout(location = 4) in vec4 surface;
layout(location = 5) in vec4 lamp;
uniform samplerBuffer lookup;
uniform int first_bone;
uniform vec2 sky_levels;  // a keyframe's luminosity and share of sunlight; negative where it sets none
out vec2 texel;
out vec4 tint_and_haze;
out vec2 layer_and_opacity;  // not flat, so that it shares a slot with the texel

const float LANTERN_RANGE = 13.0;

// Turns a model's +Y away from the eye: freely (mode 2), or about its X, Y or Z (modes 3 to 5).
mat3 facing(mat3 axes, vec3 origin, float mode) {
    vec3 size = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
    vec3 away = origin - eye.xyz + vec3(0.0, 1e-4, 0.0);
    vec3 x = normalize(axes[0]), y = normalize(axes[1]), z = normalize(axes[2]);
    if (mode < 2.5) {
        y = normalize(away);
        x = normalize(cross(y, vec3(0.0, 0.0, 1.0)));
        z = cross(x, y);
    } else if (mode < 3.5) {
        z = normalize(cross(x, away));
        y = cross(z, x);
    } else if (mode < 4.5) {
        x = normalize(cross(y, away));
        z = cross(x, y);
    } else {
        x = normalize(cross(away, z));
        y = cross(z, x);
    }
    return mat3(x * size.x, y * size.y, z * size.z);
}

void main() {
#ifdef COPIES
    int row = 4 * (first_bone + gl_InstanceID);
#else
    int row = 4 * int(bone);
#endif
    vec4 a = texelFetch(lookup, row), b = texelFetch(lookup, row + 1), c = texelFetch(lookup, row + 2);
    vec4 extra = texelFetch(lookup, row + 3);
    mat3 axes = transpose(mat3(a.xyz, b.xyz, c.xyz));
    vec3 origin = vec3(a.w, b.w, c.w);
#ifdef FACING
    axes = facing(axes, origin, normal_and_facing.w);
#endif
    vec3 world = axes * position + origin;
    vec3 normal = normalize(axes * normal_and_facing.xyz + 1e-6);
    gl_Position = view_projection * vec4(world, 1.0);
    texel = uv + fract(extra.zw * eye.w);

    float glow = surface.y / 255.0, sunshine = max(dot(normal, sun.xyz), 0.0);
#ifdef SKY
    // A surface's own glow beats the keyframe's: retail's dome never dims, and night is a layer laid over it.
    glow = glow > 0.0 ? glow : max(sky_levels.x, 0.0);
    sunshine *= sky_levels.y < 0.0 ? 1.0 : sky_levels.y;
    float fog = 0.0;
#else
    float fog = fog_at(world) * lamp.a;
#endif
    vec3 light = object_ambient.rgb + sun_colour.rgb * sunshine;
    if (extra.x >= 0.0) {
        int bits = int(extra.x);
        vec3 own = vec3(bits >> 16, (bits >> 8) & 255, bits & 255) * (0.85 + 0.15 * normal.z);
        // As in retail, the viewer carries a light, so that no room is pitch dark.
        vec3 to_eye = eye.xyz - world;
        float gap = max(length(to_eye), 1.0);
        float lantern = max(1.0 - gap / LANTERN_RANGE, 0.0) * (0.05 + 0.25 * max(dot(normal, to_eye) / gap, 0.0));
        light = room_ambient.rgb + (lamp.rgb + own) / 255.0 + lantern;
    }
    tint_and_haze = vec4(min(light + glow, 1.0) * (1.0 - fog), fog);
    layer_and_opacity = vec2(surface.x, surface.z / 255.0 * extra.y);
}
#else
uniform sampler2DArray colours;
in vec2 texel;
in vec4 tint_and_haze;
in vec2 layer_and_opacity;
out vec4 colour;

void main() {
    vec4 paint = texture(colours, vec3(texel, layer_and_opacity.x));
#ifdef CLIPPED
    if (paint.a < 0.5) discard;
    paint.rgb *= 1.0 / paint.a;
#endif
#ifdef BLENDED
    paint *= layer_and_opacity.y;
#else
    paint.a = 1.0;
#endif
    colour = vec4(paint.rgb * tint_and_haze.rgb, paint.a);
#ifndef SKY
    colour.rgb += fog_colour.rgb * (tint_and_haze.a * paint.a);
#endif
}
#endif
