// Shades one body of water over what lies behind it.

#include "common/surface.glsl"
#include "mesh/shadow.glsl"
#include "sky/light.glsl"
#include "water/bed.glsl"
#include "water/body.glsl"
#include "water/foam.glsl"
#include "water/surf.glsl"
#include "water/surface.glsl"

// A pixel's view of the water. Directions are in the frame of water/reflection.glsl.
struct Sight {
    mat3 tangent_from_water;
    vec3 to_eye;
    vec3 to_light;
    float distance_m;
    // The footprint: its width, its stretch along the view, and its whole length.
    float width_m;
    vec2 long_axis_m;
    float length_m;
};

Sight sight_of(WaterHit hit) {
    Sight sight;
    vec3 up = up_at(hit.position_m);
    vec3 downwind = vec3(water_downwind.x, 0.0, water_downwind.y);
    downwind = normalize(downwind - up * dot(downwind, up));
    sight.tangent_from_water = mat3(downwind, cross(downwind, up), up);
    sight.distance_m = length(hit.position_m);
    sight.to_eye = -hit.position_m / sight.distance_m * sight.tangent_from_water;
    sight.to_light = key_direction * sight.tangent_from_water;
    sight.width_m = sight.distance_m * footprint_angle_rad;
    // However low the angle, a ray ends on the face of some wave, so the footprint stays finite.
    sight.long_axis_m = sight.to_eye.xy * sight.width_m / (max(sight.to_eye.z + hit.tilt, 0.0) + 0.04);
    sight.length_m = length(vec3(sight.long_axis_m, sight.width_m));
    return sight;
}

void main() {
    WaterHit hit = hit_water(gl_FragCoord.xy);
    float cover = hit.cover;
    bool is_centre_water = cover >= 0.5;
#ifdef HAS_LAND
    float thickness_m = water_thickness_m(hit.depth_m);
    cover *= saturate(thickness_m / min(fwidth(thickness_m) + 1e-4, 0.5 * hit.depth_m));
    is_centre_water = is_centre_water || thickness_m != hit.depth_m;
#endif
#ifdef LAKE
    cover *= lake_cover(from_wind_frame(hit.wind_m));
    is_centre_water = is_centre_water && cover > 0.1;
#endif
    if (cover <= 0.0) {
        discard;
    }
    vec3 position_m = hit.position_m;
    Sight sight = sight_of(hit);
    Shore shore = shore_at(from_wind_frame(hit.wind_m), sight.distance_m);
    WaveGains gains = wave_gains(patches_at(hit.wind_m, sight.length_m), shore.depth_m);
    Waves waves = waves_at(hit.wind_m, sight.width_m, sight.long_axis_m, gains);
#ifndef LAKE
    float foam = whitecap_cover(waves, gains, 2.0);
#endif
#if defined(HAS_LAND) && !defined(LAKE)
    Surf surf = surf_at(shore, hit.wind_m, sight.length_m);
    waves.slope += surf.slope;
    foam = max(foam, surf.foam);
#endif
    vec3 normal = normalize(vec3(-waves.slope, 1.0));

    vec3 key_lx = key_illuminance(position_m) * shore.key_light * mesh_shadow(position_m);
    vec3 sky_lx = sky_irradiance(position_m, sight.tangent_from_water[2]);
    Haze haze = haze_to(position_m);
    vec4 behind = texelFetch(behind_water, ivec2(gl_FragCoord.xy), 0);

    vec3 upwelling = water_color / pi * (sky_lx + key_lx * max(sight.to_light.z, 0.0)) +
                     key_lx * light_through_crests(sight.to_eye, sight.to_light, waves.slope, dot(waves.crest, vec4(0.7, 0.6, 0.25, 0.0)));
#ifdef HAS_LAND
    float depth_m = max(shore.depth_m, 0.0);
    vec3 bed = bed_radiance(position_m, hit.depth_m, sight.tangent_from_water * normal, depth_m, behind.rgb, haze);
    vec3 clear = bed_transmittance(depth_m, sight.to_eye.z, sight.to_light.z) * float(thickness_m != hit.depth_m);
    upwelling = mix(upwelling, mix(0.9, 0.7, saturate(depth_m)) * bed, clear);
#endif

    SkyMirror mirror = mirror_of_sky(sight.to_eye, waves.slope, waves.roughness, waves.resolved_variance, hit.tilt);
    vec3 reflected = sky_reflection(position_m, sight.tangent_from_water * mirror.direction, mirror.blur);
    vec3 radiance = mix(upwelling, reflected, mirror.reflectance) +
                    key_lx * glitter(sight.to_eye, sight.to_light, key_angular_radius_rad, waves.slope,
                                     waves.roughness, hit.tilt);

#ifndef LAKE
    foam = lacy_foam(foam, hit.wind_m, sqrt(sight.width_m * sight.length_m));
    radiance = mix(radiance, 0.7 / pi * (sky_lx + key_lx * facing_area(dot(normal, sight.to_light), 0.1)), foam);
#endif

    float seen = float(is_centre_water);
    write_surface(mix(behind, vec4(radiance * haze.transmittance + haze.glow, 1.0), cover),
                  seen * (sight.tangent_from_water * normal), seen * id_water, 0.0);
    // The depth also tells of the waves that are too small for the mesh.
    float missed_m = waves.height_m - (water_eye_height_m + altitude_m(position_m) - eye_altitude_m);
    float nearer_m = clamp(missed_m * sight.to_eye.z / sight.distance_m, -0.5, 0.5) * hit.depth_m;
#ifdef HAS_LAND
    nearer_m = max(nearer_m, -0.5 * thickness_m);
#endif
    gl_FragDepth = seen * near_m / (hit.depth_m - nearer_m);
}
