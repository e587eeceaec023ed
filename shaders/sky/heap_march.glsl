// Follows a ray through the clouds. Steps are as long as the distance to the nearest surface allows, and each
// cloud that the ray meets is lit once, at the mean of the places that the eye sees in it.

#include "sky/heap_light.glsl"

// Shapes are filtered to no wider a footprint than this, or they would swell and merge.
const float widest_marched_m = 130.0;

#ifdef CLOUDS_ROUGH
const int lit_cloud_limit = 1;
#else
const int lit_cloud_limit = 2;
#endif

struct CloudWalk {
    float distance_m;
    float depth_m;
    // From 0 to 1 as the steps are used up.
    float effort;
    float front_m;
    // How far outlines are blurred, where the cone is wider than the smaller clouds.
    float blur_m;
};

// How far the ray may go through clear air.
float stride_m(CloudRay ray, CloudWalk walk, float fine_m) {
    // Strides lengthen as the steps run out, so that the ray always gets far. They grow with the distance and not
    // with the depth, which would magnify every small change and make far clouds flicker.
    float run_m = walk.distance_m - ray.in_layer_m.x;
    return max(0.2 * fine_m - 0.45 * walk.depth_m, fine_m + run_m * (0.006 + 0.05 * walk.effort * walk.effort));
}

// A step of about this length that ends on a multiple of a power of two. Rays then meet a cloud at the same
// distances however they came to it, which keeps it steady from frame to frame. They count from the layer's
// surface, since shells around the eye would show as rings in a deck.
float step_to_lattice_m(float distance_m, float wanted_m) {
    float spacing_m = intBitsToFloat(floatBitsToInt(1.4 * wanted_m) & 0x7f800000);
    return floor(distance_m / spacing_m + 1.5) * spacing_m - distance_m;
}

// Walks to the far side of the next cloud. Returns its optical depth, and the mean and deviation of the
// distances at which it is seen. The last cloud takes in all those behind it.
vec3 cross_next_cloud(CloudRay ray, inout CloudWalk walk, float step_effort, bool is_last) {
    float from_m = walk.distance_m;
    float optical_depth = 0.0;
    // Weighted sums of 1, and of the distance past `from_m` and its square.
    vec3 seen_sums = vec3(0.0);
    float longest_m = 1e9;
    float edge_m = heap_edge_m(0.5, 0.0);
    do {
        float footprint_m = min(walk.distance_m * ray.spread_rad, widest_marched_m);
        float fine_m = (40.0 + 0.12 * edge_m + 1.2 * footprint_m) * (1.0 + 2.0 * walk.effort * walk.effort);
        float step_m = min(step_to_lattice_m(walk.distance_m - ray.in_layer_m.x, min(stride_m(ray, walk, fine_m), longest_m)),
                           ray.in_layer_m.y - walk.distance_m);
        step_m = walk.distance_m > ray.beneath_m.x ? max(step_m, ray.beneath_m.y - walk.distance_m) : step_m;
        vec3 place_m = place_along_m(ray, walk.distance_m + step_m);
        float outline_m = heap_outline_m(place_m) + walk.front_m;
        vec4 billows = billows_at(place_m, 1.0);
        float vigour = heap_vigour(place_m.y, outline_m, billows);
        float bulge_m = heap_bulge_m(billows, vigour, footprint_m + walk.blur_m);
        float next_m = heap_inside_m(place_m, outline_m, bulge_m) + 0.6 * footprint_m;
        float inside = walk.depth_m < 0.0 ? saturate(next_m / max(next_m - walk.depth_m, 1e-3)) : 1.0;

        // A stride that lands well inside a cloud is taken back, and aimed at the surface.
        bool overshot = step_m > 2.2 * fine_m && next_m > 0.0;
        longest_m = overshot ? max(step_m * min(1.0 - inside, 0.45), fine_m) : 1e9;
        step_m = overshot ? 0.0 : step_m;
        edge_m = heap_edge_m(vigour, footprint_m);
        float added = layer.extinction_per_m * (1.0 - 0.4 * footprint_m / widest_marched_m) * step_m *
                      mean_density(walk.depth_m, next_m, edge_m) * heap_wetness(place_m.y, outline_m);
        walk = CloudWalk(walk.distance_m + step_m, overshot ? walk.depth_m : next_m, walk.effort + step_effort, walk.front_m,
                         walk.blur_m);

        // The eye sees about one mean free path into the part of the step that is cloud.
        float seen_m = walk.distance_m - from_m - step_m * inside * (1.0 - inversesqrt(3.0 + added));
        seen_sums += vec3(1.0, seen_m, seen_m * seen_m) * (exp(-optical_depth) * added / (1.0 + 0.7 * added));
        optical_depth += added;
    } while (walk.distance_m < ray.in_layer_m.y && walk.effort < 1.0 && optical_depth < 1.2 * opaque_depth &&
             (is_last || optical_depth < 0.03 || walk.depth_m > -30.0));
    vec2 past_m = mean_and_deviation(seen_sums);
    return vec3(optical_depth, from_m + past_m.x, past_m.y);
}

// From far above, small clouds merge into a sheet that thickens slowly inwards. `depth` is in widths of the blur.
float thin_sheet_opacity(float depth) {
    return 1.0 - 1.0 / (1.0 + 0.2 * square(max(depth + 0.3, 0.0)));
}

CloudSample sample_layer(CloudRay ray) {
    float front_m = heap_depth_m * front_depth(layer, ray.direction.xz * ray.in_layer_m.x);
    ray.in_layer_m /= heap_scale;
    ray.beneath_m /= heap_scale;
    ray.height_terms *= vec3(1.0 / heap_scale, 1.0, heap_scale);
    float blur_m = clamp(0.4 * (ray.in_layer_m.x * ray.spread_rad - widest_marched_m), 0.0, 500.0);
    CloudWalk walk = CloudWalk(ray.in_layer_m.x, -1.0, 0.0, front_m + blur_m, blur_m);
    CloudSample result = CloudSample(vec4(0.0), vec4(0.0));
    const float opaque = 1.0 - exp(-opaque_depth);
    for (int left = lit_cloud_limit;
         walk.distance_m < ray.in_layer_m.y && walk.effort < 1.0 && result.color.a < opaque && left > 0;
         --left) {
        vec3 cloud = cross_next_cloud(ray, walk, 1.0 / float(layer_step_limit), left == 1);
        // From within, a cloud is an even fog.
        float apart = smoothstep(0.0, 350.0, cloud.y);
        CloudHit hit = CloudHit(ray.origin_m + ray.direction * (cloud.y * heap_scale), place_along_m(ray, cloud.y * apart),
                                min(cloud.y * ray.spread_rad, widest_marched_m) + walk.blur_m +
                                    0.22 * max(cloud.z - 50.0, 0.0) + 50.0 * (1.0 - apart),
                                walk.front_m, 0.0);
        hit.outline_m = heap_outline_m(hit.place_m) + walk.front_m;
        // Thin cloud sends most of its light on forwards, so it hides less of the sky than its optical depth says.
        float hiding = cloud.x * mix(0.3, 1.0, square(saturate(cloud.x / (1.2 * opaque_depth))));
        float weight = (1.0 - result.color.a) * (1.0 - exp(-hiding)) *
                       mix(1.0, thin_sheet_opacity(hit.outline_m / (walk.blur_m + 1.0)), saturate(walk.blur_m / 100.0));

        vec3 radiance = hazed_cloud(heap_radiance(hit, ray.direction), hit.position_m - ray.origin_m, hit.place_m.y * heap_scale);
        result.color += weight * vec4(radiance, 1.0);
        vec2 span_m = span_of_m(cloud.y, cloud.z + 25.0) * heap_scale;
        result.span_m = left == lit_cloud_limit ? vec4(span_m, span_m.x, weight) : vec4(result.span_m.xy, span_m.x, result.span_m.w);
    }
    result.span_m.w /= max(result.color.a, 1e-9);
    // A ray that stopped early is wholly opaque: the last hundredth would still let the sun's disc through.
    result.color /= max(result.color.a, opaque);
    return result;
}
