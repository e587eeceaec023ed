#pragma once

#include "gl/uniform_block.h"

UNIFORMS(AirUniforms,
    // Of molecules and of aerosols: extinction at sea level, and 1 over the heights in which they thin by e.
    UNIFORM(vec3, air_rayleigh_per_m)
    UNIFORM(vec3, air_aerosol_per_m)
    UNIFORM(vec2, air_thinning_per_m)
    UNIFORM(float, air_broad_lobe_share)
    UNIFORM(sampler2D, air_transmittance)
)

// Skylight falls through twilight as a logistic curve, this steep in the sine of the sun's elevation.
CONSTANT(float, twilight_steepness, 45.0)

UNIFORMS(LightUniforms,
    // Towards the sun or moon.
    UNIFORM(vec3, key_direction)
    UNIFORM(float, key_angular_radius_rad)
    UNIFORM(vec3, key_above_air_lx)
    // AmbientLight of world/sky/sky.h.
    UNIFORM_ARRAY(vec3, ambient_polynomial, 9)
    UNIFORM(vec3, ambient_from_ground_lx)
    UNIFORM(vec3, ambient_on_clouds_lx)
    // The sun's direction over the Earth's radius, and the sine of its elevation under the eye.
    UNIFORM(vec4, ambient_sun)
    // What daylight_at is multiplied by to give 1 under the eye, and the share of the light that is not the sun's.
    UNIFORM(vec2, ambient_daylight)
    UNIFORM(sampler2D, map_irradiance)
)

UNIFORMS(DomeUniforms,
    UNIFORM(sampler2D, dome_table)
    UNIFORM(vec4, dome_rows)
    UNIFORM(float, map_rotation_turns)
    UNIFORM(float, map_gain)
)

UNIFORMS(HazeUniforms,
    // A map's haze has one colour at any depth, and so a flat table.
    UNIFORM(sampler3D, haze_table)
    UNIFORM(sampler2D, map_haze_table)
    UNIFORM(vec4, haze_rows)
)

UNIFORMS(MistUniforms,
    // Where it is thickest, which is this far under its top.
    UNIFORM(float, mist_extinction_per_m)
    UNIFORM(float, mist_top_m)
    UNIFORM(float, mist_depth_m)
    UNIFORM(vec3, mist_key_lx)
    UNIFORM(vec3, mist_ambient_cd_m2)
)

UNIFORMS(SkyReflectionUniforms,
    UNIFORM(sampler2D, reflection_map)
    UNIFORM(float, reflection_texel_rad)
)

// For drawing one level of that map.
UNIFORMS(ReflectionLevelUniforms,
    UNIFORM(vec2, reflection_size_px)
    UNIFORM(float, reflection_height_m)
    UNIFORM(sampler2D, reflection_sharper)
)

// Mountains shade little air under a sun with a higher sine.
CONSTANT(float, low_sun_sine, 0.42)

UNIFORMS(SunbeamMarchUniforms,
    UNIFORM(vec2, sunbeam_size_px)
)

UNIFORMS(SunbeamUniforms,
    UNIFORM(sampler2D, sunbeam_gains)
)

// Every layer, as CloudLayer of sky/cloud_field.glsl unpacks it.
UNIFORMS(CloudFieldUniforms,
    UNIFORM_ARRAY(vec4, cloud_axes, CLOUD_SLOTS)
    UNIFORM_ARRAY(vec4, cloud_places, CLOUD_SLOTS)
    UNIFORM_ARRAY(vec4, cloud_slabs, CLOUD_SLOTS)
    // The share of all light that each keeps from what is under it.
    UNIFORM_ARRAY(float, cloud_losses, CLOUD_SLOTS)
    UNIFORM(sampler2D, cumulus_map)
    UNIFORM(sampler2D, storm_map)
    UNIFORM(sampler2D, sheet_map)
    UNIFORM(sampler2D, cirrus_map)
    UNIFORM(sampler2D, cloud_fronts)
    // Scale per metre, and the coordinates under the eye.
    UNIFORM(vec3, cloud_front_place)
    UNIFORM(float, cloud_front_gain)
    // Rows of cumulus to a tile of the fronts, along each axis.
    UNIFORM(vec2, cloud_streets)
)

UNIFORMS(RainUniforms,
    UNIFORM(float, rain_extinction_per_m)
    UNIFORM(float, rain_top_m)
    // Metres downwind for each that it falls.
    UNIFORM(vec2, rain_slant)
    // Of the extinction.
    UNIFORM(float, rain_snow_share)
    // The diffuse light under a raining cloud, over the average.
    UNIFORM(float, rain_gloom)
    UNIFORM(float, rain_wetness)
)

UNIFORMS(StreakUniforms,
    UNIFORM(float, streak_count)
    UNIFORM(float, streak_box_m)
    // How far the drops have moved past the eye, in boxes, and how far they move while the shutter is open.
    UNIFORM(vec3, streak_shift)
    UNIFORM(vec3, streak_path_m)
    UNIFORM(float, streak_size_m)
    // Each that is drawn stands for several.
    UNIFORM(float, streak_gain)
    UNIFORM(float, streak_flutter_m)
    UNIFORM(float, streak_phase_rad)
)

UNIFORMS(MountainUniforms,
    UNIFORM(sampler2D, mountain_heights_m)
    UNIFORM(vec4, mountain_axes)
    UNIFORM(vec2, mountain_uv_at_eye)
)

// The one layer that is being drawn, which may be the rain.
UNIFORMS(LayerUniforms,
    // Between which any of it lies.
    UNIFORM(vec2, layer_heights_m)
    // Metres downwind for each metre up.
    UNIFORM(vec2, layer_lean)
    // How far its detail has slid across it, in tiles.
    UNIFORM(vec2, layer_churn)
    UNIFORM(sampler3D, cloud_billows)
    UNIFORM(sampler3D, cloud_wisps)
    UNIFORM(sampler2D, cirrus_fibres)
    // Scale per metre, and the coordinates at sea level under the eye.
    UNIFORM(vec4, layer_billow_place)
    UNIFORM(int, layer_step_limit)
)

UNIFORMS(LayerSliceUniforms,
    // Pixels of the view to each one that is marched.
    UNIFORM(float, layer_pixel_px)
    // Its `cloud_uv_per_px`, and its slice.
    UNIFORM(vec3, layer_slice)
)

UNIFORMS(CloudSmoothUniforms,
    UNIFORM(sampler2D, marched_color)
    UNIFORM(sampler2D, marched_span_m)
)

// Marched pixels to each of sky/cloud_depth.frag.
CONSTANT(int, cloud_depth_px, 6)
// How far along its span a cloud is seen, on average.
CONSTANT(float, seen_share_of_span, 0.348)

UNIFORMS(CloudDepthUniforms,
    UNIFORM(sampler2D, cloud_blurred_depth_m)
)

// The clouds that a view sees. Each layer fills the corner of a slice, at the size at which it was marched.
UNIFORMS(CloudPictureUniforms,
    UNIFORM(sampler2DArray, cloud_color)
    // Along the view's axis, times opacity, so that it interpolates well at the clouds' edges.
    UNIFORM(sampler2DArray, cloud_span_m)
    UNIFORM_ARRAY(vec2, cloud_uv_per_px, VOLUME_SLOTS)
)

UNIFORMS(StarUniforms,
    UNIFORM(mat3, tangent_from_stars)
    UNIFORM(mat3, galaxy_from_tangent)
    // Direction and angular radius.
    UNIFORM(vec4, moon_disc)
)

CONSTANT(float, aureole_radius_rad, 0.12)

UNIFORMS(DiscUniforms,
    // Its columns are the disc's right, its north, and the direction to it.
    UNIFORM(mat3, disc_axes)
    UNIFORM(float, disc_radius_rad)
    // Its height over its width.
    UNIFORM(float, disc_flattening)
    UNIFORM(float, disc_aureole_lx)
    // Above the air, over the part that shines.
    UNIFORM(float, disc_mean_cd_m2)
    UNIFORM(vec3, sun_direction)
)
